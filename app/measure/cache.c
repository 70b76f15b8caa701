#include "app/measure/cache.h"

#include <string.h>

#include "app/record/lesson.h"
#include "base/host.h"

enum { RETRACE_MS = 8000, SWEEP_SLICE_MS = 120 };

void slot_empty(Slot *slot) {
    if (slot->resources)
        slot->close(g_steal_pointer(&slot->resources));
}

bool slot_holds(Slot *slot, GDestroyNotify close, const char *key_format, ...) {
    va_list arguments;
    va_start(arguments, key_format);
    g_autofree char *key = g_strdup_vprintf(key_format, arguments);
    va_end(arguments);
    if (strcmp(key, slot->key) != 0)
        slot_empty(slot);
    slot->close = close;
    g_strlcpy(slot->key, key, sizeof slot->key);
    return slot->resources != NULL;
}

typedef struct {
    int done;
    bool ended;
    double rows[];
} Filling;

void *cache_start(void) {
    Cache *cache = g_new0(Cache, 1);
    cache->sweeps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return cache;
}

void cache_stop(void *context) {
    Cache *cache = context;
    for (int i = 0; i < CACHE_SLOTS; i++)
        slot_empty(&cache->slots[i]);
    g_hash_table_unref(cache->sweeps);
    g_free(cache);
}

bool cache_wants_trace(Cache *cache, const Job *job, const Record *record) {
    bool stale = job->kind == JOB_SHOWN && host_now_ms() - cache->traced_ms > RETRACE_MS;
    if (record->spans->len > 0 && !stale)
        return false;
    cache->traced_ms = host_now_ms();
    return true;
}

bool cache_sweep(Cache *cache, const Job *job, OldSweep sweep, Record *record, Error *error) {
    if (job->without_sweeps)
        return true;
    Filling *filling = g_hash_table_lookup(cache->sweeps, sweep.key);
    if (!filling) {
        filling = g_malloc0(sizeof *filling + sizeof(double) * sweep.points * sweep.columns);
        g_hash_table_insert(cache->sweeps, g_strdup(sweep.key), filling);
    }
    // A rung's first figures come before any of its sweep.
    double end = job->previous ? host_now_ms() + SWEEP_SLICE_MS : 0;
    while (!filling->ended && (job->kind == JOB_BENCH || host_now_ms() < end)) {
        double row[OLD_SWEEP_COLUMNS] = {0};
        bool measured = sweep.measure(sweep.context, filling->done, row, error);
        if (!measured && !error->refused)
            return false;
        if (measured)
            memcpy(&filling->rows[filling->done++ * sweep.columns], row, sweep.columns * sizeof *row);
        filling->ended = !measured || filling->done == sweep.points;
    }
    record_set_series(record, sweep.series, filling->rows, filling->done, sweep.columns);
    record->complete = record->complete && filling->ended;
    return true;
}

char *sweep_key(const Job *job, int swept_knob) {
    const Mode *mode = &job->lesson->modes[job->mode];
    GString *key = g_string_new(mode->name);
    for (int k = 0; k < job->lesson->knob_count; k++)
        if (k != swept_knob && mode_uses_knob(mode, k))
            g_string_append_printf(key, " %.17g", job->settings.value[k]);
    return g_string_free(key, false);
}
