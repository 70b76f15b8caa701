// One block's tree, level by level, and what its threads do at the present step.
#include "app/lessons/reduction/tree.h"
#include "app/screen/scene.h"

static Rect cell_box(Rect area, int level, int cell) {
    double pitch = area.h / (TREE_LEVELS - 0.4);
    return column_of((Rect){area.x, area.y + level * pitch, area.w, pitch * 0.6}, cell, TREE_WIDTH, 2);
}

static void draw_edges(Canvas *canvas, Rect area, const Tree *tree, int level, Ink ink) {
    for (int cell = 0; cell < TREE_WIDTH; cell++) {
        Rect to = cell_box(area, level, cell);
        const int from[] = {cell, tree->cells[level][cell].source};
        for (int i = 0; tree->cells[level][cell].needed && i < 2; i++) {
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
        Ink ink = level == now ? INK_ACCENT : INK_KERNEL;
        double filled_to = 0;
        canvas_set_opacity(canvas, level > now ? 0.3 : 1);
        if (level > 0)
            draw_edges(canvas, area, tree, level, ink);
        for (int cell = 0; cell < TREE_WIDTH; cell++)
            if (!tree->cells[level][cell].needed)
                canvas_fill(canvas, cell_box(area, level, cell), 0, INK_RAISED);
        for (int cell = 0; cell < TREE_WIDTH; cell++)
            if (tree->cells[level][cell].needed)
                draw_sum(canvas, area, tree, level, cell, ink, &filled_to);
    }
    canvas_set_opacity(canvas, 1);
}

void reduction_draw_tree(Canvas *canvas, Rect box, const Scene *scene) {
    Tree tree = tree_of(scene->record);
    int now = MIN((int)(scene->state->phase * TREE_LEVELS), TREE_LEVELS - 1);
    Rect inside = draw_panel(canvas, box, "one block of two warps, with the values that this kernel wrote");
    canvas_animates(canvas, box);
    draw_levels(canvas, inside, &tree, now);
}
