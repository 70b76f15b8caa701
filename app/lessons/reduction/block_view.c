// One step of a whole block's tree: who adds, on the left, and where the numbers are, on the right. The half
// that the rung changed is drawn twice, before and after.
#include "app/lessons/reduction/view.h"

// The second step shows the differences best, where it still has a whole warp's worth of additions.
static int telling_step(const Record *record) {
    return block_step(record, 1).additions >= WARP_LANES ? 1 : 0;
}

Steps block_steps(const Scene *scene) {
    return (Steps){block_step_count(scene->record), telling_step(scene->record)};
}

// "512 → 256 → 128 … → 1", with the present step picked out.
static void draw_sums_left(Canvas *canvas, Rect row, const Record *record, int now) {
    enum { SPACE = 8 };
    TextStyle style = {.size = row.w > 900 ? 26 : TEXT_SMALL, .ink = INK_MUTED};
    cut_left(&row, canvas_text(canvas, row, style, "numbers left") + 2 * SPACE);
    int left = block_step(record, 0).warps * WARP_LANES;
    for (int step = 0; left > 0; step++, left /= 2) {
        style.bold = step == now || step == now + 1;
        style.ink = style.bold ? INK_ACCENT : INK_MUTED;
        cut_left(&row, canvas_text(canvas, row, style, "%s", format_count(left).text) + SPACE);
        style.ink = step == now ? INK_ACCENT : INK_MUTED;
        if (left > 1)
            cut_left(&row, canvas_text(canvas, row, style, "→") + SPACE);
    }
}

static const char *tree_place(const Record *record) {
    return mode_says(&record->lesson->modes[record->mode], "tree");
}

static bool same_threads_add(const Record *one, const Record *other) {
    BlockStep a = block_step(one, telling_step(one)), b = block_step(other, telling_step(one));
    return memcmp(a.adders, b.adders, sizeof a.adders) == 0;
}

static void draw_subheading(Canvas *canvas, Rect *box, const char *text) {
    canvas_text(canvas, cut_top(box, LINE_HEIGHT), (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED}, "%s",
                text);
}

// `rival` may be NULL.
static void draw_who_adds(Canvas *canvas, Rect box, const Record *record, const Record *rival, int step) {
    draw_subheading(canvas, &box, "one block: each row is a warp of 32 threads");
    BlockStep first = block_step(rival ? rival : record, 0);
    draw_warps_legend(canvas, cut_bottom(&box, LINE_HEIGHT), &record->lesson->modes[record->mode],
                      step_is_divergent(&first));
    if (rival)
        draw_warps(canvas, row_of(box, 0, 2, 8), (Side){rival, SHOWN_BEFORE}, step);
    draw_warps(canvas, rival ? row_of(box, 1, 2, 8) : box, (Side){record, rival ? SHOWN_AFTER : SHOWN_ALONE},
               step);
}

static void draw_warp_0_banks(Canvas *canvas, Rect box, const Record *record, const Record *rival, int step) {
    draw_subheading(canvas, &box, "warp 0, and shared memory's 32 banks");
    if (rival)
        draw_banks(canvas, row_of(box, 0, 2, 8), (Side){rival, SHOWN_BEFORE}, step);
    draw_banks(canvas, rival ? row_of(box, 1, 2, 8) : box, (Side){record, rival ? SHOWN_AFTER : SHOWN_ALONE},
               step);
}

static void draw_where(Canvas *canvas, Rect box, const Record *record, const Record *rival, int step) {
    draw_subheading(canvas, &box, "where the block keeps its numbers");
    if (rival)
        draw_trips(canvas, column_of(box, 0, 2, 28), (Side){rival, SHOWN_BEFORE}, step);
    draw_trips(canvas, rival ? column_of(box, 1, 2, 28) : box,
               (Side){record, rival ? SHOWN_AFTER : SHOWN_ALONE}, step);
}

void draw_block(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *record = scene->record, *rival = rival_record(scene);
    const Mode *mode = scene_mode(scene);
    int step = scene_step(scene);
    if (block_step_count(rival) != block_step_count(record))
        rival = NULL;
    bool moved = rival && !g_str_equal(tree_place(rival), tree_place(record));
    bool repacked = rival && !moved && !same_threads_add(record, rival);

    Rect row = cut_top(&box, HEADING_HEIGHT);
    draw_step_label(canvas, &row, scene, "CPU runner");
    draw_sums_left(canvas, row, record, step);
    cut_top(&box, 8);
    Rect left = column_of(box, 0, 2, BETWEEN_HALVES), right = column_of(box, 1, 2, BETWEEN_HALVES);
    draw_who_adds(canvas, left, record, repacked ? rival : NULL, step);
    if (mode_has(mode, "tree", "in registers")) {
        draw_subheading(canvas, &right, "warp 0: one register of each thread");
        draw_registers(canvas, right, (Side){record}, rival, step);
    } else if (moved || mode_has(mode, "tree", "in global memory")) {
        draw_where(canvas, right, record, moved ? rival : NULL, step);
    } else {
        draw_warp_0_banks(canvas, right, record, repacked ? NULL : rival, step);
    }
}
