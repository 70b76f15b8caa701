// Measures a mode on a pool of requests made beforehand. The clock runs from the RGB picture in host memory
// to the verdict on the host, and every request is uploaded and classified afresh.
#include <stdatomic.h>

#include "app/lessons/flowers/flowers.h"
#include "app/measure/ceilings.h"
#include "app/measure/tracing.h"
#include "base/host.h"
#include "base/team.h"

enum { BENCH_POOL = 64, BRIEF_POOL = 4, BRIEF_BUDGET_MS = 80, STAGE_RUNS = 15 };

typedef struct {
    const Job *job;
    const FlowerRung *rung;
    Request *pool;
    int pool_size;
    Classifier classifiers[MAX_WORKERS];
    atomic_long served, outcomes[OUTCOMES];
    GArray *latencies;

    double load_end_ms;
    Error errors[MAX_WORKERS];
    atomic_int failed_worker;
} Bench;

static bool serve(Bench *bench, int worker, int count, float *stage_ms, Error *error) {
    const Request *requests[MAX_BATCH];
    RgbView pictures[MAX_BATCH];
    Verdict verdicts[MAX_BATCH];
    for (int i = 0; i < count; i++) {
        requests[i] = &bench->pool[bench->served++ % bench->pool_size];
        pictures[i] = request_view(requests[i]);
    }
    if (!classifier_run(&bench->classifiers[worker],
                        &(Batch){bench->rung, count, pictures, verdicts, stage_ms}, error))
        return false;
    for (int i = 0; i < count; i++)
        bench->outcomes[outcome_of(requests[i]->truth, verdicts[i].photo)]++;
    return true;
}

static bool sample_one(void *context, double ms[MAX_PHASES], Error *error) {
    Bench *bench = context;
    double start = host_now_ms();
    bool done = serve(bench, 0, 1, NULL, error);
    ms[0] = host_now_ms() - start;
    g_array_append_val(bench->latencies, ms[0]);
    return done;
}

static bool measure_stages(Bench *bench, Record *record, Error *error) {
    double runs[STAGES][STAGE_RUNS], end = host_now_ms() + bench->job->budget_ms / 4;
    int count = 0;
    for (; count < STAGE_RUNS && (count == 0 || host_now_ms() < end); count++) {
        float stage_ms[STAGES];
        if (!serve(bench, 0, 1, stage_ms, error))
            return false;
        for (int stage = 0; stage < STAGES; stage++)
            runs[stage][count] = stage_ms[stage];
    }
    for (Stage stage = 0; stage < STAGES; stage++)
        record_set_figure(record, flowers_stage_figure(stage), summarise(runs[stage], count).median);
    return true;
}

static void serve_flat_out(void *context, int worker) {
    Bench *bench = context;
    do {
        if (!serve(bench, worker, bench->rung->batch_size, NULL, &bench->errors[worker])) {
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

static bool trace_one(Bench *bench, Record *record, Error *error) {
    if (bench->rung->on_gpu)
        return trace_benchmark((Benchmark){bench, sample_one}, false, record, NULL, error);
    float stage_ms[STAGES];
    if (!serve(bench, 0, 1, stage_ms, error))
        return false;
    double at = 0;
    for (Stage stage = STAGE_FILTER; stage < STAGE_RESULT; at += stage_ms[stage++])
        record_add_span(record,
                        (Span){SPAN_CPU_WORK, "CPU", flower_stage_name(stage), at, at + stage_ms[stage]});
    return true;
}

// How many of these pictures a second the link could carry.
static bool measure_link(const Bench *bench, Record *record, Error *error) {
    if (!bench->rung->on_gpu)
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

static bool measure(Bench *bench, Record *record, Error *error) {
    const Job *job = bench->job;
    bool thorough = job->kind == JOB_BENCH;
    Benchmark benchmark = {bench, sample_one, .through_frames = true,
                           .budget_ms = thorough ? 0 : BRIEF_BUDGET_MS,
                           .wanted_samples = thorough ? 1000 : 0};
    Measurement result;
    if (!classifier_prepare(bench->classifiers, bench->rung, error) ||
        !benchmark_measure(job, benchmark, &result, error))
        return false;
    Summary latency = result.phase[0];
    record_set_summary(record, latency);
    record_set_figure(record, figure_latency_ms, latency.median);
    record_set_figure(record, figure_p99_ms, latency.p99);
    flowers_set_latencies(record,
                          &g_array_index(bench->latencies, double, bench->latencies->len - latency.count),
                          latency.count);
    if ((thorough && !measure_load(bench, record, error)) ||
        (job->kind != JOB_BACKGROUND &&
         !(measure_stages(bench, record, error) && trace_one(bench, record, error) &&
           measure_link(bench, record, error))))
        return false;
    const char *equal = mode_says(&job->lesson->modes[job->mode], "without-window");
    g_autofree char *note = g_strdup_printf("equals %s when there is no window to redraw", equal);
    if (*equal && !job->setup->has_window)
        record_set_text(record, figure_note, note);

    record_set_figure(record, figure_requests, (double)bench->served);
    record_set_figure(record, figure_right, (double)bench->outcomes[OUTCOME_RIGHT]);
    record_set_figure(record, figure_wrong, (double)bench->outcomes[OUTCOME_WRONG]);
    record_set_figure(record, figure_unknown, (double)bench->outcomes[OUTCOME_UNKNOWN]);
    record->ok = verdicts_pass(bench->served, bench->outcomes[OUTCOME_RIGHT], bench->outcomes[OUTCOME_WRONG]);
    return true;
}

bool flowers_bench(const Job *job, Database *database, Record *record, Error *error) {
    g_autoptr(GArray) latencies = g_array_new(false, false, sizeof(double));
    Bench bench = {.job = job,
                   .rung = flowers_rung(job->mode),
                   .pool_size = job->kind == JOB_BENCH ? BENCH_POOL : BRIEF_POOL,
                   .latencies = latencies,
                   .failed_worker = -1};
    for (int i = 0; i < MAX_WORKERS; i++)
        bench.classifiers[i] = (Classifier){database, classifier_cpu_threads()};
    bench.pool = requests_create(bench.pool_size, bench.rung->pinned_pictures, error);
    for (int i = 0; bench.pool && i < bench.pool_size; i++)
        request_make(&bench.pool[i], database, flowers_distortion(&job->settings), bench.rung, i);
    bool measured = bench.pool && measure(&bench, record, error);
    for (int i = 0; i < MAX_WORKERS; i++)
        classifier_close(&bench.classifiers[i]);
    requests_destroy(bench.pool, bench.pool_size);
    return measured;
}

void flowers_set_latencies(Record *record, const double *ms, int count) {
    double even_sample[LATENCY_SAMPLE];
    int kept = MIN(count, LATENCY_SAMPLE);
    for (int i = 0; i < kept; i++)
        even_sample[i] = ms[(long)i * count / kept];
    record_set_series(record, figure_latencies, even_sample, kept, 1);
}
