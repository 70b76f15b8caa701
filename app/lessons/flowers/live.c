// Keeps the service running at the knobs' values, and samples it into records at a pace people can follow.
#include <math.h>

#include "app/lessons/flowers/arrivals.h"
#include "app/lessons/flowers/flowers.h"
#include "app/lessons/flowers/naming/on_show.h"
#include "app/lessons/flowers/stages.h"
#include "app/measure/counting.h"
#include "base/host.h"

enum { FIGURES_EVERY_MS = 250, SAMPLE_EVERY_MS = 1500, FILL_EVERY_MS = 120, ENOUGH_REQUESTS = 12 };

struct LiveService {
    Service *service;
    int sources, workers;
    int mode;
    unsigned generation;
    double configured_ms, sampled_ms;
    Recents recents;
    int fresh_count; // of those, how many were taken at the present mode and knobs
    Arrivals arrivals;
    StageResults stages; // of one of the recent requests
    NamedRequest named;  // likewise
    Metrics metrics;
    History history, seen; // the service's, and a copy of it
    Record *unloaded;      // one request at a time, as the other rungs are measured; once for each change
};

LiveService *live_create(void) {
    return g_new0(LiveService, 1);
}

void live_stop_service(LiveService *live) {
    g_clear_pointer(&live->service, service_stop);
    arrivals_close_classifier(&live->arrivals);
}

void live_destroy(LiveService *live) {
    live_stop_service(live);
    arrivals_clear(&live->arrivals);
    recents_clear(&live->recents);
    stage_results_clear(&live->stages);
    naming_clear(&live->named);
    record_unref(live->unloaded);
    g_free(live);
}

static bool time_alone(LiveService *live, const Job *job, Database *database, Record *record, Error *error) {
    if (live->service)
        service_hold(live->service, true);
    bool measured = flowers_bench(job, database, live->service, record, error);
    if (live->service)
        service_hold(live->service, false);
    return measured;
}

static bool count_if_due(LiveService *live, const Job *job, Database *database, Record *record,
                         Error *error) {
    if (!counters_are_due(job, record))
        return true;
    if (live->service)
        service_leave_gpu(live->service);
    bool counted = flowers_count(job, database, record, error);
    if (live->service)
        service_return_to_gpu(live->service);
    return counted;
}

bool live_bench(LiveService *live, const Job *job, Database *database, Record *record, Error *error) {
    return time_alone(live, job, database, record, error) && count_if_due(live, job, database, record, error);
}

static bool follow_knobs(LiveService *live, const Job *job, Database *database, Error *error) {
    const double *value = job->settings.value;
    int sources = (int)value[FLOWERS_SOURCES], workers = (int)value[FLOWERS_WORKERS];
    if (sources != live->sources || workers != live->workers)
        live_stop_service(live);
    if (live->service && job->mode == live->mode && job->generation == live->generation)
        return true;
    record_unref(live->unloaded);
    live->unloaded = record_new(job->lesson, job->mode, &job->settings);
    if (!time_alone(live, job, database, live->unloaded, error))
        return false;
    if (!live->service)
        live->service = service_start(database, sources, workers, job->setup->machine.gpu_count > 0,
                                      &live->history, error);
    ServiceConfig config = {flowers_rung(job->mode), flowers_distortion(&job->settings),
                            value[FLOWERS_DEADLINE], value[FLOWERS_RATE]};
    if (!live->service || !service_configure(live->service, config, error))
        return false;
    live->sources = sources;
    live->workers = workers;
    live->mode = job->mode;
    live->generation = job->generation;
    live->configured_ms = host_now_ms();
    live->fresh_count = 0;
    arrivals_shorten_hold(&live->arrivals); // whoever turned a knob wants to see what it does
    return true;
}

static void write_metrics(const Metrics *metrics, Record *record) {
    static const Figure *const outcome_names[OUTCOMES] = {figure_right, figure_wrong, figure_unknown,
                                                          figure_late};
    for (int outcome = 0; outcome < OUTCOMES; outcome++)
        record_set_figure(record, outcome_names[outcome], (double)metrics->outcomes[outcome]);
    record_set_figure(record, figure_requests, (double)metrics->total);
    flowers_set_latencies(record, metrics->latency_ms, (int)MIN(metrics->total, TIMED_REQUESTS));
    Summary latency = metrics_latency(metrics);
    record_set_figure(record, figure_latency_ms, latency.median);
    record_set_figure(record, figure_p99_ms, latency.p99);
    record_set_figure(record, figure_per_s, metrics_per_second(metrics));
    record_set_figure(record, figure_limit_share,
                      metrics_per_second(metrics) / record_figure(record, figure_link_per_s));
    record->ok =
        metrics->outcomes[OUTCOME_RIGHT] > 0 &&
        verdicts_pass(metrics->total, metrics->verdicts[OUTCOME_RIGHT], metrics->verdicts[OUTCOME_WRONG]);
}

// The action is the number of the request that E was pressed on.
static bool add_if_asked(LiveService *live, const Job *job, Database *database, Error *error) {
    const RecentRequest *picked = recents_find(&live->recents, job_take_action(job));
    bool can_add = false;
    if (picked && !arrivals_choose(&live->arrivals, job, database, picked, &can_add, error))
        return false;
    if (can_add) {
        live_stop_service(live);
        Error cause;
        if (library_add(setup_data_of(job->setup, &flowers_lesson), &live->arrivals.chosen, &cause))
            job_tell(job, false, "Added %s: the database now has %s photos", live->arrivals.chosen.name,
                     format_count(database->count).text);
        else
            job_tell(job, true, "Could not add %s: %s", live->arrivals.chosen.name, cause.text);
    }
    return true;
}

static Namer *namer_of(const Job *job) {
    return library_namer(setup_data_of(job->setup, &flowers_lesson));
}

// After a change the strip refills quickly, so that the whole screen soon shows the new knobs.
static bool sample_service(LiveService *live, const Job *job, Database *database, Error *error) {
    bool holding = arrivals_holding(&live->arrivals), filling = !holding && live->fresh_count < RECENT_COUNT;
    double rest_ms = filling ? FILL_EVERY_MS : FIGURES_EVERY_MS;
    if (filling || (!holding && host_now_ms() + rest_ms >= live->sampled_ms + SAMPLE_EVERY_MS))
        service_want_sample(live->service);
    double rest_ends_ms = host_now_ms() + rest_ms;
    if (!filling && job->setup->has_window) // the first pictures come first
        naming_learn(&live->named, namer_of(job), job, rest_ends_ms);
    if (!cancel_sleep_until(job->cancel, rest_ends_ms))
        return true;
    Sample sample;
    bool sampled = service_take_sample(live->service, &sample);
    if (sampled && holding) {
        picture_unref(sample.picture);
    } else if (sampled) {
        recents_add(&live->recents, job, database, sample, NULL);
        live->fresh_count++;
        live->sampled_ms = host_now_ms();
    }
    return arrivals_poll(&live->arrivals, job, database, rest_ms, &live->recents, error) &&
           service_metrics(live->service, &live->metrics, &live->seen, error);
}

// A stranger has nothing to show in its last stages, so the request before it stays.
static bool follow_stages(LiveService *live, const Database *database, Error *error) {
    const RecentRequest *newest = &live->recents.requests[0];
    if (live->recents.count == 0 || newest->sample.picture == live->stages.query ||
        (live->stages.query && newest->sample.request.stranger != NO_STRANGER))
        return true;
    return stage_results_find(&live->stages, newest, database, error);
}

bool live_poll(LiveService *live, const Job *job, Database *database, Record *record, Error *error) {
    if (!add_if_asked(live, job, database, error) || !follow_knobs(live, job, database, error) ||
        (live->fresh_count > 0 && !count_if_due(live, job, database, live->unloaded, error)) ||
        !sample_service(live, job, database, error)) {
        live_stop_service(live);
        return false;
    }
    record_inherit(record, live->unloaded);
    history_write(&live->seen, host_now_ms(), record);
    write_metrics(&live->metrics, record);
    recents_write(&live->recents, record);
    if (!follow_stages(live, database, error))
        return false;
    stage_results_write(&live->stages, record);
    bool filled = arrivals_holding(&live->arrivals) || live->fresh_count >= RECENT_COUNT;
    if (filled && job->on_costly_panel && !job->setup->has_window) // an export has only this one chance
        naming_learn(&live->named, namer_of(job), job, INFINITY);
    if (filled)
        naming_follow(&live->named, namer_of(job), job, &live->recents);
    naming_write(&live->named, namer_of(job), job, record);
    if (live->arrivals.waiting > 0)
        record_set_figure(record, figure_inbox_waiting, live->arrivals.waiting);
    record->complete =
        filled && (live->metrics.total >= ENOUGH_REQUESTS || host_now_ms() - live->configured_ms > 3000);
    return true;
}
