// What the first warp of a kernel touches, as the CPU runner saw it.
#include "ui/widgets/warp.h"
#include "app/lessons/matmul/matmul.h"
#include "app/measure/cpu_run.h"

static void note_entries(const json_t *request, double entries[WARP_LANES]) {
    for (int lane = 0; lane < WARP_LANES; lane++)
        entries[lane] = (double)request_element(request, lane);
}

// The kernel loads from A, then from B, and at its end stores to C.
void matmul_add_warp(Record *record) {
    if (!mode_has(&record->lesson->modes[record->mode], "picture", "warp") ||
        record_series(record, figure_warp_entries)->rows > 0)
        return;
    Settings small = lesson_defaults(record->lesson);
    small.value[MATMUL_N] = WATCHED_SIDE;
    const json_t *requests = json_object_get(cpu_run_watch(record->lesson, record->mode, &small), "requests");
    double entries[WARP_REQUESTS][WARP_LANES];
    int found = 0;
    for (size_t i = 0; i < json_array_size(requests) && found < WARP_REQUESTS; i++) {
        const json_t *request = json_array_get(requests, i);
        if (request_number(request, "warp") == 0 &&
            request_is(request, "global", found == WARP_OF_C ? "store" : "load"))
            note_entries(request, entries[found++]);
    }
    if (found == WARP_REQUESTS)
        record_set_series(record, figure_warp_entries, entries[0], WARP_REQUESTS, WARP_LANES);
}
