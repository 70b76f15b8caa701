// Where a warp gets its pixels and its weights, before and after they move to constant memory. It is
// schematic.
#include "app/lessons/stencil/view.h"
#include "ui/widgets/warp.h"

enum { NEIGHBOURS = WINDOW_SIDE * WINDOW_SIDE, STEPS = 5, WARP_HEIGHT = 30 };

Steps weights_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){STEPS, STEPS - 1};
}

// A 5 × 5 table in a memory, with the entries that the warp has fetched so far, and an arrow down to the
// warp.
static void draw_table(Canvas *canvas, Rect box, const char *name, bool in_global_memory, int fetched) {
    Ink ink = in_global_memory ? INK_FAULT : INK_KERNEL;
    Rect way = cut_bottom(&box, box.h * 0.26);
    canvas_outline(canvas, box, RADIUS, 2, ink);
    box = inset(box, 10, 6);
    draw_centred_label(canvas, cut_top(&box, LINE_HEIGHT), in_global_memory ? INK_BAD : INK_GOOD,
                       in_global_memory ? "global" : "constant");
    draw_centred_label(canvas, cut_bottom(&box, LINE_HEIGHT), INK_MUTED, "%s", name);
    double side = fmin(box.w, box.h);
    Rect table = centred(box, side, side);
    for (int i = 0; i < NEIGHBOURS; i++)
        canvas_fill(
            canvas,
            column_of(row_of(table, i / WINDOW_SIDE, WINDOW_SIDE, 4), i % WINDOW_SIDE, WINDOW_SIDE, 4), 4,
            i < fetched ? ink : INK_RAISED);
    double x = way.x + way.w * 0.2;
    canvas_arrow(canvas, (Point){x, way.y + 6}, (Point){x, way.y + way.h - 8}, in_global_memory ? 7 : 3, ink);
    cut_left(&way, way.w * 0.2 + 20);
    canvas_text(canvas, way, (TextStyle){.size = TEXT_BODY, .bold = in_global_memory},
                in_global_memory ? "%d loads" : "cached", fetched);
}

static void draw_side(Canvas *canvas, Rect box, const Scene *scene, int mode) {
    bool before = mode != scene->mode;
    int fetched = (scene_step(scene) + 1) * NEIGHBOURS / STEPS;
    draw_rung_caption(canvas, &box, scene, mode, "%d global loads", before ? 2 * fetched : fetched);
    draw_centred_label(canvas, cut_bottom(&box, LINE_HEIGHT), INK_MUTED, "a warp");
    draw_warp_threads(canvas, cut_bottom(&box, WARP_HEIGHT), &(WarpAccess){.width = 1});
    draw_table(canvas, column_of(box, 0, 2, GAP), "pixels", true, fetched);
    draw_table(canvas, column_of(box, 1, 2, GAP), "weights", before, fetched);
}

void weights_draw(Canvas *canvas, Rect box, const Scene *scene) {
    draw_cause_heading(canvas, &box, scene, "schematic", "Which memory a thread's values come from");
    draw_side(canvas, column_of(box, 0, 2, 3 * GAP), scene, lesson_rival(scene->lesson, scene->mode));
    draw_side(canvas, column_of(box, 1, 2, 3 * GAP), scene, scene->mode);
}
