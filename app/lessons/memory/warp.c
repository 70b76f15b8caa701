#include "app/lessons/memory/memory.h"
#include "app/measure/cpu_run.h"

enum { WARP_CONFLICT_WAYS, WARP_FIRST_LANE, WARP_COLUMNS = WARP_FIRST_LANE + LANES };

static const json_t *first_request(const json_t *requests, Touch touch) {
    for (size_t i = 0; i < json_array_size(requests); i++) {
        const json_t *request = json_array_get(requests, i);
        if (request_number(request, "warp") == 0 &&
            request_is(request, touch == TOUCH_SHARED ? "shared" : "global",
                       touch == TOUCH_WRITE ? "store" : "load"))
            return request;
    }
    return NULL;
}

// The runner is slow, so it gets a short array. The first warp's pattern is the same in a long one.
void warp_add_to_record(Record *record) {
    if (record_series(record, figure_warp)->rows > 0)
        return;
    Settings small = record->settings;
    small.value[MEMORY_N] = fmin(small.value[MEMORY_N], WATCHED_FLOATS);
    const json_t *report = cpu_run_watch(record->lesson, record->mode, &small);
    if (!report)
        return;
    double rows[TOUCHES][WARP_COLUMNS];
    for (Touch touch = 0; touch < TOUCHES; touch++) {
        const json_t *request = first_request(json_object_get(report, "requests"), touch);
        rows[touch][WARP_CONFLICT_WAYS] = request_number(request, "bank_conflict_ways");
        for (int lane = 0; lane < LANES; lane++)
            rows[touch][WARP_FIRST_LANE + lane] = (double)request_element(request, lane);
    }
    record_set_series(record, figure_warp, rows[0], TOUCHES, WARP_COLUMNS);
}

WarpTouch warp_touch(const Record *record, Touch touch) {
    const Series *rows = record_series(record, figure_warp);
    WarpTouch warp = {.conflict_ways = series_index(rows, touch, WARP_CONFLICT_WAYS, LANES + 1)};
    for (int lane = 0; lane < LANES && series_at(rows, touch, WARP_FIRST_LANE + lane) >= 0; lane++) {
        warp.word[lane] = (size_t)series_index(rows, touch, WARP_FIRST_LANE + lane, INT_MAX);
        int earlier = 0;
        while (warp.word[earlier] / SECTOR_WORDS != warp.word[lane] / SECTOR_WORDS)
            earlier++;
        warp.sector_of[lane] = earlier < lane ? warp.sector_of[earlier] : warp.sectors++;
        warp.lanes++;
    }
    return warp;
}
