// Many blocks that each count a little, over few that each count much. It is schematic, but for the numbers
// of copies.
#include "app/lessons/histogram/view.h"

enum { PIECES = 16, FEW_BLOCKS = 2, WARPS_IN_A_BLOCK = 32, STEPS = PIECES / FEW_BLOCKS, COPY_BINS = 6 };

Steps copies_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){STEPS, STEPS - 1};
}

static Point top_of(Rect box) {
    return (Point){centre_of(box).x, box.y};
}

static Point bottom_of(Rect box) {
    return (Point){centre_of(box).x, box.y + box.h};
}

static void draw_bin_row(Canvas *canvas, Rect box, Ink ink) {
    for (int bin = 0; bin < COPY_BINS; bin++)
        canvas_fill(canvas, column_of(box, bin, COPY_BINS, 2), 2, ink);
}

static void draw_name(Canvas *canvas, Rect *row, const char *name) {
    canvas_text(canvas, cut_left(row, 120), (TextStyle){.ink = INK_MUTED}, "%s", name);
}

// Piece i of the input goes to copy i % copies. A copy is merged once its last piece is counted.
static void draw_side(Canvas *canvas, Rect box, const Scene *scene, int mode, int copies) {
    double real_copies = scene_counter(scene, mode, figure_warps) / WARPS_IN_A_BLOCK;
    if (isnan(real_copies))
        draw_rung_caption(canvas, &box, scene, mode, "%s copies to zero and merge",
                          copies == PIECES ? "many" : "few");
    else
        draw_rung_caption(canvas, &box, scene, mode, "%s copies to zero and merge, in the real run",
                          format_count(real_copies).text);
    double height = box.h / 6;
    Rect input = cut_top(&box, height), result = cut_bottom(&box, height), own = centred(box, box.w, height);
    draw_name(canvas, &input, "input");
    draw_name(canvas, &own, "copies");
    draw_name(canvas, &result, "result");
    result = centred(result, result.w / 4, result.h);
    int counted = (scene_step(scene) + 1) * FEW_BLOCKS;
    for (int piece = 0; piece < PIECES; piece++) {
        Rect from = column_of(input, piece, PIECES, 3), copy = column_of(own, piece % copies, copies, GAP);
        copy = centred(copy, fmin(copy.w, result.w), copy.h);
        canvas_fill(canvas, from, 3, piece < counted ? INK_KERNEL : INK_RAISED);
        if (piece < copies)
            draw_bin_row(canvas, copy, piece < counted ? INK_BAR : INK_RAISED);
        if (piece < counted)
            canvas_line(canvas, bottom_of(from), top_of(copy), 2, INK_KERNEL);
        if (piece < counted && piece + copies >= PIECES)
            canvas_line(canvas, bottom_of(copy), top_of(result), 4, INK_FAULT);
    }
    draw_bin_row(canvas, result, INK_BAR);
}

void copies_draw(Canvas *canvas, Rect box, const Scene *scene) {
    draw_cause_heading(canvas, &box, scene, "schematic",
                       "Each orange line is a merge: up to 256 atomics on global memory");
    draw_side(canvas, row_of(box, 0, 2, GAP), scene, lesson_rival(scene->lesson, scene->mode), PIECES);
    draw_side(canvas, row_of(box, 1, 2, GAP), scene, scene->mode, FEW_BLOCKS);
}
