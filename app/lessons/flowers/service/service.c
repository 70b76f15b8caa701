#include "app/lessons/flowers/service/service.h"

#include <string.h>

#include "app/lessons/flowers/service/queue.h"
#include "base/host.h"
#include "kernels/device/device.h"

// A GPU answers faster than a core can spoil pictures, so flat out each is sent this often before it is made
// anew.
enum { FLAT_OUT_REPEATS = 16, LIGHT_LOAD_PER_S = 100 };

typedef struct {
    Service *service;
    GThread *thread;
    Classifier classifier;
} Worker;

struct Service {
    Database *database;
    bool has_gpu;
    int source_count, worker_count, request_count;
    GThread *sources[MAX_SOURCES];
    Worker workers[MAX_WORKERS];
    Request *requests;
    Queue *free, *ready;
    bool sample_asked; // and not yet taken
    Cancel cancel;     // cuts second looks short when the service stops

    pthread_rwlock_t gpu_use; // workers share it, and service_leave_gpu takes it whole

    pthread_mutex_t lock; // for all below
    pthread_cond_t config_changed;
    bool stopping, failed, held, off_gpu;
    Error failure;
    ServiceConfig config;
    unsigned epoch;
    double next_due_ms;
    Metrics metrics;
    History *history;

    bool sample_wanted;
    void *sample_block; // device memory for the sample, or NULL
    Request *sample;
    bool sample_on_device;
};

// Called with the lock held. A source that fell behind does not make up for it in a burst.
static bool await_turn(Service *s) {
    while (!s->stopping) {
        double now = host_now_ms();
        if (s->epoch == 0 || s->failed || s->held || s->off_gpu) {
            pthread_cond_wait(&s->config_changed, &s->lock);
        } else if (s->config.per_second > 0 && now < s->next_due_ms) {
            wait_until(&s->config_changed, &s->lock, s->next_due_ms);
        } else {
            double interval = s->config.per_second > 0 ? 1e3 / s->config.per_second : 0;
            s->next_due_ms = MAX(s->next_due_ms + interval, now - 5);
            return true;
        }
    }
    return false;
}

static void *make_requests(void *service) {
    Service *s = service;
    for (void *item; queue_pop(s->free, &item, 1, NULL);) {
        Request *request = item;
        pthread_mutex_lock(&s->lock);
        bool go = await_turn(s), same_config = request->epoch == s->epoch;
        ServiceConfig config = s->config;
        request->number = s->history->made += go;
        request->epoch = s->epoch;
        pthread_mutex_unlock(&s->lock);
        if (!go)
            break;
        if (!same_config || config.per_second > 0 || !config.rung->on_gpu ||
            ++request->times_sent == FLAT_OUT_REPEATS)
            request_make(request, s->database, config.distortion, config.rung, request->number);
        request->ready_ms = host_now_ms();
        queue_push(s->ready, request);
    }
    return NULL;
}

// The picture is on the GPU already, so that is where the display gets it from.
static void set_aside(Worker *worker, Request *request, void *block) {
    Service *s = worker->service;
    bool on_device = block && classifier_keep_picture(&worker->classifier, request->rung, block);
    pthread_mutex_lock(&s->lock);
    s->sample = request;
    s->sample_on_device = on_device;
    pthread_mutex_unlock(&s->lock);
}

static void finish_query(Worker *worker, Request *request, bool may_be_sampled) {
    Service *s = worker->service;
    pthread_mutex_lock(&s->lock);
    request->outcome = request->done_ms - request->ready_ms > s->config.deadline_ms
                           ? OUTCOME_LATE
                           : outcome_of(request->truth, request->verdict.photo);
    history_add(s->history, request);
    bool counts = request->epoch == s->epoch, sampled = counts && may_be_sampled && s->sample_wanted;
    if (counts)
        metrics_add(&s->metrics, request);
    s->sample_wanted = s->sample_wanted && !sampled;
    void *block = s->sample_block;
    pthread_mutex_unlock(&s->lock);
    if (sampled)
        set_aside(worker, request, block);
    else
        queue_push(s->free, request);
}

// All are of one rung.
static void serve(Worker *worker, Request **requests, int count) {
    Service *s = worker->service;
    RgbView pictures[MAX_BATCH];
    Verdict verdicts[MAX_BATCH];
    for (int i = 0; i < count; i++)
        pictures[i] = request_view(requests[i]);
    Error error;
    if (!classifier_run(&worker->classifier,
                        &(Batch){requests[0]->rung, count, pictures, verdicts, .cancel = &s->cancel},
                        &error)) {
        pthread_mutex_lock(&s->lock);
        s->failure = s->failed ? s->failure : error;
        s->failed = true;
        pthread_mutex_unlock(&s->lock);
        return;
    }
    double now = host_now_ms();
    for (int i = 0; i < count; i++) {
        requests[i]->verdict = verdicts[i];
        requests[i]->done_ms = now;
        finish_query(worker, requests[i], i == 0);
    }
}

static void serve_when_allowed(Worker *worker, Request **requests, int count) {
    bool on_gpu = requests[0]->rung->on_gpu;
    if (on_gpu)
        pthread_rwlock_rdlock(&worker->service->gpu_use);
    serve(worker, requests, count);
    if (on_gpu)
        pthread_rwlock_unlock(&worker->service->gpu_use);
}

static void *serve_requests(void *argument) {
    Worker *worker = argument;
    Request *requests[MAX_BATCH];
    for (int most = 1, count, left;
         (count = queue_pop(worker->service->ready, (void **)requests, most, &left)) > 0;) {
        bool alike = true;
        for (int i = 0; i < count; i++) {
            requests[i]->waiting = left + count - 1;
            alike = alike && requests[i]->rung == requests[0]->rung && count <= requests[i]->rung->batch_size;
        }
        most = requests[count - 1]->rung->batch_size;
        for (int i = 0; i < (alike ? 1 : count); i++)
            serve_when_allowed(worker, requests + i, alike ? count : 1);
    }
    return NULL;
}

Service *service_start(Database *database, int sources, int workers, bool has_gpu, History *history,
                       Error *error) {
    int count = sources + workers * (has_gpu ? MAX_BATCH : 1) +
                1; // the last is for the sample, so that it takes none from the flow
    Request *requests = requests_create(count, has_gpu, error);
    if (!requests)
        return NULL;
    Service *s = g_new(Service, 1);
    *s = (Service){.database = database,
                   .has_gpu = has_gpu,
                   .history = history,
                   .source_count = sources,
                   .worker_count = workers,
                   .request_count = count,
                   .requests = requests,
                   .free = queue_create(count),
                   .ready = queue_create(count),
                   .cancel = CANCEL_LOWERED,
                   .gpu_use = PTHREAD_RWLOCK_INITIALIZER,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .config_changed = PTHREAD_COND_INITIALIZER};
    for (int i = 0; i < count; i++)
        queue_push(s->free, &requests[i]);
    for (int i = 0; i < workers; i++) {
        s->workers[i].service = s;
        s->workers[i].classifier = (Classifier){database, classifier_cpu_threads()};
        s->workers[i].thread = g_thread_new("worker", serve_requests, &s->workers[i]);
    }
    for (int i = 0; i < sources; i++)
        s->sources[i] = g_thread_new("source", make_requests, s);
    return s;
}

void service_stop(Service *s) {
    cancel_set(&s->cancel, true);
    pthread_mutex_lock(&s->lock);
    s->stopping = true;
    pthread_cond_broadcast(&s->config_changed);
    pthread_mutex_unlock(&s->lock);
    queue_close(s->free);
    for (int i = 0; i < s->source_count; i++)
        g_thread_join(s->sources[i]);
    queue_close(s->ready);
    for (int i = 0; i < s->worker_count; i++) {
        g_thread_join(s->workers[i].thread);
        classifier_close(&s->workers[i].classifier);
    }
    if (s->sample_block)
        device_block_give(s->sample_block);
    requests_destroy(s->requests, s->request_count);
    queue_destroy(s->free);
    queue_destroy(s->ready);
    g_free(s);
}

bool service_configure(Service *s, ServiceConfig config, Error *error) {
    for (int i = 0; i < s->worker_count; i++)
        if (!classifier_prepare(&s->workers[i].classifier, config.rung, error))
            return false;
    pthread_mutex_lock(&s->lock);
    s->config = config;
    s->epoch++;
    s->next_due_ms = host_now_ms();
    memset(&s->metrics, 0, sizeof s->metrics);
    pthread_cond_broadcast(&s->config_changed);
    pthread_mutex_unlock(&s->lock);
    return true;
}

void service_hold(Service *s, bool held) {
    pthread_mutex_lock(&s->lock);
    s->held = held && (s->config.per_second == 0 || s->config.per_second > LIGHT_LOAD_PER_S);
    pthread_cond_broadcast(&s->config_changed);
    pthread_mutex_unlock(&s->lock);
}

// The requests in the queue are answered first, or the wait would make them late.
void service_leave_gpu(Service *s) {
    enum { LONGEST_WAIT_MS = 1000 };
    double end = host_now_ms() + LONGEST_WAIT_MS;
    pthread_mutex_lock(&s->lock);
    s->off_gpu = s->config.rung && s->config.rung->on_gpu;
    while (s->off_gpu && !s->failed && s->history->answered < s->history->made && host_now_ms() < end)
        wait_until(&s->config_changed, &s->lock, host_now_ms() + 1);
    pthread_mutex_unlock(&s->lock);
    pthread_rwlock_wrlock(&s->gpu_use);
}

void service_return_to_gpu(Service *s) {
    pthread_rwlock_unlock(&s->gpu_use);
    pthread_mutex_lock(&s->lock);
    s->off_gpu = false;
    pthread_cond_broadcast(&s->config_changed);
    pthread_mutex_unlock(&s->lock);
}

bool service_metrics(Service *s, Metrics *metrics, History *history, Error *error) {
    pthread_mutex_lock(&s->lock);
    *metrics = s->metrics;
    *history = *s->history;
    bool failed = s->failed;
    if (failed)
        *error = s->failure;
    pthread_mutex_unlock(&s->lock);
    return !failed;
}

void service_want_sample(Service *s) {
    if (s->sample_asked)
        return;
    Error ignored; // without a block, the picture goes through the host
    void *block = s->has_gpu ? device_block_take(ORIGINAL_BYTES, &ignored) : NULL;
    s->sample_asked = true;
    pthread_mutex_lock(&s->lock);
    s->sample_block = block;
    s->sample_wanted = true;
    pthread_mutex_unlock(&s->lock);
}

bool service_take_sample(Service *s, Sample *sample) {
    pthread_mutex_lock(&s->lock);
    Request *request = g_steal_pointer(&s->sample);
    void *block = request ? g_steal_pointer(&s->sample_block) : NULL;
    bool on_device = s->sample_on_device;
    pthread_mutex_unlock(&s->lock);
    if (!request)
        return false;
    s->sample_asked = false;

    Picture *picture = picture_new(request->width, request->height);
    memcpy(picture->rgb, request_view(request).rgb, picture_bytes(picture));
    picture->free_device_rgb = device_block_give;
    if (on_device)
        picture->device_rgb = block;
    else if (block)
        device_block_give(block);
    *sample = (Sample){picture, *request};
    sample->request.pageable = sample->request.pinned = NULL;
    queue_push(s->free, request);
    return true;
}
