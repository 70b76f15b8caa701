// Keeps the service running at the knobs' values, and samples it into records at a pace people can follow.
#include <math.h>

#include "app/lessons/flowers/flowers.h"
#include "app/lessons/flowers/guests.h"
#include "kernels/host/host.h"

enum { FIGURES_EVERY_MS = 250, SAMPLE_EVERY_MS = 1500, FILL_EVERY_MS = 120, ENOUGH_REQUESTS = 12 };

struct Live {
    Service *service;
    int sources, workers;
    int mode;
    unsigned generation;
    double ordered_ms, sampled_ms;
    Recents recents;
    int fresh_count; // of those, how many were taken under the present orders
    Guests guests;
    Tally tally;
    History history, seen; // the service's, and a copy of it
    Record *alone;         // one request at a time, as the other rungs are measured; once for each order
};

Live *live_create(void) {
    return g_new0(Live, 1);
}

void live_stop_service(Live *live) {
    g_clear_pointer(&live->service, service_stop);
    guests_let_go(&live->guests);
}

void live_destroy(Live *live) {
    live_stop_service(live);
    guests_clear(&live->guests);
    recents_clear(&live->recents);
    record_unref(live->alone);
    g_free(live);
}

bool live_bench(Live *live, const Job *job, Database *database, Record *record, Fault *fault) {
    if (live->service)
        service_hold(live->service, true);
    bool measured = flowers_bench(job, database, record, fault);
    if (live->service)
        service_hold(live->service, false);
    return measured;
}

static bool follow_knobs(Live *live, const Job *job, Database *database, Fault *fault) {
    const double *value = job->settings.value;
    int sources = (int)value[FLOWERS_SOURCES], workers = (int)value[FLOWERS_WORKERS];
    if (sources != live->sources || workers != live->workers)
        live_stop_service(live);
    if (live->service && job->mode == live->mode && job->generation == live->generation)
        return true;
    record_unref(live->alone);
    live->alone = record_new(job->lesson, job->mode, &job->settings);
    if (!live_bench(live, job, database, live->alone, fault))
        return false;
    if (!live->service)
        live->service = service_start(database, sources, workers, job->setup->machine.gpu_count > 0,
                                      &live->history, fault);
    ServiceOrders orders = {(Rung)job->mode, flowers_distortion(&job->settings), value[FLOWERS_DEADLINE],
                            value[FLOWERS_RATE]};
    if (!live->service || !service_order(live->service, orders, fault))
        return false;
    live->sources = sources;
    live->workers = workers;
    live->mode = job->mode;
    live->generation = job->generation;
    live->ordered_ms = host_now_ms();
    live->fresh_count = 0;
    guests_hurry(&live->guests); // whoever turned a knob wants to see what it does
    return true;
}

static void write_tally(const Tally *tally, Record *record) {
    static const char *const outcome_names[OUTCOMES] = {"right", "wrong", "unknown", "late"};
    for (int outcome = 0; outcome < OUTCOMES; outcome++)
        record_set_figure(record, outcome_names[outcome], (double)tally->outcomes[outcome]);
    record_set_figure(record, "requests", (double)tally->total);
    flowers_set_latencies(record, tally->latency_ms, (int)MIN(tally->total, TALLY_REQUESTS));
    Summary latency = tally_latency(tally);
    record_set_figure(record, "latency_ms", latency.median);
    record_set_figure(record, "p99_ms", latency.p99);
    record_set_figure(record, "per_s", tally_per_second(tally));
    record_set_figure(record, "limit_share", tally_per_second(tally) / record_figure(record, "link_per_s"));
    record->ok = tally->outcomes[OUTCOME_RIGHT] > 0 &&
                 verdicts_pass(tally->total, tally->verdicts[OUTCOME_RIGHT], tally->verdicts[OUTCOME_WRONG]);
}

// The errand is the number of the request that E was pressed on.
static bool run_errand(Live *live, const Job *job, Database *database, Fault *fault) {
    const Shown *shown = recents_find(&live->recents, job_take_errand(job));
    bool worthy = false;
    if (shown && !guests_choose(&live->guests, job, database, shown, &worthy, fault))
        return false;
    if (worthy) {
        live_stop_service(live);
        shelf_add(job->setup->shelf, &live->guests.chosen);
        job_tell(job, false, "Added %s: the database now has %s photos", live->guests.chosen.name,
                 format_count(database->count).text);
    }
    return true;
}

// After a change the strip refills quickly, so that the whole screen soon shows the new knobs.
static bool sample_service(Live *live, const Job *job, Database *database, Fault *fault) {
    bool holding = guests_holding(&live->guests), filling = !holding && live->fresh_count < RECENT_COUNT;
    double rest_ms = filling ? FILL_EVERY_MS : FIGURES_EVERY_MS;
    if (filling || (!holding && host_now_ms() + rest_ms >= live->sampled_ms + SAMPLE_EVERY_MS))
        service_want_sample(live->service);
    if (!cancel_sleep_until(job->cancel, host_now_ms() + rest_ms))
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
    return guests_poll(&live->guests, job, database, rest_ms, &live->recents, fault) &&
           service_tally(live->service, &live->tally, &live->seen, fault);
}

bool live_poll(Live *live, const Job *job, Database *database, Record *record, Fault *fault) {
    if (!run_errand(live, job, database, fault) || !follow_knobs(live, job, database, fault) ||
        !sample_service(live, job, database, fault)) {
        live_stop_service(live);
        return false;
    }
    record_inherit(record, live->alone);
    history_write(&live->seen, host_now_ms(), record);
    write_tally(&live->tally, record);
    recents_write(&live->recents, record);
    if (live->guests.waiting > 0)
        record_set_figure(record, "inbox_waiting", live->guests.waiting);
    record->complete = (guests_holding(&live->guests) || live->fresh_count >= RECENT_COUNT) &&
                       (live->tally.total >= ENOUGH_REQUESTS || host_now_ms() - live->ordered_ms > 3000);
    return true;
}
