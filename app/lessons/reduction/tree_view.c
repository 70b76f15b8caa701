// The tree of a small block, level by level, with the values that the kernel wrote.
#include "app/lessons/reduction/view.h"

static Rect cell_box(Rect area, int level, int cell) {
    double pitch = area.h / (TREE_LEVELS - 0.6);
    return column_of((Rect){area.x, area.y + level * pitch, area.w, pitch * 0.4}, cell, TREE_WIDTH, 2);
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
        canvas_set_opacity(canvas, level > now ? 0.45 : 1);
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

static bool has_tree(const Scene *scene) {
    return record_series(scene->record, figure_tree)->rows > 0;
}

Steps tree_steps(const Scene *scene) {
    return has_tree(scene) ? (Steps){TREE_LEVELS - 1, TREE_LEVELS - 2} : (Steps){0};
}

void draw_tree(Canvas *canvas, Rect box, const Scene *scene) {
    Tree tree = tree_of(scene->record);
    draw_heading(canvas, &box, scene, "a small block of 64 threads adds up zeros and ones", "CPU runner");
    draw_levels(canvas, inset(box, 0, 8), &tree, scene_step(scene) + 1);
}

void draw_tree_panel(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect box = draw_panel(canvas, area, NULL);
    if (has_tree(scene))
        draw_tree(canvas, box, scene);
    else
        draw_notice(canvas, box, INK_MUTED, "The rungs from global to tuned have a tree to show", NAN);
}

void tree_title(const Scene *scene, char title[TITLE_SIZE]) {
    if (has_tree(scene))
        g_snprintf(title, TITLE_SIZE, "A tree adds %d numbers in %d steps, not %d", TREE_WIDTH,
                   TREE_LEVELS - 1, TREE_WIDTH - 1);
    else
        g_strlcpy(title,
                  mode_has(scene_mode(scene), "adds", "one by one")
                      ? "This rung has no tree: it adds one number at a time"
                      : "This rung's tree cannot be watched",
                  TITLE_SIZE);
}

void tree_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    if (has_tree(scene))
        g_strlcpy(
            sentence,
            "The additions of one step do not depend on each other, so threads can do them all at once.",
            SENTENCE_SIZE);
}
