// Measures a mode on a pool of requests made beforehand. The clock runs from the RGB picture in host memory
// to the verdict on the host, and every request is uploaded and classified afresh.
#include <stdatomic.h>

#include "app/lessons/flowers/flowers.h"
#include "app/measure/tracing.h"
#include "kernels/host/host.h"
#include "kernels/host/team.h"

enum { BENCH_POOL = 64, BACKGROUND_POOL = 8, STAGE_RUNS = 15 };

typedef struct {
    const Job *job;
    Request *pool;
    int pool_size;
    Classifier classifiers[MAX_WORKERS];
    atomic_long served, outcomes[OUTCOMES];

    double load_end_ms;
    Fault faults[MAX_WORKERS];
    atomic_int failed_worker;
} Bench;

static bool serve_next(Bench *bench, int worker, float *stage_ms, Fault *fault) {
    const Request *request = &bench->pool[bench->served++ % bench->pool_size];
    const Classifier *classifier = &bench->classifiers[worker];
    Verdict verdict;
    if (!classifier->backend->classify(classifier->pipeline, request_view(request), &verdict, stage_ms,
                                       fault))
        return false;
    bench->outcomes[outcome_of(request->truth, verdict.photo)]++;
    return true;
}

static bool sample_one(void *bench, double ms[MAX_PHASES], Fault *fault) {
    double start = host_now_ms();
    bool done = serve_next(bench, 0, NULL, fault);
    ms[0] = host_now_ms() - start;
    ((Bench *)bench)->outcomes[OUTCOME_LATE] +=
        ms[0] > ((Bench *)bench)->job->settings.value[FLOWERS_DEADLINE];
    return done;
}

static bool measure_stages(Bench *bench, Record *record, Fault *fault) {
    double runs[STAGES][STAGE_RUNS];
    for (int run = 0; run < STAGE_RUNS; run++) {
        float stage_ms[STAGES];
        if (!serve_next(bench, 0, stage_ms, fault))
            return false;
        for (int stage = 0; stage < STAGES; stage++)
            runs[stage][run] = stage_ms[stage];
    }
    for (Stage stage = 0; stage < STAGES; stage++)
        record_set_figure(record, flowers_stage_figure(stage), summarise(runs[stage], STAGE_RUNS).median);
    return true;
}

static void serve_flat_out(void *context, int worker) {
    Bench *bench = context;
    while (host_now_ms() < bench->load_end_ms)
        if (!serve_next(bench, worker, NULL, &bench->faults[worker])) {
            bench->failed_worker = worker;
            return;
        }
}

static bool measure_load(Bench *bench, Database *database, Record *record, Fault *fault) {
    int workers = (int)bench->job->settings.value[FLOWERS_WORKERS];
    for (int i = 1; i < workers; i++)
        if (!classifier_open(&bench->classifiers[i], bench->classifiers[0].backend, database,
                             classifier_cpu_threads(), fault))
            return false;
    Team *team = team_create(workers);
    long before = bench->served;
    double start = host_now_ms();
    bench->load_end_ms = start + bench->job->budget_ms;
    team_run(team, workers, serve_flat_out, bench);
    record_set_figure(record, "per_s", (double)(bench->served - before) * 1e3 / (host_now_ms() - start));
    record_set_figure(record, "under_load", 1);
    team_destroy(team);
    if (bench->failed_worker >= 0)
        *fault = bench->faults[bench->failed_worker];
    return bench->failed_worker < 0;
}

static bool measure(Bench *bench, Database *database, Record *record, Fault *fault) {
    const Job *job = bench->job;
    bool thorough = job->kind == JOB_BENCH;
    for (int i = 0; i < bench->pool_size; i++)
        request_make(&bench->pool[i], database, flowers_distortion(&job->settings), i);
    Trial trial = {.context = bench, .sample = sample_one, .wanted_samples = thorough ? 1000 : 0};
    Measurement result;
    if (!classifier_open(bench->classifiers, flowers_backend(job->mode), database, classifier_cpu_threads(),
                         fault) ||
        !harness_measure(job, trial, &result, fault))
        return false;
    record_set_summary(record, result.phase[0]);
    record_set_figure(record, "latency_ms", result.phase[0].median);
    record_set_figure(record, "p99_ms", result.phase[0].p99);
    if (thorough && !(measure_stages(bench, record, fault) && measure_load(bench, database, record, fault) &&
                      flowers_trace(job, database, record, fault)))
        return false;

    record_set_figure(record, "requests", (double)bench->served);
    record_set_figure(record, "right", (double)bench->outcomes[OUTCOME_RIGHT]);
    record_set_figure(record, "wrong", (double)bench->outcomes[OUTCOME_WRONG]);
    record_set_figure(record, "unknown", (double)bench->outcomes[OUTCOME_UNKNOWN]);
    record_set_figure(record, "late", (double)bench->outcomes[OUTCOME_LATE]);
    record->ok =
        bench->outcomes[OUTCOME_WRONG] == 0 && bench->outcomes[OUTCOME_RIGHT] * 100 >= bench->served * 99;
    return true;
}

static bool time_on_cpu(Bench *bench, Record *record, Fault *fault) {
    float stage_ms[STAGES];
    if (!serve_next(bench, 0, stage_ms, fault))
        return false;
    double at = 0;
    for (Stage stage = STAGE_FILTER; stage < STAGE_RESULT; at += stage_ms[stage++])
        record_add_span(record,
                        (Span){SPAN_CPU_WORK, "CPU", flower_stage_name(stage), at, at + stage_ms[stage]});
    return true;
}

bool flowers_trace(const Job *job, Database *database, Record *record, Fault *fault) {
    bool on_cpu = job->mode == FLOWERS_CPU;
    Bench bench = {.job = job, .pool_size = 1, .pool = requests_create(1, !on_cpu, fault)};
    if (bench.pool)
        request_make(bench.pool, database, flowers_distortion(&job->settings), 1);
    bool traced = bench.pool &&
                  classifier_open(bench.classifiers, flowers_backend(job->mode), database,
                                  classifier_cpu_threads(), fault) &&
                  (on_cpu ? time_on_cpu(&bench, record, fault)
                          : trace_trial((Trial){&bench, sample_one}, false, record, NULL, fault));
    classifier_close(bench.classifiers);
    requests_destroy(bench.pool, 1);
    return traced;
}

bool flowers_bench(const Job *job, Database *database, Record *record, Fault *fault) {
    Bench bench = {
        .job = job, .pool_size = job->kind == JOB_BENCH ? BENCH_POOL : BACKGROUND_POOL, .failed_worker = -1};
    bench.pool = requests_create(bench.pool_size, job->mode != FLOWERS_CPU, fault);
    bool measured = bench.pool && measure(&bench, database, record, fault);
    for (int i = 0; i < MAX_WORKERS; i++)
        classifier_close(&bench.classifiers[i]);
    requests_destroy(bench.pool, bench.pool_size);
    return measured;
}
