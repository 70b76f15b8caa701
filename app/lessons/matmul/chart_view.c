// Every mode on one logarithmic axis: a dot for the multiplying alone, a ring for end to end, and its error.
#include "app/lessons/matmul/matmul.h"
#include "app/screen/scene.h"

typedef struct {
    Rect track;
    double low, high; // powers of ten
} Ruler;

static Ruler ruler_of(Rect track, const Scene *scene) {
    Ruler ruler = {track, INFINITY, -INFINITY};
    for (int mode = 0; mode < scene->lesson->mode_count; mode++) {
        ruler.low =
            fmin(ruler.low, floor(log10(record_figure(scene->rungs[mode], figure_end_to_end_gflop_per_s))));
        ruler.high = fmax(ruler.high, ceil(log10(record_figure(scene->rungs[mode], figure_gflop_per_s))));
    }
    ruler.low = fmax(fmin(ruler.low, 8), -9);
    ruler.high = fmin(fmax(ruler.high, ruler.low + 1), 9);
    return ruler;
}

static double place_of(const Ruler *ruler, double rate) {
    return ruler->track.x + ruler->track.w * (log10(rate) - ruler->low) / (ruler->high - ruler->low);
}

static void draw_ruler(Canvas *canvas, const Ruler *ruler, Rect labels) {
    int decades = (int)(ruler->high - ruler->low), every = (int)ceil(decades * 68 / ruler->track.w);
    for (int i = 0; i <= decades; i++) {
        double rate = pow(10, ruler->low + i), x = place_of(ruler, rate);
        canvas_line(canvas, (Point){x, ruler->track.y}, (Point){x, labels.y}, 1.5, INK_GRID);
        if (i % MAX(every, 1) == 0)
            canvas_text(canvas, (Rect){x - 60, labels.y, 120, labels.h},
                        (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE}, "%g%s",
                        rate >= 1000 ? rate / 1000 : rate, rate >= 1000 ? "k" : "");
    }
}

static void draw_ring(Canvas *canvas, Point centre, Ink ink) {
    canvas_dot(canvas, centre, 9, ink);
    canvas_dot(canvas, centre, 6, INK_PANEL);
}

static void draw_row(Canvas *canvas, Rect row, const Ruler *ruler, const Scene *scene, int mode) {
    const Record *record = scene->rungs[mode];
    bool chosen = mode == scene->mode;
    double alone = record_figure(record, figure_gflop_per_s),
           whole = record_figure(record, figure_end_to_end_gflop_per_s);
    Ink ink = chosen ? INK_ACCENT : record_figure(record, figure_on_gpu) == 1 ? INK_KERNEL : INK_CPU_WORK;
    TextStyle style = {.ink = chosen ? INK_ACCENT : INK_MUTED, .bold = chosen};
    canvas_text(canvas, row, style, "%s", scene->lesson->modes[mode].label);
    style.align = ALIGN_RIGHT;
    canvas_text(canvas, row, style, "%s",
                format_scientific(record_figure(record, figure_relative_error)).text);
    Point from = {place_of(ruler, whole), row.y + row.h / 2}, to = {place_of(ruler, alone), from.y};
    canvas_line(canvas, from, to, 3, ink);
    draw_ring(canvas, from, ink);
    canvas_dot(canvas, to, 6.5, ink);
    if (record && canvas_is_pointed_at(canvas, row))
        canvas_hint(canvas, "%s and %s GFLOP/s at n = %s, on %s", format_number(alone).text,
                    format_number(whole).text, format_count(record_figure(record, figure_n_used)).text,
                    record_text(record, figure_ran_on));
}

void matmul_draw_chart(Canvas *canvas, Rect box, const Scene *scene) {
    Rect inside = draw_panel(canvas, box, NULL), heading = cut_top(&inside, LINE_HEIGHT + 4),
         labels = cut_bottom(&inside, LINE_HEIGHT);
    TextStyle muted = {.ink = INK_MUTED};
    canvas_text(canvas, heading, (TextStyle){.ink = INK_MUTED, .align = ALIGN_RIGHT}, "error");
    canvas_text(canvas, labels, muted, "GFLOP/s");
    Rect key = cut_left(&heading, 26);
    draw_ring(canvas, (Point){key.x + 9, key.y + key.h / 2}, INK_MUTED);
    cut_left(&heading, canvas_text(canvas, heading, muted, "end to end") + 22);
    key = cut_left(&heading, 22);
    canvas_dot(canvas, (Point){key.x + 7, key.y + key.h / 2}, 6.5, INK_MUTED);
    canvas_text(canvas, heading, muted, "multiplying");

    Ruler ruler = ruler_of((Rect){inside.x + 168, inside.y, inside.w - 168 - 72, inside.h}, scene);
    draw_ruler(canvas, &ruler, labels);
    double height = inside.h / scene->lesson->mode_count;
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        draw_row(canvas, cut_top(&inside, height), &ruler, scene, mode);
}
