// Keeps the service running at the knobs' values, and samples it into records at a pace people can follow.
#include <math.h>
#include <string.h>

#include "app/lessons/flowers/flowers.h"
#include "app/measure/ceilings.h"
#include "kernels/host/host.h"

enum { FIGURES_EVERY_MS = 250, SAMPLE_EVERY_MS = 1500, FILL_EVERY_MS = 120, ENOUGH_REQUESTS = 12 };

typedef struct {
    Sample sample;
    Picture *match;
    char *match_name;
} Shown;

struct Live {
    Service *service;
    int sources, workers;
    int mode;
    unsigned generation;
    double ordered_ms, sampled_ms;
    Shown recent[RECENT_COUNT];
    int recent_count;
    int fresh_count; // of those, how many were taken under the present orders
    Tally tally;
    History history, seen; // the service's, and a copy of it
    Record *alone;         // one request at a time, as the other rungs are measured; once for each order
};

Live *live_create(void) {
    return g_new0(Live, 1);
}

static void clear_shown(Shown *shown) {
    picture_unref(shown->sample.picture);
    picture_unref(shown->match);
    g_free(shown->match_name);
}

void live_stop_service(Live *live) {
    g_clear_pointer(&live->service, service_stop);
}

void live_destroy(Live *live) {
    live_stop_service(live);
    for (int i = 0; i < live->recent_count; i++)
        clear_shown(&live->recent[i]);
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
    return true;
}

// A copy that CUDA can write to the screen. If the GPU has no room for it, it goes through the host.
static Picture *with_device_copy(Picture *picture) {
    if (!picture || picture->device_rgb)
        return picture;
    Picture *copy = picture_new(picture->width, picture->height);
    memcpy(copy->rgb, picture->rgb, picture_bytes(copy));
    picture_unref(picture);
    Fault ignored;
    copy->device_rgb = device_block_take(picture_bytes(copy), &ignored);
    if (copy->device_rgb && !device_upload(copy->device_rgb, copy->rgb, picture_bytes(copy), &ignored))
        device_block_give(g_steal_pointer(&copy->device_rgb));
    return copy;
}

static void show(Live *live, const Job *job, const Database *database, Sample sample) {
    Shown shown = {.sample = sample};
    int photo = sample.request.verdict.photo;
    if (photo != NO_PHOTO) {
        shown.match = database_picture(database, photo);
        shown.match_name = g_strdup(database->names->pdata[photo]);
    }
    if (job->setup->machine.gpu_count > 0) {
        shown.sample.picture = with_device_copy(shown.sample.picture);
        shown.match = with_device_copy(shown.match);
    }
    if (live->recent_count == RECENT_COUNT)
        clear_shown(&live->recent[--live->recent_count]);
    memmove(live->recent + 1, live->recent, (size_t)live->recent_count++ * sizeof shown);
    live->recent[0] = shown;
    live->fresh_count++;
    live->sampled_ms = host_now_ms();
}

static void write_recent(const Live *live, Record *record) {
    double rows[RECENT_COUNT][RECENT_COLUMNS] = {{0}};
    for (int i = 0; i < live->recent_count; i++) {
        const Shown *shown = &live->recent[i];
        const Request *request = &shown->sample.request;
        rows[i][RECENT_NUMBER] = (double)request->number;
        rows[i][RECENT_OUTCOME] = request->outcome;
        rows[i][RECENT_STRANGER] = request->truth == NO_PHOTO;
        rows[i][RECENT_LATENCY_MS] = request->done_ms - request->ready_ms;
        rows[i][RECENT_SCORE] = request->verdict.score;
        record_set_picture(record, numbered("query", i).text, shown->sample.picture);
        if (!shown->match_name)
            continue;
        record_set_picture(record, numbered("match", i).text, shown->match);
        record_set_text(record, numbered("match", i).text, shown->match_name);
        double links[MAX_LINKS][4];
        for (int k = 0; k < request->verdict.link_count; k++) {
            Link link = request->verdict.links[k];
            const uint16_t ends[4] = {link.query_x, link.query_y, link.photo_x, link.photo_y};
            for (int end = 0; end < 4; end++)
                links[k][end] = ends[end] / 65536.0;
        }
        record_set_series(record, numbered("links", i).text, links[0], request->verdict.link_count, 4);
    }
    record_set_series(record, "recent", rows[0], live->recent_count, RECENT_COLUMNS);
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
    record_set_figure(record, "limit_share",
                      share_of_limit(tally_per_second(tally), record_figure(record, "link_per_s")));
    record->ok = tally->outcomes[OUTCOME_WRONG] == 0;
}

bool live_poll(Live *live, const Job *job, Database *database, Record *record, Fault *fault) {
    bool running = follow_knobs(live, job, database, fault);
    if (running) {
        // After a change the strip refills quickly, so that the whole screen soon shows the new knobs.
        bool filling = live->fresh_count < RECENT_COUNT;
        if (filling || host_now_ms() + FIGURES_EVERY_MS >= live->sampled_ms + SAMPLE_EVERY_MS)
            service_want_sample(live->service);
        if (!cancel_sleep_until(job->cancel, host_now_ms() + (filling ? FILL_EVERY_MS : FIGURES_EVERY_MS)))
            return false;
        Sample sample;
        if (service_take_sample(live->service, &sample))
            show(live, job, database, sample);
        running = service_tally(live->service, &live->tally, &live->seen, fault);
    }
    if (!running) {
        live_stop_service(live);
        return false;
    }
    record_inherit(record, live->alone);
    history_write(&live->seen, host_now_ms(), record);
    write_tally(&live->tally, record);
    write_recent(live, record);
    record->complete = live->fresh_count >= RECENT_COUNT &&
                       (live->tally.total >= ENOUGH_REQUESTS || host_now_ms() - live->ordered_ms > 3000);
    return true;
}
