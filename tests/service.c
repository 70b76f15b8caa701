// The queue, the requests and the running service.
#include <stdatomic.h>
#include <string.h>

#include "app/lessons/flowers/flowers.h"
#include "app/lessons/flowers/service/queue.h"
#include "tests/support/flowers.h"

enum { ITEMS = 2000, CAPACITY = 3 };

typedef struct {
    Queue *queue;
    int items[ITEMS];
    atomic_int pushed;
} Line;

static void *push_all(void *context) {
    Line *line = context;
    while (line->pushed < ITEMS && queue_push(line->queue, &line->items[line->pushed]))
        line->pushed++;
    return NULL;
}

TEST(the_queue_keeps_order_and_holds_its_producer_back) {
    Line line = {queue_create(CAPACITY)};
    GThread *producer = g_thread_new("producer", push_all, &line);
    bool orderly = true;
    void *items[CAPACITY];
    for (int i = 0; i < ITEMS / 2; i++)
        orderly = orderly && queue_pop(line.queue, items, 1, NULL) == 1 && items[0] == &line.items[i] &&
                  line.pushed <= i + 1 + CAPACITY;
    queue_close(line.queue);
    g_thread_join(producer);
    assert_true(orderly);
    assert_int_equal(queue_pop(line.queue, items, CAPACITY, NULL), line.pushed - ITEMS / 2);
    assert_int_equal(queue_pop(line.queue, items, CAPACITY, NULL), 0);
    queue_destroy(line.queue);
}

TEST(noise_is_as_strong_as_its_knob_says) {
    Picture *grey = noise_picture(0, 500, 500), *noisy = noise_picture(0, 500, 500);
    memset(grey->rgb, 128, picture_bytes(grey));
    double white = 0, squares = 0, bytes = (double)picture_bytes(grey);
    distort(grey, (Distortion){NOISE_SPECKS, 5, 0}, 1, noisy->rgb);
    for (size_t i = 0; i < picture_bytes(grey); i++)
        white += noisy->rgb[i] == 255;
    distort(grey, (Distortion){NOISE_GAUSSIAN, 5, 0}, 1, noisy->rgb);
    for (size_t i = 0; i < picture_bytes(grey); i++)
        squares += pow(noisy->rgb[i] - 128, 2);
    assert_near(white / bytes, 0.05, 0.002);
    assert_near(sqrt(squares / bytes), 20, 0.5);
}

static Service *start_service(const Setup *setup, History *history) {
    Cancel never = CANCEL_LOWERED;
    Job job = job_on_terminal(setup, &flowers_lesson, &(Settings){{0}}, &never);
    Error error;
    Database *database;
    Service *service;
    assert_works(database = library_database(setup_data_of(setup, &flowers_lesson), 4, &job, &error));
    assert_works(service = service_start(database, 2, 3, setup->machine.gpu_count > 0, history, &error));
    return service;
}

static const Metrics *serve_some(Service *service, ServiceConfig config, int count) {
    Error error;
    assert_works(service_configure(service, config, &error));
    Metrics *metrics = keep(g_new0(Metrics, 1), g_free);
    for (History seen; metrics->total < count; g_usleep(10000))
        assert_works(service_metrics(service, metrics, &seen, &error));
    return metrics;
}

static const Metrics *serve(const Setup *setup, const FlowerRung *rung, double noise, double deadline_ms) {
    Service *service = start_service(setup, keep(g_new0(History, 1), g_free));
    const Metrics *metrics =
        serve_some(service, (ServiceConfig){rung, {NOISE_SPECKS, noise, 0}, deadline_ms, 1e5}, 30);
    service_stop(service);
    return metrics;
}

static void loses_no_request(const Setup *setup) {
    g_autoptr(GPtrArray) runnable = g_ptr_array_new();
    for (int mode = 0; mode < flowers_lesson.mode_count; mode++)
        if (!mode_why_unavailable(&flowers_lesson, mode, &setup->machine))
            g_ptr_array_add(runnable, (void *)flowers_rung(mode));
    int rungs = (int)runnable->len;
    History *history = keep(g_new0(History, 1), g_free);
    Service *service = start_service(setup, history);
    for (int change = 0; change < MAX(2 * rungs, 4); change++) {
        int inwards = change / 2 % rungs; // from both ends of the ladder in turn
        const Metrics *metrics = serve_some(
            service,
            (ServiceConfig){
                runnable->pdata[change % 2 ? inwards : rungs - 1 - inwards], {NOISE_SPECKS, 5, 0}, 6e4, 0},
            10);
        assert_int_equal(metrics->outcomes[OUTCOME_RIGHT], metrics->total);
    }
    service_stop(service);
    assert_true(history->made >= 40);
    assert_int_equal(history->answered, history->made);
}

TEST(no_request_is_lost_when_the_config_changes) {
    loses_no_request(cpu_setup());
}

TEST(gpu_loses_no_request_when_the_mode_changes) {
    loses_no_request(gpu_setup());
}

static long answered(Service *service) {
    Error error;
    static Metrics metrics;
    static History history;
    assert_works(service_metrics(service, &metrics, &history, &error));
    return history.answered;
}

TEST(gpu_service_answers_nothing_while_it_has_left_the_gpu) {
    Service *service = start_service(gpu_setup(), keep(g_new0(History, 1), g_free));
    serve_some(service, (ServiceConfig){rung_named("graph"), {NOISE_SPECKS, 5, 0}, 6e4, 50}, 5);
    service_leave_gpu(service);
    long before = answered(service);
    g_usleep(300000);
    long meanwhile = answered(service) - before;
    service_return_to_gpu(service);
    while (answered(service) < before + 5)
        g_usleep(10000);
    service_stop(service);
    assert_int_equal(meanwhile, 0);
}

TEST(a_service_on_the_cpu_goes_on_while_the_gpu_is_traced) {
    Service *service = start_service(cpu_setup(), keep(g_new0(History, 1), g_free));
    serve_some(service, (ServiceConfig){rung_named("cpu"), {NOISE_SPECKS, 5, 0}, 6e4, 50}, 1);
    service_leave_gpu(service);
    long wanted = answered(service) + 20; // more than the queue holds
    for (int waits = 0; waits < 6000 && answered(service) < wanted; waits++)
        g_usleep(10000);
    long reached = answered(service);
    service_return_to_gpu(service);
    service_stop(service);
    assert_true(reached >= wanted);
}

static void judges_every_outcome(const Setup *setup, const FlowerRung *rung) {
    const Metrics *calm = serve(setup, rung, 5, 6e4);
    assert_int_equal(calm->outcomes[OUTCOME_RIGHT], calm->total);
    assert_true(metrics_latency(calm).median > 0);
    const Metrics *blinded = serve(setup, rung, 95, 6e4);
    assert_true(blinded->outcomes[OUTCOME_UNKNOWN] > blinded->total / 2);
    assert_true(blinded->outcomes[OUTCOME_RIGHT] > 0); // the strangers
    const Metrics *hurried = serve(setup, rung, 5, 0);
    assert_int_equal(hurried->outcomes[OUTCOME_LATE], hurried->total);
}

TEST(the_cpu_service_judges_every_outcome) {
    judges_every_outcome(cpu_setup(), rung_named("cpu"));
    assert_int_equal(outcome_of(1, 2), OUTCOME_WRONG);
    assert_int_equal(outcome_of(NO_PHOTO, 2), OUTCOME_WRONG);
}

TEST(gpu_service_judges_every_outcome) {
    judges_every_outcome(gpu_setup(), rung_named("tuned"));
}

TEST(a_benchmarks_pool_has_the_first_requests_with_the_strangers_spread_out) {
    uint64_t taken = 0;
    for (int place = 0; place < 64; place++) {
        long number = request_number_in_pool(place);
        assert_in_range(number, 0, 63);
        assert_int_equal(request_is_stranger(number), place % 16 == 15);
        taken |= (uint64_t)1 << number;
    }
    assert_true(taken == UINT64_MAX);
}
