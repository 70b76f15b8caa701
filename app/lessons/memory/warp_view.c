// One warp's 32 addresses, falling on sectors or on banks.
#include "app/lessons/memory/memory.h"
#include "app/screen/scene.h"

enum { LEAST_SECTORS_SHOWN = 5 };

static void draw_heading(Canvas *canvas, Rect row, const WarpTouch *warp, Touch touch) {
    static const char *const names[] = {"one warp reads", "it reads the tile's column", "it writes"};
    double used = (double)warp->lanes / (warp->sectors * SECTOR_WORDS);
    bool wasteful = touch == TOUCH_SHARED ? warp->conflict_ways > 1 : used < 1;
    TextStyle style = {
        .size = TEXT_BODY, .ink = wasteful ? INK_BAD : INK_GOOD, .align = ALIGN_RIGHT, .bold = true};
    if (touch != TOUCH_SHARED)
        cut_right(&row, canvas_text(canvas, row, style, "%d sectors of 32 bytes, %s used", warp->sectors,
                                    format_percent(used).text));
    else
        cut_right(&row,
                  canvas_text(canvas, row, style, wasteful ? "a %d-way bank conflict" : "no bank conflict",
                              warp->conflict_ways));
    canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED}, "%s", names[touch]);
}

// Sectors that the warp does not touch are left out.
static Rect word_box(Rect row, const WarpTouch *warp, int sector, int word) {
    int shown = MAX(warp->sectors, LEAST_SECTORS_SHOWN);
    row = centred(row, row.w * warp->sectors / shown, row.h);
    return column_of(column_of(row, sector, warp->sectors, shown > 16 ? 4 : 12), word, SECTOR_WORDS,
                     shown > 16 ? 0 : 2);
}

void memory_draw_touch(Canvas *canvas, Rect box, WarpTouch warp, Touch touch) {
    Rect inside = draw_panel(canvas, box, NULL);
    draw_heading(canvas, cut_top(&inside, LINE_HEIGHT + 4), &warp, touch);
    Rect names = cut_left(&inside, 92), lanes = cut_top(&inside, 26),
         memory = cut_bottom(&inside, fmin(56, inside.h * 0.4));
    TextStyle muted = {.ink = INK_MUTED};
    canvas_text(canvas, cut_top(&names, lanes.h), muted, "threads");
    canvas_text(canvas, cut_bottom(&names, memory.h), muted, touch == TOUCH_SHARED ? "banks" : "sectors");
    for (int i = 0; touch == TOUCH_SHARED && i < BANKS; i++)
        canvas_fill(canvas, column_of(memory, i, BANKS, 4), 3, INK_BAR);
    for (int i = 0; touch != TOUCH_SHARED && i < warp.sectors * SECTOR_WORDS; i++)
        canvas_fill(canvas, word_box(memory, &warp, i / SECTOR_WORDS, i % SECTOR_WORDS), 0, INK_BAR);

    Ink ink = touch == TOUCH_SHARED && warp.conflict_ways > 1 ? INK_FAULT : INK_KERNEL;
    for (int lane = 0; lane < warp.lanes; lane++) {
        Rect thread = column_of(lanes, lane, LANES, 4);
        Rect word = touch == TOUCH_SHARED ? column_of(memory, (int)(warp.word[lane] % BANKS), BANKS, 4)
                                          : word_box(memory, &warp, warp.sector_of[lane],
                                                     (int)(warp.word[lane] % SECTOR_WORDS));
        canvas_dot(canvas, (Point){thread.x + thread.w / 2, thread.y + thread.h / 2}, fmin(8, thread.w / 2),
                   INK_TEXT);
        canvas_line(canvas, (Point){thread.x + thread.w / 2, thread.y + thread.h},
                    (Point){word.x + word.w / 2, word.y}, 1.6, ink);
        canvas_fill(canvas, word, 0, ink);
        if (canvas_is_pointed_at(canvas, thread) || canvas_is_pointed_at(canvas, word))
            canvas_hint(canvas, "thread %d: float %zu, when n is at most %d", lane, warp.word[lane],
                        WATCHED_FLOATS);
    }
}
