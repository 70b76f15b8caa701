// A tile's column against the banks of shared memory, without padding and with it.
#include "app/lessons/memory/view.h"

enum { STEP_BEFORE, STEP_AFTER, STEPS };
enum { FIRST_COLUMNS = 3, ELLIPSIS_COLUMN = FIRST_COLUMNS, LAST_COLUMN, SPARE_COLUMN, COLUMNS };
enum { MAP_WIDTH = 330, ROW_HEIGHT = 38 };

int tile_row_length(const WarpAccess *column) {
    int64_t apart = (column->address[1] - column->address[0]) / FLOAT_BYTES;
    return (int)CLAMP(apart, SHARED_BANKS, INT_MAX / WARP_LANES);
}

// The map leaves out the middle of a row.
static int float_in_row(int length, int shown) {
    return shown < FIRST_COLUMNS ? shown : length - length % SHARED_BANKS - (shown == LAST_COLUMN);
}

static int columns_shown(int length) {
    return length % SHARED_BANKS > 0 ? COLUMNS : SPARE_COLUMN;
}

static void draw_indices(Canvas *canvas, Rect row, int length) {
    for (int shown = 0; shown < columns_shown(length); shown++) {
        TextStyle style = {.ink = shown == SPARE_COLUMN ? INK_ACCENT : INK_TEXT, .align = ALIGN_CENTRE};
        if (shown != ELLIPSIS_COLUMN)
            canvas_text(canvas, column_of(row, shown, COLUMNS, 0), style, "[%d]",
                        float_in_row(length, shown));
    }
}

static void draw_map_row(Canvas *canvas, Rect box, const WarpAccess *column, int row) {
    int length = tile_row_length(column);
    for (int shown = 0; shown < columns_shown(length); shown++) {
        Rect cell = inset(column_of(box, shown, COLUMNS, 0), 2, 2);
        int along = float_in_row(length, shown);
        TextStyle style = {.ink = INK_MUTED, .align = ALIGN_CENTRE};
        if (shown == ELLIPSIS_COLUMN) {
            canvas_text(canvas, cell, style, "···");
            continue;
        }
        if (shown == SPARE_COLUMN)
            canvas_outline(canvas, inset(cell, 1, 1), 4, 2, INK_ACCENT);
        else
            canvas_fill(canvas, cell, 4,
                        shown > 0                        ? INK_RAISED
                        : column->bank_conflict_ways > 1 ? INK_FAULT
                                                         : INK_KERNEL);
        style.ink = shown == 0 ? INK_ON_CHART : shown == SPARE_COLUMN ? INK_ACCENT : INK_MUTED;
        canvas_text(canvas, cell, style, "%d", (row * length + along) % SHARED_BANKS);
    }
}

// The tile's first rows, with the number of its bank in each float.
static void draw_bank_map(Canvas *canvas, Rect box, const WarpAccess *column) {
    Rect heading = cut_top(&box, LINE_HEIGHT);
    if (tile_row_length(column) % SHARED_BANKS > 0)
        canvas_text(canvas, heading, (TextStyle){.ink = INK_ACCENT, .align = ALIGN_RIGHT}, "spare");
    canvas_text(canvas, heading, (TextStyle){.ink = INK_MUTED}, "each float's bank");
    draw_indices(canvas, cut_top(&box, LINE_HEIGHT), tile_row_length(column));
    int rows = (int)(box.h / ROW_HEIGHT);
    for (int row = 0; row < rows; row++)
        draw_map_row(canvas, row_of(box, row, rows, 0), column, row);
}

void draw_tile_banks(Canvas *canvas, Rect box, const WarpAccess *column) {
    draw_bank_map(canvas, cut_left(&box, fmin(MAP_WIDTH, 0.26 * box.w)), column);
    cut_left(&box, 36);
    canvas_text(canvas, cut_top(&box, LINE_HEIGHT), (TextStyle){.ink = INK_MUTED},
                "a warp reads the first column, from the 32 banks of shared memory");
    draw_warp_banks(canvas, box, column);
}

static void draw_case(Canvas *canvas, Rect heading, Rect box, const WarpAccess *column) {
    draw_caption(canvas, &heading, INK_TEXT, "A tile with rows of %d floats:", tile_row_length(column));
    draw_verdict(canvas, &heading, banks_verdict(column));
    int turns = MAX(1, column->bank_conflict_ways);
    draw_caption(canvas, &heading, INK_MUTED, "(%d turn%s)", turns, turns == 1 ? "" : "s");
    draw_tile_banks(canvas, box, column);
}

// The addresses are the same on every machine, so any record of the rival will do.
static void draw_banks(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *rival = scene_rival(scene) >= 0 ? scene->rungs[scene_rival(scene)] : NULL;
    const Record *records[STEPS] = {rival, scene->record};
    for (int step = 0; step < STEPS; step++) {
        Rect half = row_of(box, step, STEPS, GAP), heading = cut_top(&half, CAPTION_HEIGHT);
        if (step == STEP_BEFORE)
            draw_step_label(canvas, &heading, scene, NULL);
        if (!record_has_warp(records[step])) {
            draw_notice(canvas, half, INK_MUTED, "The rung before has no figures at these knobs yet", NAN);
            continue;
        }
        WarpAccess column = warp_touch(records[step], TOUCH_TILE_READ);
        canvas_set_opacity(canvas, step <= scene_step(scene) ? 1 : FADED);
        draw_case(canvas, heading, half, &column);
        canvas_set_opacity(canvas, 1);
    }
}

static void banks_title(const Scene *scene, char title[TITLE_SIZE]) {
    bool conflicts = warp_touch(scene->record, TOUCH_TILE_READ).bank_conflict_ways > 1;
    g_strlcpy(title,
              conflicts ? "A column of the tile still meets in some banks"
                        : "One spare float in each row removes the bank conflict",
              TITLE_SIZE);
}

const Drawing banks_drawing = {"banks", {STEPS, STEP_AFTER}, draw_banks, banks_title};
