// OpenACC: the plain loops on the left, and what the compiler makes of each line on the right.
#include "app/lessons/matmul/pictures.h"

enum { COPY_IN, SHARE_OUT, SUM, COPY_OUT, STEPS };
enum { SIDE = 8, MY_ROW = 2, MY_COLUMN = 5 };

static const struct {
    const char *text;
    unsigned steps; // a bit for each in which it is at work
} lines[] = {
    {"#pragma acc data copyin(a, b)", 1 << COPY_IN}, {"                 copyout(c)", 1 << COPY_OUT},
    {"#pragma acc parallel loop", 1 << SHARE_OUT},   {"for each row i", 1 << SHARE_OUT},
    {"  for each column j", 1 << SHARE_OUT},         {"    for each k", 1 << SUM},
    {"      sum += a[i][k] * b[k][j]", 1 << SUM},    {"    c[i][j] = sum", 1 << SUM},
};

static const struct {
    const char *caption, *arrow;
    Ink ink;
} steps[STEPS] = {
    [COPY_IN] = {"The first directive copies A and B to the GPU", "copy", INK_TO_GPU},
    [SHARE_OUT] = {"The second directive shares the entries of C among GPU threads", "launch", INK_KERNEL},
    [SUM] = {"Each thread runs the inner loop for its own entry", "launch", INK_KERNEL},
    [COPY_OUT] = {"At the end, the first directive copies C back", "copy", INK_TO_CPU},
};

static void draw_loops(Canvas *canvas, Rect box, int step) {
    const int count = G_N_ELEMENTS(lines);
    canvas_text(canvas, cut_top(&box, LABEL_HEIGHT), label_style(INK_MUTED), "what you write, in short");
    box = centred(box, box.w, fmin(box.h, 58 * count));
    for (int i = 0; i < count; i++) {
        Rect row = row_of(box, i, count, 0);
        bool at_work = lines[i].steps & 1u << step;
        if (at_work) {
            canvas_fill(canvas, row, 0, INK_RAISED);
            canvas_fill(canvas, (Rect){row.x, row.y, 5, row.h}, 0, INK_ACCENT);
        }
        TextStyle style = {
            .size = box.w > 540 ? 28 : TEXT_SMALL, .ink = at_work ? INK_TEXT : INK_MUTED, .mono = true};
        canvas_text(canvas, inset(row, GAP, 0), style, "%s", lines[i].text);
    }
}

static void draw_input(Canvas *canvas, Rect room, const char *name, Ink ink, Entries mine, int step) {
    canvas_text(canvas, cut_left(&room, 34), name_style(ink), "%s", name);
    DrawnMatrix matrix = matrix_in(room, SIDE, SIDE);
    draw_all_entries(canvas, matrix, ink, step == COPY_IN ? LIT : FAINT);
    if (step == SUM)
        draw_entries(canvas, matrix, mine, ink, LIT);
}

static void draw_threads(Canvas *canvas, Rect room, int step) {
    Rect key = cut_bottom(&room, LABEL_HEIGHT);
    canvas_text(canvas, cut_top(&room, LABEL_HEIGHT), name_style(INK_KERNEL), "C");
    DrawnMatrix c = matrix_in(room, SIDE, SIDE);
    draw_all_entries(canvas, c, step == COPY_IN ? INK_RAISED : INK_KERNEL,
                     step == COPY_IN || step == COPY_OUT ? LIT : FAINT);
    if (step != SHARE_OUT && step != SUM)
        return;
    for (int i = 0; i < SIDE * SIDE; i++) {
        Rect entry = entries_box(c, (Entries){i / SIDE, i % SIDE, 1, 1});
        bool me = step == SUM && i == MY_ROW * SIDE + MY_COLUMN;
        canvas_dot(canvas, centre_of(entry), entry.w * (me ? 0.42 : 0.22), me ? INK_ACCENT : INK_KERNEL);
    }
    canvas_text(canvas, key, label_style(INK_TEXT), "a dot is a thread");
}

static void draw(Canvas *canvas, Rect box, const Scene *scene) {
    int step = scene_step(scene);
    draw_step_row(canvas, &box, scene, "schematic", "%s", steps[step].caption);
    double width = box.w;
    draw_loops(canvas, cut_left(&box, 0.4 * width), step);
    draw_labelled_arrow(canvas, cut_left(&box, 0.1 * width), step != COPY_OUT, steps[step].ink,
                        steps[step].arrow);
    canvas_text(canvas, cut_top(&box, LABEL_HEIGHT), label_style(INK_GOOD), "what happens on the GPU");
    canvas_outline(canvas, box, RADIUS, 2, INK_KERNEL);
    box = inset(box, GAP, 10);
    Rect inputs = cut_left(&box, 0.36 * box.w);
    cut_left(&box, GAP);
    draw_input(canvas, row_of(inputs, 0, 2, GAP), "A", INK_OF_A, (Entries){MY_ROW, 0, 1, SIDE}, step);
    draw_input(canvas, row_of(inputs, 1, 2, GAP), "B", INK_OF_B, (Entries){0, MY_COLUMN, SIDE, 1}, step);
    draw_threads(canvas, box, step);
}

static Steps count_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){STEPS, SHARE_OUT};
}

static void finding(const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title,
              record_figure(scene->record, figure_on_gpu) == 0
                  ? "OpenACC found no GPU, and ran the loops on one core"
                  : "Two OpenACC directives move the plain loops to the GPU",
              TITLE_SIZE);
}

static Tile with_copies_tile(const Scene *scene) {
    Tile tile = {.label = "with its copies", .ink = INK_ACCENT};
    TILE_PRINT(tile.value, "%s", format_ms(record_figure(scene->record, figure_median_ms)).text);
    int rival = lesson_rival(scene->lesson, scene->mode);
    const Record *other = scene_peer(scene, rival);
    if (record_figure(other, figure_n_used) == record_figure(scene->record, figure_n_used))
        TILE_PRINT(tile.note, "against %s for %s", format_ms(record_figure(other, figure_median_ms)).text,
                   scene->lesson->modes[rival].label);
    return tile;
}

static const char *remark(const Scene *scene, double gain) {
    const Record *rival = scene_rival_record(scene);
    double whole = record_figure(scene->record, figure_end_to_end_gflop_per_s) /
                   record_figure(rival, figure_end_to_end_gflop_per_s);
    if (gain > 1 && gain_beyond_noise(whole, scene->record, rival) <= 1)
        return "but the copies eat all of that";
    return isnan(gain) ? NULL : "not counting the copies";
}

const RungPicture directives_picture = {"directives", draw, count_steps, finding, with_copies_tile, remark};
