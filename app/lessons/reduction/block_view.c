// One step of a whole block's tree: who adds, on the left, and where the numbers are, on the right. The half
// that the rung changed is drawn twice, before and after. Where only the banks change, they take all the
// room.
#include "app/lessons/reduction/view.h"

enum { LEAST_HEIGHT_FOR_A_TREE = 440 };

// The second step shows the differences best, where it still has a whole warp's worth of additions.
static int telling_step(const Record *record) {
    return block_step(record, 1).additions >= WARP_LANES ? 1 : 0;
}

Steps sum_block_steps(const Scene *scene) {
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

static void draw_key_line(Canvas *canvas, Rect *box, const char *text) {
    canvas_text(canvas, cut_bottom(box, KEY_HEIGHT), (TextStyle){.ink = INK_MUTED}, "%s", text);
}

typedef void DrawSide(Canvas *canvas, Rect box, Side side, int step);
typedef Rect Split(Rect box, int index, int count, double gap);

// The record alone where `rival` is NULL; or else both, in the two parts of the box.
static void draw_sides(Canvas *canvas, Rect box, DrawSide *draw, Split *split, const Record *record,
                       const Record *rival, int step) {
    if (!rival) {
        draw(canvas, box, (Side){record, SHOWN_ALONE}, step);
        return;
    }
    draw(canvas, split(box, 0, 2, GAP), (Side){rival, SHOWN_BEFORE}, step);
    draw(canvas, split(box, 1, 2, GAP), (Side){record, SHOWN_AFTER}, step);
}

// A rung that brings in the tree shows how it starts, over its warps.
static void draw_who_adds(Canvas *canvas, Rect box, const Scene *scene, const Record *rival, int step) {
    BlockStep first = block_step(rival ? rival : scene->record, 0);
    sum_draw_warps_key(canvas, cut_bottom(&box, KEY_HEIGHT), scene_mode(scene), step_is_divergent(&first));
    if (mode_has(scene_mode(scene), "tree", "in global memory") && box.h > LEAST_HEIGHT_FOR_A_TREE) {
        sum_draw_tree_corner(canvas, cut_top(&box, box.h / 2), scene->record, step);
        cut_top(&box, GAP);
    }
    draw_sides(canvas, box, sum_draw_warps, row_of, scene->record, rival, step);
}

void sum_draw_block(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *record = scene->record, *rival = sum_rival_record(scene);
    const Mode *mode = scene_mode(scene);
    int step = scene_step(scene);
    if (block_step_count(rival) != block_step_count(record))
        rival = NULL;
    bool moved = rival && !g_str_equal(tree_place(rival), tree_place(record));
    bool repacked = rival && !moved && !same_threads_add(record, rival);

    Rect row = cut_top(&box, HEADING_HEIGHT);
    draw_step_label(canvas, &row, scene, "simulated");
    draw_sums_left(canvas, row, record, step);
    cut_top(&box, 8);
    Rect left = column_of(box, 0, 2, BETWEEN_HALVES), right = column_of(box, 1, 2, BETWEEN_HALVES);
    if (rival && !moved && !repacked && mode_has(mode, "tree", "in shared memory"))
        right = box;
    else
        draw_who_adds(canvas, left, scene, repacked ? rival : NULL, step);
    if (mode_has(mode, "tree", "in registers")) {
        draw_key_line(canvas, &right, "warp 0: a box is one thread's register");
        sum_draw_registers(canvas, right, (Side){record}, rival, step);
    } else if (moved || mode_has(mode, "tree", "in global memory")) {
        draw_key_line(canvas, &right,
                      step == block_step_count(record) - 1
                          ? "the last step also hands on the block's sum"
                          : "a line is a warp's access; caches shorten some");
        draw_sides(canvas, right, sum_draw_trips, column_of, record, moved ? rival : NULL, step);
    } else {
        draw_key_line(canvas, &right, "warp 0 reads shared memory's 32 parts, its banks");
        draw_sides(canvas, right, sum_draw_banks, row_of, record, repacked ? NULL : rival, step);
    }
}
