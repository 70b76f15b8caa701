// The tree of a small block, level by level, with the values that the kernel wrote.
#include "app/lessons/reduction/view.h"

enum { CORNER_WIDTH = 8, CORNER_LEVELS = 4, TWO_DIGITS_WIDE = 30, LARGEST_CELL = 44 };

// The first cells and levels of a tree, in an area.
typedef struct {
    Tree tree;
    int width, levels;
    Rect area;
} TreePicture;

static Rect cell_box(const TreePicture *picture, int level, int cell) {
    Rect row = picture->area;
    row.h = fmin(LARGEST_CELL, 0.6 * row.h / picture->levels);
    row.y += level * (picture->area.h - row.h) / (picture->levels - 1);
    Rect column = column_of(row, cell, picture->width, 2);
    return centred(column, fmin(column.w, LARGEST_CELL), column.h);
}

// A sum of two digits may be wider than its cell, and then pushes its neighbours along.
static Rect sum_box(const TreePicture *picture, int level, int cell) {
    const TreeCell *cells = picture->tree.cells[level];
    Rect box = {0};
    for (int i = 0; i <= cell; i++) {
        if (i < cell && !cells[i].needed)
            continue;
        double filled_to = box.x + box.w + 2;
        box = cell_box(picture, level, i);
        box.x = fmax(box.x, filled_to);
        box.w = cells[i].value > 9 ? fmax(box.w, TWO_DIGITS_WIDE) : box.w;
    }
    return box;
}

static void draw_edges(Canvas *canvas, const TreePicture *picture, int level, int cell, Ink ink) {
    int source = picture->tree.cells[level][cell].source;
    Rect sum = sum_box(picture, level, cell);
    draw_warp_link(canvas, sum, sum_box(picture, level - 1, cell), ink);
    if (source < picture->width)
        draw_warp_link(canvas, sum, sum_box(picture, level - 1, source), ink);
}

static void draw_sum(Canvas *canvas, Rect box, TreeCell sum, Ink ink) {
    canvas_fill(canvas, box, 4, ink);
    TextStyle style = {.ink = ink == INK_ACCENT ? INK_BACKGROUND
                              : ink == INK_BAR  ? INK_TEXT
                                                : INK_ON_CHART,
                       .align = ALIGN_CENTRE,
                       .mono = true,
                       .bold = true};
    if (box.w >= 13)
        canvas_text(canvas, inset(box, -2, 0), style, "%d", sum.value);
    if (canvas_is_pointed_at(canvas, box))
        canvas_hint(canvas, "thread %d wrote %d here", sum.thread, sum.value);
}

static void draw_levels(Canvas *canvas, const TreePicture *picture, int now) {
    for (int level = 0; level < picture->levels; level++) {
        const TreeCell *cells = picture->tree.cells[level];
        Ink ink = level > now ? INK_BAR : level == now ? INK_ACCENT : INK_KERNEL;
        for (int cell = 0; cell < picture->width; cell++) {
            if (!cells[cell].needed)
                continue;
            if (level > 0)
                draw_edges(canvas, picture, level, cell, ink);
            draw_sum(canvas, sum_box(picture, level, cell), cells[cell], ink);
        }
    }
}

void sum_draw_tree_corner(Canvas *canvas, Rect box, const Record *record, int step) {
    sum_draw_caption(canvas, &box, (Side){record}, INK_GOOD, "a tree adds in pairs: its first %d numbers",
                     CORNER_WIDTH);
    draw_levels(canvas, &(TreePicture){tree_of(record), CORNER_WIDTH, CORNER_LEVELS, box}, step + 1);
}

static bool has_tree(const Scene *scene) {
    return record_series(scene->record, figure_tree)->rows > 0;
}

Steps sum_tree_steps(const Scene *scene) {
    return has_tree(scene) ? (Steps){TREE_LEVELS - 1, TREE_LEVELS - 2} : (Steps){0};
}

void sum_draw_tree(Canvas *canvas, Rect box, const Scene *scene) {
    sum_draw_heading(canvas, &box, scene, "a small block of 64 threads adds up zeros and ones", "simulated");
    draw_levels(canvas, &(TreePicture){tree_of(scene->record), TREE_WIDTH, TREE_LEVELS, inset(box, 0, 8)},
                scene_step(scene) + 1);
}

void sum_draw_tree_panel(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect box = draw_panel(canvas, area, NULL);
    if (has_tree(scene))
        sum_draw_tree(canvas, box, scene);
    else
        draw_notice(canvas, box, INK_MUTED, "The rungs from global to tuned have a tree to show", NAN);
}

void sum_tree_title(const Scene *scene, char title[TITLE_SIZE]) {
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

void sum_tree_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    if (has_tree(scene))
        g_strlcpy(
            sentence,
            "The additions of one step do not depend on each other, so threads can do them all at once.",
            SENTENCE_SIZE);
}
