// The threads of a whole block at one step, a warp in each row.
#include "app/lessons/reduction/view.h"

// What a thread does. It is idle where its warp must run all the same, and rests where it need not.
typedef enum { THREAD_ADDS, THREAD_IDLE, THREAD_UNUSED, THREAD_RESTS } ThreadWork;

enum { TALLEST_ROW = 44 };

// Every lane takes part in a shuffle.
static ThreadWork work_beside_adders(const Mode *mode, bool divergent) {
    if (mode_has(mode, "tree", "in registers"))
        return THREAD_UNUSED;
    return divergent ? THREAD_IDLE : THREAD_RESTS;
}

static void draw_thread(Canvas *canvas, Rect place, ThreadWork work) {
    Rect whole = inset(place, place.w * 0.08, place.h * 0.1);
    if (work == THREAD_ADDS)
        canvas_fill(canvas, whole, 3, INK_KERNEL);
    else if (work == THREAD_UNUSED)
        canvas_tint(canvas, inset(whole, 0, whole.h * 0.22), 0, INK_KERNEL, 0.35);
    else if (work == THREAD_IDLE)
        canvas_fill(canvas, centred(place, whole.w * 0.7, fmax(2, whole.h * 0.24)), 0, INK_FAULT);
    else
        canvas_fill(canvas, centred(place, 4, fmin(4, whole.h)), 0, INK_BAR);
}

static void draw_warps_caption(Canvas *canvas, Rect *box, Side side, const BlockStep *step) {
    const Mode *mode = side_mode(side);
    int resting = step->warps - step->busy_warps;
    if (mode_has(mode, "tree", "in global memory"))
        sum_draw_caption(canvas, box, side, INK_TEXT,
                         step->additions == 1 ? "%d thread adds the last pair"
                                              : "%d threads of a block add at once",
                         step->additions);
    else if (mode_has(mode, "tree", "in registers"))
        sum_draw_caption(canvas, box, side, INK_TEXT,
                         resting == 0 ? "each warp adds up its own 32 numbers"
                                      : "warp 0 adds up the warps' sums");
    else if (step_is_divergent(step))
        sum_draw_caption(canvas, box, side, INK_BAD, "divergence: %d warps run, partly idle",
                         step->busy_warps);
    else if (step->additions >= WARP_LANES)
        sum_draw_caption(canvas, box, side, INK_GOOD, "%d full warp%s run%s, and %d rest%s", step->busy_warps,
                         plural(step->busy_warps), step->busy_warps == 1 ? "s" : "", resting,
                         resting == 1 ? "s" : "");
    else
        sum_draw_caption(canvas, box, side, INK_TEXT, "one warp does the last %d addition%s", step->additions,
                         plural(step->additions));
}

void sum_draw_warps(Canvas *canvas, Rect box, Side side, int step) {
    BlockStep block = block_step(side.record, step);
    ThreadWork others = work_beside_adders(side_mode(side), step_is_divergent(&block));
    draw_warps_caption(canvas, &box, side, &block);
    box.h = fmin(box.h, TALLEST_ROW * block.warps);
    for (int warp = 0; warp < block.warps; warp++) {
        Rect row = row_of(box, warp, block.warps, 0);
        uint32_t adders = block.adders[warp];
        if (adders != 0)
            canvas_fill(canvas, inset(row, -3, row.h * 0.04), 4, INK_RAISED);
        for (int lane = 0; lane < WARP_LANES; lane++)
            draw_thread(canvas, column_of(row, lane, WARP_LANES, 0),
                        adders >> lane & 1 ? THREAD_ADDS
                        : adders != 0      ? others
                                           : THREAD_RESTS);
        if (canvas_is_pointed_at(canvas, row))
            canvas_hint(canvas, "warp %d: %d useful additions", warp, __builtin_popcount(adders));
    }
}

static void draw_key(Canvas *canvas, Rect *row, ThreadWork work, const char *meaning) {
    draw_thread(canvas, centred(cut_left(row, 30), 22, 24), work);
    cut_left(row, canvas_text(canvas, *row, (TextStyle){.ink = INK_MUTED}, "%s", meaning) + GAP);
}

void sum_draw_warps_key(Canvas *canvas, Rect row, const Mode *mode, bool divergent) {
    ThreadWork others = work_beside_adders(mode, divergent);
    cut_left(&row, canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED}, "a row is a warp:") + 8);
    draw_key(canvas, &row, THREAD_ADDS, "adds");
    if (others == THREAD_IDLE)
        draw_key(canvas, &row, others, "runs idle");
    if (others == THREAD_UNUSED)
        draw_key(canvas, &row, others, "adds in vain");
    draw_key(canvas, &row, THREAD_RESTS, "rests");
}
