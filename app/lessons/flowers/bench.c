// Measures a mode on a pool of requests made beforehand. The clock runs from the RGB picture in host memory
// to the verdict on the host, and every request is uploaded and classified afresh.
#include <stdatomic.h>

#include "app/lessons/flowers/flowers.h"
#include "app/measure/ceilings.h"
#include "app/measure/counting.h"
#include "app/measure/gate.h"
#include "app/measure/tracing.h"
#include "base/host.h"
#include "base/team.h"

enum { BENCH_POOL = 64, BENCH_SAMPLES = 1000, BRIEF_POOL = 4, BRIEF_BUDGET_MS = 80, STAGE_RUNS = 31 };

typedef struct {
    const Job *job;
    Service *service; // that runs meanwhile, or NULL
    const FlowerRung *rung;
    Request *pool;
    int pool_size;
    Classifier classifiers[MAX_WORKERS];
    long passed_over; // requests of the pool that missed their turn
    atomic_long served, outcomes[OUTCOMES];
    GArray *latencies;

    double load_end_ms;
    Error errors[MAX_WORKERS];
    atomic_int failed_worker;
} Bench;

// `turn` counts the requests served before it.
static const Request *request_in_turn(const Bench *bench, long turn) {
    return &bench->pool[(bench->passed_over + turn) % bench->pool_size];
}

// `batch` says how many requests to take, and what to time.
static bool serve(Bench *bench, int worker, Batch batch, Error *error) {
    int count = batch.count;
    const Request *requests[MAX_BATCH];
    RgbView pictures[MAX_BATCH];
    Verdict verdicts[MAX_BATCH];
    for (int i = 0; i < count; i++) {
        requests[i] = request_in_turn(bench, bench->served++);
        pictures[i] = request_view(requests[i]);
    }
    batch.rung = bench->rung;
    batch.pictures = pictures;
    batch.verdicts = verdicts;
    batch.cancel = bench->job->cancel;
    if (!classifier_run(&bench->classifiers[worker], &batch, error))
        return false;
    for (int i = 0; i < count; i++)
        bench->outcomes[outcome_of(requests[i]->truth, verdicts[i].photo)]++;
    return true;
}

static bool is_known(const Bench *bench, long turn) {
    return request_in_turn(bench, turn)->truth != NO_PHOTO;
}

static bool sample_one(void *context, double ms[MAX_PHASES], Error *error) {
    Bench *bench = context;
    double start = host_now_ms();
    bool done = serve(bench, 0, (Batch){.count = 1}, error);
    ms[0] = host_now_ms() - start;
    g_array_append_val(bench->latencies, ms[0]);
    return done;
}

// A trace and the host's times show the usual request. A stranger would add its second look to them.
static void pass_over_strangers(Bench *bench) {
    for (int i = 0; i < bench->pool_size && !is_known(bench, bench->served); i++)
        bench->passed_over++;
}

static bool sample_known(void *bench, double ms[MAX_PHASES], Error *error) {
    pass_over_strangers(bench);
    return sample_one(bench, ms, error);
}

static bool measure_stages(Bench *bench, Record *record, Error *error) {
    double runs[STAGES][STAGE_RUNS], end = host_now_ms() + bench->job->budget_ms / 4;
    int count = 0;
    for (; count < STAGE_RUNS && (count == 0 || host_now_ms() < end); count++) {
        float stage_ms[STAGES];
        if (!serve(bench, 0, (Batch){.count = 1, .stage_ms = stage_ms}, error))
            return false;
        for (int stage = 0; stage < STAGES; stage++)
            runs[stage][count] = stage_ms[stage];
    }
    for (Stage stage = 0; stage < STAGES; stage++)
        record_set_figure(record, flowers_stage_figure(stage), summarise(runs[stage], count).median);
    return true;
}

// What the stages leave out: the CPU's own calls, allocating, and waking up at the end.
static bool measure_host(Bench *bench, Record *record, Error *error) {
    if (!bench->rung->on_gpu)
        return true;
    double queue_ms[STAGE_RUNS], outside_ms[STAGE_RUNS], end = host_now_ms() + bench->job->budget_ms / 4;
    int count = 0;
    for (; count < STAGE_RUNS && (count == 0 || host_now_ms() < end); count++) {
        RequestTimes times;
        pass_over_strangers(bench);
        double start = host_now_ms();
        if (!serve(bench, 0, (Batch){.count = 1, .times = &times}, error))
            return false;
        outside_ms[count] = fmax(0, host_now_ms() - start - times.gpu_ms);
        queue_ms[count] = times.queue_ms;
    }
    record_set_figure(record, figure_queue_ms, summarise(queue_ms, count).median);
    record_set_figure(record, figure_outside_ms, summarise(outside_ms, count).median);
    return true;
}

static void serve_flat_out(void *context, int worker) {
    Bench *bench = context;
    do {
        if (!serve(bench, worker, (Batch){.count = bench->rung->batch_size}, &bench->errors[worker])) {
            bench->failed_worker = worker;
            return;
        }
    } while (host_now_ms() < bench->load_end_ms);
}

static bool measure_load(Bench *bench, Record *record, Error *error) {
    int workers = (int)bench->job->settings.value[FLOWERS_WORKERS];
    for (int i = 1; i < workers; i++)
        if (!classifier_prepare(&bench->classifiers[i], bench->rung, error))
            return false;
    Team *team = team_create(workers);
    long before = bench->served;
    double start = host_now_ms();
    bench->load_end_ms = start + bench->job->budget_ms / 2;
    team_run(team, workers, serve_flat_out, bench);
    record_set_figure(record, figure_per_s, (double)(bench->served - before) * 1e3 / (host_now_ms() - start));
    team_destroy(team);
    if (bench->failed_worker >= 0)
        *error = bench->errors[bench->failed_worker];
    return bench->failed_worker < 0;
}

static bool trace_on_gpu(Bench *bench, Record *record, Error *error) {
    if (bench->service)
        service_leave_gpu(bench->service);
    bool traced = trace_benchmark((Benchmark){bench, sample_known}, false, record, NULL, error);
    if (bench->service)
        service_return_to_gpu(bench->service);
    return traced;
}

static bool trace_one(Bench *bench, Record *record, Error *error) {
    if (bench->rung->on_gpu)
        return trace_on_gpu(bench, record, error);
    float stage_ms[STAGES];
    if (!serve(bench, 0, (Batch){.count = 1, .stage_ms = stage_ms}, error))
        return false;
    double at = 0;
    for (Stage stage = STAGE_FILTER; stage < STAGE_RESULT; at += stage_ms[stage++])
        record_add_span(record,
                        (Span){SPAN_CPU_WORK, "CPU", flower_stage_name(stage), at, at + stage_ms[stage]});
    return true;
}

// How many of these pictures a second the link could carry.
static bool measure_link(const Bench *bench, Record *record, Error *error) {
    if (!bench->rung->on_gpu || bench->job->kind == JOB_BACKGROUND)
        return true;
    if (!record_set_ceilings(record, bench->job, error))
        return false;
    double bytes = 0;
    for (int i = 0; i < bench->pool_size; i++)
        bytes += 3.0 * bench->pool[i].width * bench->pool[i].height / bench->pool_size;
    double link_per_s = record_figure(record, figure_up_gb_per_s) * 1e9 / bytes;
    record_set_figure(record, figure_link_per_s, link_per_s);
    record_set_figure(record, figure_limit_share, record_figure(record, figure_per_s) / link_per_s);
    return true;
}

// `ms` has the times of the last `count` requests served. Those of known photos seldom include a second look.
static void record_known_latencies(const Bench *bench, const double *ms, int count, Record *record) {
    g_autofree double *known_ms = g_new(double, count);
    int known = 0;
    for (int i = 0; i < count; i++)
        if (is_known(bench, bench->served - count + i))
            known_ms[known++] = ms[i];
    record_set_series(record, figure_lone_latencies, known_ms, MIN(known, LONE_LATENCIES), 1);
    if (known > 0)
        record_set_figure(record, figure_p99_known_ms, summarise(known_ms, known).p99);
}

// Frames come seldom, so beside a window a GPU rung needs a longer row of requests to meet some.
static bool measure_latency(Bench *bench, Record *record, Error *error) {
    const Job *job = bench->job;
    Benchmark benchmark = {bench, sample_one, .through_frames = true, .budget_ms = BRIEF_BUDGET_MS};
    if (job->kind == JOB_BENCH || (job->setup->has_window && bench->rung->on_gpu)) {
        benchmark.budget_ms = job->budget_ms;
        benchmark.wanted_samples = job->kind == JOB_BENCH ? BENCH_SAMPLES : LONE_LATENCIES;
    }
    Measurement result;
    unsigned frame_edges = gate_now();
    double start = host_now_ms();
    if (!benchmark_measure(job, benchmark, &result, error))
        return false;
    if (job->setup->has_window)
        record_set_figure(record, figure_frames_per_s,
                          (gate_now() - frame_edges) / 2.0 * 1e3 / (host_now_ms() - start));
    Summary latency = result.phase[0];
    const double *ms = &g_array_index(bench->latencies, double, bench->latencies->len - latency.count);
    record_set_summary(record, latency);
    record_set_figure(record, figure_latency_ms, latency.median);
    record_set_figure(record, figure_p99_ms, latency.p99);
    flowers_set_latencies(record, ms, latency.count);
    record_known_latencies(bench, ms, latency.count, record);
    return true;
}

// A rung in the background gets its stages and its trace too, since the next rung is drawn beside it.
static bool measure(Bench *bench, Record *record, Error *error) {
    const Job *job = bench->job;
    if (!classifier_prepare(bench->classifiers, bench->rung, error) ||
        !measure_latency(bench, record, error) ||
        (job->kind == JOB_BENCH && !measure_load(bench, record, error)) ||
        !measure_stages(bench, record, error) || !measure_host(bench, record, error) ||
        !trace_one(bench, record, error) || !measure_link(bench, record, error))
        return false;
    const char *equal = mode_says(&job->lesson->modes[job->mode], "without-window");
    g_autofree char *note = g_strdup_printf("equals %s when there is no window to redraw", equal);
    if (*equal && !job->setup->has_window)
        record_set_text(record, figure_note, note);

    int photos = bench->classifiers->database->count;
    record_set_figure(record, figure_matched_photos,
                      flower_rung_searches(bench->rung, photos) ? bench->rung->candidates : photos);
    record_set_figure(record, figure_requests, (double)bench->served);
    record_set_figure(record, figure_right, (double)bench->outcomes[OUTCOME_RIGHT]);
    record_set_figure(record, figure_wrong, (double)bench->outcomes[OUTCOME_WRONG]);
    record_set_figure(record, figure_unknown, (double)bench->outcomes[OUTCOME_UNKNOWN]);
    record->ok = verdicts_pass(bench->served, bench->outcomes[OUTCOME_RIGHT], bench->outcomes[OUTCOME_WRONG]);
    return true;
}

// Timing the stages launches the kernels one by one, even at a rung that has them in a graph.
static bool launch_one_by_one(void *bench, double ms[MAX_PHASES], Error *error) {
    float stage_ms[STAGES];
    ms[0] = NAN;
    return serve(bench, 0, (Batch){.count = 1, .stage_ms = stage_ms, .first_look_only = true}, error);
}

static bool count_one(Bench *bench, Record *record, Error *error) {
    return classifier_prepare(bench->classifiers, bench->rung, error) &&
           sample_one(bench, (double[MAX_PHASES]){0}, error) &&
           counters_add(bench->job, (Benchmark){bench, launch_one_by_one}, record, error);
}

static bool on_pool(const Job *job, Database *database, Service *service, int pool_size,
                    bool (*work)(Bench *, Record *, Error *), Record *record, Error *error) {
    g_autoptr(GArray) latencies = g_array_new(false, false, sizeof(double));
    Bench bench = {.job = job,
                   .service = service,
                   .rung = flowers_rung(job->mode),
                   .pool_size = pool_size,
                   .latencies = latencies,
                   .failed_worker = -1};
    for (int i = 0; i < MAX_WORKERS; i++)
        bench.classifiers[i] = (Classifier){database, classifier_cpu_threads(), job->cancel};
    bench.pool = requests_create(bench.pool_size, bench.rung->pinned_pictures, error);
    for (int i = 0; bench.pool && i < bench.pool_size; i++)
        request_make(&bench.pool[i], database, flowers_distortion(&job->settings), bench.rung,
                     request_number_in_pool(i));
    bool measured = bench.pool && work(&bench, record, error);
    for (int i = 0; i < MAX_WORKERS; i++)
        classifier_close(&bench.classifiers[i]);
    requests_destroy(bench.pool, bench.pool_size);
    return measured;
}

bool flowers_bench(const Job *job, Database *database, Service *service, Record *record, Error *error) {
    return on_pool(job, database, service, job->kind == JOB_BENCH ? BENCH_POOL : BRIEF_POOL, measure, record,
                   error);
}

// The counters take several passes, which must all see the same picture.
bool flowers_count(const Job *job, Database *database, Record *record, Error *error) {
    return on_pool(job, database, NULL, 1, count_one, record, error);
}

void flowers_set_latencies(Record *record, const double *ms, int count) {
    double even_sample[LATENCY_SAMPLE];
    int kept = MIN(count, LATENCY_SAMPLE);
    // Each is drawn by lot from its stretch. A fixed stride could fall in step with the strangers.
    for (int i = 0; i < kept; i++)
        even_sample[i] = ms[(long)i * count / kept + hash32((uint32_t)i) % (uint32_t)(count / kept)];
    record_set_series(record, figure_latencies, even_sample, kept, 1);
}
