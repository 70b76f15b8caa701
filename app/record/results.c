#include "app/record/results.h"

Record *results_rung(const Results *results, int mode) {
    return mode >= 0 && mode < results->rung_count ? results->rungs[mode] : NULL;
}

void results_set_rung(Results *results, int mode, Record *record) {
    if (mode >= results->rung_count)
        results->rungs = g_renew(Record *, results->rungs, mode + 1);
    while (results->rung_count <= mode)
        results->rungs[results->rung_count++] = NULL;
    record_ref(record);
    record_unref(results->rungs[mode]);
    results->rungs[mode] = record;
}

Results results_copy(const Results *results) {
    Results copy = *results;
    copy.rungs = g_new(Record *, results->rung_count);
    for (int mode = 0; mode < results->rung_count; mode++)
        copy.rungs[mode] = record_ref(results->rungs[mode]);
    record_ref(copy.latest);
    return copy;
}

void results_clear(Results *results) {
    for (int mode = 0; mode < results->rung_count; mode++)
        record_unref(results->rungs[mode]);
    g_clear_pointer(&results->rungs, g_free);
    results->rung_count = 0;
    g_clear_pointer(&results->latest, record_unref);
}
