// What a warp touches: from the CPU runner into the record, and from there to the pictures.
#include "app/lessons/memory/memory.h"
#include "app/measure/cpu_run.h"

enum { WARP_CONFLICT_WAYS, WARP_FIRST_LANE, WARP_COLUMNS = WARP_FIRST_LANE + WARP_LANES };
enum { WATCHED_FLOATS = 4096 };

static const struct {
    int warp;
    const char *space, *operation;
} touches[TOUCHES] = {
    [TOUCH_READ] = {0, "global", "load"},      [TOUCH_TILE_READ] = {0, "shared", "load"},
    [TOUCH_WRITE] = {0, "global", "store"},    [TOUCH_TILE_WRITE] = {0, "shared", "store"},
    [TOUCH_NEXT_READ] = {1, "global", "load"},
};

static const json_t *first_request(const json_t *requests, Touch touch) {
    for (size_t i = 0; i < json_array_size(requests); i++) {
        const json_t *request = json_array_get(requests, i);
        if (request_number(request, "warp") == touches[touch].warp &&
            request_is(request, touches[touch].space, touches[touch].operation))
            return request;
    }
    return NULL;
}

// The runner is slow, so it gets a short array. The first warps' pattern is the same in a long one.
static Settings watched_settings(const Record *record) {
    Settings small = record->settings;
    small.value[MEMORY_N] = fmin(small.value[MEMORY_N], WATCHED_FLOATS);
    return small;
}

void warp_add_to_record(Record *record) {
    if (record_series(record, figure_warp)->rows > 0)
        return;
    Settings small = watched_settings(record);
    const json_t *report = cpu_run_watch(record->lesson, record->mode, &small);
    if (!report)
        return;
    double rows[TOUCHES][WARP_COLUMNS];
    for (Touch touch = 0; touch < TOUCHES; touch++) {
        const json_t *request = first_request(json_object_get(report, "requests"), touch);
        rows[touch][WARP_CONFLICT_WAYS] = request_number(request, "bank_conflict_ways");
        for (int lane = 0; lane < WARP_LANES; lane++)
            rows[touch][WARP_FIRST_LANE + lane] = (double)request_element(request, lane);
    }
    record_set_series(record, figure_warp, rows[0], TOUCHES, WARP_COLUMNS);
}

bool record_has_warp(const Record *record) {
    return series_at(record_series(record, figure_warp), TOUCH_READ, WARP_FIRST_LANE) >= 0;
}

// An element keeps its row and its column in the real matrix, whose rows are longer than the runner's.
static int64_t at_real_size(const Record *record, Touch touch, int64_t element) {
    const Mode *mode = &record->lesson->modes[record->mode];
    Settings small = watched_settings(record);
    Move real = move_of(mode, &record->settings), watched = move_of(mode, &small);
    if (!real.transposes || touch == TOUCH_TILE_READ || touch == TOUCH_TILE_WRITE)
        return element;
    int watched_row = row_length(watched, touch);
    return element / watched_row * row_length(real, touch) + element % watched_row;
}

int row_length(Move move, Touch touch) {
    return touch == TOUCH_WRITE ? move.rows : move.columns;
}

WarpAccess warp_touch(const Record *record, Touch touch) {
    const Series *rows = record_series(record, figure_warp);
    WarpAccess access = {.width = FLOAT_BYTES,
                         .bank_conflict_ways = series_index(rows, touch, WARP_CONFLICT_WAYS, WARP_LANES + 1)};
    for (int lane = 0; lane < WARP_LANES; lane++) {
        int element = series_index(rows, touch, WARP_FIRST_LANE + lane, INT_MAX);
        bool active = series_at(rows, touch, WARP_FIRST_LANE + lane) >= 0;
        access.address[lane] = active ? at_real_size(record, touch, element) * FLOAT_BYTES : IDLE_LANE;
    }
    return access;
}
