// The MPI ring: what each rank holds, and the parts of B going round.
#include "app/lessons/matmul/pictures.h"

enum { MOST_RANKS = 4, BETWEEN = 64, LOOP_HEIGHT = 46 };

static int ranks_drawn(const Scene *scene) {
    return (int)fmax(1, fmin(scene->settings.value[MATMUL_RANKS], MOST_RANKS));
}

// The rows that other ranks hold are left dark.
static Rect draw_band(Canvas *canvas, Rect room, int band, int bands, Ink ink, double opacity) {
    DrawnMatrix matrix = matrix_in(room, bands, bands);
    Rect held = entries_box(matrix, (Entries){band, 0, 1, bands});
    canvas_fill(canvas, matrix.box, 6, INK_RAISED);
    canvas_tint(canvas, held, 6, ink, opacity);
    return held;
}

static void draw_band_name(Canvas *canvas, Rect band, Ink ink, const char *name) {
    TextStyle style = label_style(ink);
    style.bold = true;
    if (band.h >= TEXT_SMALL)
        canvas_text(canvas, band, style, "%s", name);
}

// B is over C, and A is beside it. Returns where B is.
static Rect draw_rank(Canvas *canvas, Rect card, int rank, int ranks, int step) {
    int owner = (rank + step) % ranks;
    canvas_outline(canvas, card, RADIUS, 2, INK_BAR);
    card = inset(card, 12, 12);
    Rect top = row_of(card, 0, 2, 10), bottom = row_of(card, 1, 2, 10), b_room = column_of(top, 1, 2, 10);
    canvas_text(canvas, column_of(top, 0, 2, 10), name_style(INK_TEXT), "rank %d", rank);
    g_autofree char *part = g_strdup_printf("B, part %d", owner);
    draw_band_name(canvas, draw_band(canvas, b_room, owner, ranks, INK_OF_B, LIT), INK_ON_CHART, part);
    Rect a = draw_band(canvas, column_of(bottom, 0, 2, 10), rank, ranks, INK_OF_A, FAINT);
    canvas_fill(canvas, column_of(a, owner, ranks, 0), 6, INK_OF_A);
    draw_band_name(canvas, column_of(a, owner, ranks, 0), INK_ON_CHART, "A");
    Rect c = draw_band(canvas, column_of(bottom, 1, 2, 10), rank, ranks, INK_CPU_WORK, (step + 1.0) / ranks);
    draw_band_name(canvas, c, step + 1 == ranks ? INK_ON_CHART : INK_TEXT, "C");
    return b_room;
}

// From the first rank, over the others, to the last.
static void draw_way_round(Canvas *canvas, Rect first_b, Rect last_b, double top, Ink ink) {
    double from = centre_of(first_b).x, to = centre_of(last_b).x;
    const Point path[] = {{from, first_b.y - 14}, {from, top}, {to, top}};
    canvas_path(canvas, path, G_N_ELEMENTS(path), 4, ink, false);
    canvas_arrow(canvas, path[2], (Point){to, last_b.y - 16}, 4, ink);
}

static void draw(Canvas *canvas, Rect box, const Scene *scene) {
    int ranks = ranks_drawn(scene), step = scene_step(scene);
    bool passes_on = step < ranks - 1;
    draw_step_row(canvas, &box, scene,
                  ranks < scene->settings.value[MATMUL_RANKS] ? "schematic, with 4 ranks" : "schematic",
                  passes_on ? "Each rank multiplies by its part of B, then passes that on"
                            : "After the last part of B, each rank's rows of C are whole");
    canvas_text(canvas, cut_bottom(&box, LABEL_HEIGHT), (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE},
                "A rank holds only the coloured rows. Its rows of A and C stay where they are");
    double side = fmin(column_of(box, 0, ranks, BETWEEN).w, box.h - LOOP_HEIGHT);
    box = centred(box, fmin(box.w, ranks * side + (ranks - 1) * 3 * BETWEEN), side + LOOP_HEIGHT);
    Rect loop = cut_top(&box, LOOP_HEIGHT), b[MOST_RANKS] = {{0}};
    double gap = ranks > 1 ? (box.w - ranks * side) / (ranks - 1) : 0;
    Ink ink = passes_on ? INK_PEER : INK_BAR;
    for (int rank = 0; rank < ranks; rank++) {
        Rect card = column_of(box, rank, ranks, gap);
        b[rank] = draw_rank(canvas, card, rank, ranks, step);
        if (rank > 0)
            draw_labelled_arrow(canvas, (Rect){card.x - gap, b[rank].y, gap, b[rank].h}, false, ink,
                                gap > 2 * BETWEEN ? "pass B on" : "B");
    }
    if (ranks > 1)
        draw_way_round(canvas, b[0], b[ranks - 1], loop.y + 6, ink);
}

static Steps count_steps(const Scene *scene) {
    return (Steps){ranks_drawn(scene), 0};
}

static void finding(const Scene *scene, char title[TITLE_SIZE]) {
    double ranks = scene->settings.value[MATMUL_RANKS];
    if (ranks == 1)
        g_strlcpy(title, "A ring of one rank has nothing to pass on", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "The parts of B go round a ring of %s ranks, so none holds it all",
                   format_count(ranks).text);
}

static const char *remark(G_GNUC_UNUSED const Scene *scene, double gain) {
    return gain != 1 ? "on one machine: the same cores, in smaller teams" : NULL;
}

const RungPicture ring_picture = {"ring", draw, count_steps, finding, whole_run_tile, .remark = remark};
