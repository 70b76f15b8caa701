// A trip's five costs at each size, stacked in time and in shares.
#include "app/lessons/offload/offload.h"
#include "app/screen/scene.h"

static const Ink inks[COSTS] = {INK_TEXT, INK_BAR, INK_TO_GPU, INK_KERNEL, INK_TO_CPU, INK_MUTED};
static const char *const names[COSTS] = {"", "malloc", "upload", "kernel", "download", "free"};

static double cost_at(const Series *sweep, int row, int cost) {
    return series_at(sweep, row, FIRST_COST_COLUMN + cost);
}

// Medians do not add up to the median of the whole, so a stack is as long as its own parts.
static double total_at(const Series *sweep, int row) {
    double total = 0;
    for (int cost = COST_MALLOC; cost < COSTS; cost++)
        total += cost_at(sweep, row, cost);
    return total;
}

static void draw_stack(Canvas *canvas, Rect track, const Series *sweep, int row, double full_ms) {
    double width = track.w;
    for (int cost = COST_MALLOC; cost < COSTS; cost++) {
        double ms = cost_at(sweep, row, cost);
        Rect part = cut_left(&track, width * ms / full_ms);
        canvas_fill(canvas, part, 0, inks[cost]);
        if (canvas_is_pointed_at(canvas, part))
            canvas_hint(canvas, "%s: %s, %s", names[cost], format_ms(ms).text,
                        format_percent(ms / total_at(sweep, row)).text);
    }
}

void offload_draw_costs(Canvas *canvas, Rect box, const Record *record, const char *heading) {
    const Series *sweep = record_series(record, figure_sweep);
    Rect inside = draw_panel(canvas, box, heading), legend = cut_bottom(&inside, LINE_HEIGHT);
    for (int cost = COSTS - 1; cost >= COST_MALLOC; cost--)
        draw_legend_key(canvas, &legend, inks[cost], names[cost]);
    Rect sizes = cut_left(&inside, 86), totals = cut_left(&inside, 104);
    Rect in_time = column_of(inset(inside, 6, 0), 0, 2, GAP),
         in_shares = column_of(inset(inside, 6, 0), 1, 2, GAP);
    TextStyle muted = {.ink = INK_MUTED}, right = {.align = ALIGN_RIGHT};
    canvas_text(canvas, cut_top(&sizes, LINE_HEIGHT), muted, "n");
    cut_top(&totals, LINE_HEIGHT);
    canvas_text(canvas, cut_top(&in_time, LINE_HEIGHT), muted, "in time");
    canvas_text(canvas, cut_top(&in_shares, LINE_HEIGHT), muted, "in shares");

    int rows = MIN(sweep->rows, OFFLOAD_POINTS);
    double height = sizes.h / OFFLOAD_POINTS, longest = 0;
    for (int row = 0; row < rows; row++)
        longest = fmax(longest, total_at(sweep, row));
    for (int row = 0; row < rows; row++) {
        canvas_text(canvas, cut_top(&sizes, height), (TextStyle){0}, "%s",
                    format_binary(series_at(sweep, row, 0)).text);
        canvas_text(canvas, inset(cut_top(&totals, height), 4, 0), right, "%s",
                    format_ms(cost_at(sweep, row, COST_WHOLE)).text);
        draw_stack(canvas, inset(cut_top(&in_time, height), 0, height / 6), sweep, row, longest);
        draw_stack(canvas, inset(cut_top(&in_shares, height), 0, height / 6), sweep, row,
                   total_at(sweep, row));
    }
}
