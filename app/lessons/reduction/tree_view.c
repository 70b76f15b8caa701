// One block's tree, level by level, and what its threads do at the present step.
#include "app/lessons/reduction/reduction.h"
#include "app/screen/scene.h"

static Rect cell_box(Rect area, int level, int cell) {
    double pitch = area.h / (TREE_LEVELS - 0.4);
    return column_of((Rect){area.x, area.y + level * pitch, area.w, pitch * 0.6}, cell, TREE_WIDTH, 2);
}

static void draw_edges(Canvas *canvas, Rect area, const Tree *tree, int level, Ink ink) {
    for (int cell = 0; cell < TREE_WIDTH; cell++) {
        Rect to = cell_box(area, level, cell);
        const int from[] = {cell, tree->cells[level][cell].source};
        for (int i = 0; tree->needed[level][cell] && i < 2; i++) {
            Rect above = cell_box(area, level - 1, from[i]);
            canvas_line(canvas, (Point){above.x + above.w / 2, above.y + above.h},
                        (Point){to.x + to.w / 2, to.y}, 1.6, ink);
        }
    }
}

// A sum of two digits is twice as wide as its cell, and pushes its neighbours along.
static void draw_sum(Canvas *canvas, Rect area, const Tree *tree, int level, int cell, Ink ink,
                     double *filled_to) {
    Rect box = cell_box(area, level, cell);
    int value = tree->cells[level][cell].value;
    box.x = fmax(box.x, *filled_to);
    box.w = value > 9 ? 2 * box.w + 2 : box.w;
    *filled_to = box.x + box.w + 2;
    canvas_fill(canvas, box, 4, ink);
    TextStyle style = {.ink = ink == INK_ACCENT ? INK_BACKGROUND : INK_ON_CHART,
                       .align = ALIGN_CENTRE,
                       .mono = true,
                       .bold = true};
    if (box.w >= 13)
        canvas_text(canvas, inset(box, -2, 0), style, "%d", value);
    if (canvas_is_pointed_at(canvas, box))
        canvas_hint(canvas, "thread %d wrote %d to cell %d", tree->cells[level][cell].thread, value, cell);
}

static void draw_levels(Canvas *canvas, Rect area, const Tree *tree, int now) {
    for (int level = 0; level < TREE_LEVELS; level++) {
        TreeStep step = tree_step(tree, level);
        Ink ink = level == now ? INK_ACCENT : INK_KERNEL;
        double filled_to = 0;
        canvas_set_opacity(canvas, level > now ? 0.3 : 1);
        if (level > 0)
            draw_edges(canvas, area, tree, level, ink);
        for (int cell = 0; cell < TREE_WIDTH; cell++)
            if (!tree->needed[level][cell]) // a shuffle's other lanes add too, to no purpose
                canvas_fill(canvas, cell_box(area, level, cell), 0,
                            tree->cells[level][cell].thread < 0 ? INK_RAISED : INK_BAR);
        for (int cell = 0; cell < TREE_WIDTH; cell++) {
            Rect box = cell_box(area, level, cell);
            if (tree->needed[level][cell])
                draw_sum(canvas, area, tree, level, cell, ink, &filled_to);
            if (step.conflicted[cell])
                canvas_fill(canvas, (Rect){box.x, box.y + box.h + 1, box.w, 6}, 0, INK_FAULT);
        }
    }
    canvas_set_opacity(canvas, 1);
}

static void draw_warp(Canvas *canvas, Rect row, const TreeStep *step, int warp) {
    const bool *working = &step->working[32 * warp];
    bool divergent = step->divergent[warp];
    canvas_text(canvas, cut_left(&row, 88), (TextStyle){0}, "warp %d", warp);
    canvas_text(canvas, cut_right(&row, 118),
                (TextStyle){.ink = divergent ? INK_BAD : INK_MUTED, .align = ALIGN_RIGHT, .bold = divergent},
                divergent    ? "divergent"
                : working[0] ? "all work"
                             : "idle");
    for (int lane = 0; lane < 32; lane++)
        canvas_fill(canvas, inset(column_of(row, lane, 32, 2), 0, working[lane] ? 5 : 15), 0,
                    working[lane] ? INK_ACCENT : INK_BAR);
}

static void draw_step(Canvas *canvas, Rect box, const Scene *scene, const TreeStep *step, int level) {
    Rect inside = draw_panel(canvas, box, NULL);
    double line = inside.h / 4;
    TextStyle style = {.size = 28, .bold = true};
    if (level == 0)
        canvas_text(canvas, cut_top(&inside, line), style, "every thread loads");
    else
        canvas_text(canvas, cut_top(&inside, line), style, "step %d: %d add, %d idle", level, step->workers,
                    TREE_WIDTH - step->workers);
    for (int warp = 0; warp < TREE_WIDTH / 32; warp++)
        draw_warp(canvas, centred(cut_top(&inside, line), inside.w, 40), step, warp);
    style = (TextStyle){.size = TEXT_BODY,
                        .ink = step->conflict_ways > 1 ? INK_BAD : INK_MUTED,
                        .bold = step->conflict_ways > 1};
    if (step->conflict_ways > 1)
        canvas_text(canvas, inside, style, "%d-way bank conflict (underlined cells)", step->conflict_ways);
    else
        canvas_text(canvas, inside, style,
                    mode_has(scene_mode(scene), "tree", "in global memory") ? "in global memory: no banks"
                    : mode_has(scene_mode(scene), "tree", "in registers")
                        ? "in registers; grey sums go unused"
                        : "no bank conflict");
}

void reduction_draw_tree(Canvas *canvas, Rect tree_box, Rect step_box, const Scene *scene) {
    Tree tree = tree_of(scene->record);
    int now = MIN((int)(scene->state->phase * TREE_LEVELS), TREE_LEVELS - 1);
    Rect inside =
        draw_panel(canvas, tree_box, "one block of two warps, with the values that this kernel wrote");
    canvas_animates(canvas, tree_box);
    canvas_animates(canvas, step_box);
    draw_levels(canvas, inside, &tree, now);
    TreeStep step = tree_step(&tree, now);
    draw_step(canvas, step_box, scene, &step, now);
}
