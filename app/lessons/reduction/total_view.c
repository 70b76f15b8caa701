// The loop's total on its way through the array, against the true sum; and for floats, one addition up close.
#include "app/lessons/reduction/view.h"

static const float EXAMPLE_INPUT = 0.7F;

enum { LINE_SPAN = 2, MOST_TICKS = 32 };

Steps sum_total_steps(const Scene *scene) {
    int rows = MIN(record_series(scene->record, figure_running_total)->rows, TOTAL_ROWS);
    return (Steps){rows, MAX(0, rows - 1)};
}

// A sum of ints wanders about zero.
static ShortText format_sum(double sum) {
    ShortText text;
    g_snprintf(text.text, sizeof text.text, "%s%s", sum < 0 ? "−" : "", format_brief(fabs(sum)).text);
    return text;
}

static Plot draw_curves(Canvas *canvas, Rect box, const Series *totals, int last_row) {
    Curve curves[] = {{"true sum", INK_BAR, .dashed = true}, {"the total", INK_CPU_WORK, .bold = true}};
    curve_add(&curves[0], 0, 0);
    curve_add(&curves[1], 0, 0);
    for (int row = 0; row < MIN(totals->rows, TOTAL_ROWS); row++) {
        curve_add(&curves[0], series_at(totals, row, TOTAL_COUNT), series_at(totals, row, TOTAL_TRUE));
        if (row <= last_row)
            curve_add(&curves[1], series_at(totals, row, TOTAL_COUNT), series_at(totals, row, TOTAL_OF_LOOP));
    }
    return draw_plot(canvas, box, (Axis){SCALE_LINEAR, format_brief, .title = "numbers added"},
                     (Axis){SCALE_LINEAR, format_sum, .title = "sum so far"}, curves, G_N_ELEMENTS(curves));
}

static void mark_what_is_lost(Canvas *canvas, const Plot *plot, const Series *totals, int row) {
    double count = series_at(totals, row, TOTAL_COUNT), truth = series_at(totals, row, TOTAL_TRUE),
           total = series_at(totals, row, TOTAL_OF_LOOP);
    if (!isfinite(count + truth + total) || plot->area.w == 0)
        return;
    Point at = plot_place(plot, count, total), above = plot_place(plot, count, truth);
    if (rounding_spoils((truth - total) / fabs(truth)))
        canvas_line(canvas, at, above, 6, INK_FAULT);
    if (at.y - above.y > 100)
        canvas_text(canvas, (Rect){at.x - 130, at.y - 56, 116, 40},
                    (TextStyle){.size = CAPTION_SIZE, .ink = INK_BAD, .align = ALIGN_RIGHT, .bold = true},
                    "lost");
    canvas_dot(canvas, at, 7, INK_CPU_WORK);
}

// The floats from the total upwards, and where the true result falls among them.
static void draw_number_line(Canvas *canvas, Rect box, float total, float result, Ink ink) {
    Rect line = inset(centred(box, box.w, 0), 24, 0);
    double gap = nextafterf(total, INFINITY) - total, scale = line.w / LINE_SPAN;
    canvas_line(canvas, (Point){line.x, line.y}, (Point){line.x + line.w, line.y}, 3, INK_BAR);
    for (int tick = 0; gap * MOST_TICKS >= LINE_SPAN && tick * gap <= LINE_SPAN; tick++)
        canvas_dot(canvas, (Point){line.x + tick * gap * scale, line.y}, fmin(11, gap * scale / 3),
                   INK_CPU_WORK);
    if (gap == LINE_SPAN && box.h > 160) {
        Rect labels = {box.x, line.y + 52, box.w, 30};
        canvas_text(canvas, labels, (TextStyle){.ink = INK_CPU_WORK}, "%s", format_count(total).text);
        canvas_text(canvas, labels, (TextStyle){.ink = INK_CPU_WORK, .align = ALIGN_RIGHT}, "%s",
                    format_count(total + gap).text);
    }
    Point wanted = {line.x + EXAMPLE_INPUT * scale, line.y - 30}, start = {line.x, wanted.y};
    canvas_arrow(canvas, start, wanted, 4, INK_TEXT);
    canvas_text(canvas, (Rect){wanted.x + 12, wanted.y - 16, 200, 32}, (TextStyle){.size = TEXT_BODY},
                "+ %.1f", EXAMPLE_INPUT);
    Point from = {wanted.x, line.y + 30}, to = {line.x + fmin(result - total, LINE_SPAN) * scale, from.y};
    if (fabs(to.x - from.x) < 24)
        return;
    canvas_arrow(canvas, from, to, 4, ink);
    canvas_text(canvas, (Rect){fmax(from.x, to.x) + 12, from.y - 16, 200, 32},
                (TextStyle){.size = TEXT_BODY, .ink = ink}, "rounded");
}

static void draw_term(Canvas *canvas, Rect row, const char *sign, double value, Ink ink) {
    TextStyle style = {.size = 40, .ink = ink, .bold = true};
    double hundredths = round(value * 100);
    canvas_text(canvas, cut_left(&row, 36), style, "%s", sign);
    style.align = ALIGN_RIGHT;
    canvas_text(canvas, row, style, "%s.%02.0f", format_count(floor(hundredths / 100)).text,
                fmod(hundredths, 100));
}

static void draw_next_addition(Canvas *canvas, Rect box, float total) {
    float result = total + EXAMPLE_INPUT;
    Ink ink = result == total ? INK_BAD : INK_TEXT;
    canvas_fill(canvas, box, RADIUS, INK_BACKGROUND);
    box = inset(box, PADDING, 10);
    double line = fmin(62, box.h / 8);
    TextStyle muted = {.size = TEXT_BODY, .ink = INK_MUTED};
    canvas_text(canvas, cut_top(&box, line), muted, "one more addition, in float");
    draw_term(canvas, cut_top(&box, line), "", total, INK_TEXT);
    draw_term(canvas, cut_top(&box, line), "+", EXAMPLE_INPUT, INK_TEXT);
    canvas_line(canvas, (Point){box.x, box.y}, (Point){box.x + box.w, box.y}, 2, INK_BAR);
    draw_term(canvas, cut_top(&box, line), "=", result, ink);
    canvas_text(canvas, cut_bottom(&box, line), muted, "the floats here are %.2g apart",
                nextafterf(total, INFINITY) - total);
    draw_number_line(canvas, box, total, result, ink);
}

void sum_draw_total(Canvas *canvas, Rect box, const Scene *scene) {
    const Series *totals = record_series(scene->record, figure_running_total);
    if (totals->rows == 0) {
        draw_notice(canvas, box, INK_MUTED, "Following the total through the array…", NAN);
        return;
    }
    int row = scene_step(scene);
    NumberType type = type_of(scene->record);
    double total = series_at(totals, row, TOTAL_OF_LOOP);
    sum_draw_heading(canvas, &box, scene,
                     type == NUMBER_INT ? "the loop adds random ints of either sign"
                                        : "the loop adds random numbers between 0 and 1",
                     "measured");
    if (type == NUMBER_FLOAT && total >= 0 && total < 1e9) {
        draw_next_addition(canvas, cut_right(&box, 420), (float)total);
        cut_right(&box, GAP);
    }
    Plot plot = draw_curves(canvas, box, totals, row);
    mark_what_is_lost(canvas, &plot, totals, row);
}
