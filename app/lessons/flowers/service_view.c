// The service at work: latency over time, its histogram, the queue, the wall of results, and one request.
#include "app/lessons/flowers/views.h"
#include "app/screen/spans.h"

enum { HISTOGRAM_BINS = 28 };

static ShortText format_ago(double seconds) {
    ShortText figure;
    g_snprintf(figure.text, sizeof figure.text, seconds == 0 ? "now" : "%g s", seconds);
    return figure;
}

static void mark_changes(Canvas *canvas, const Plot *plot, const Series *history, const Scene *scene) {
    enum { LINES = 3 };
    int changes = 0;
    double free_from[LINES] = {0}, right = plot->area.x + plot->area.w;
    for (int row = 1; plot->area.w > 0 && row < history->rows; row++) {
        int mode = series_index(history, row, HISTORY_MODE, scene->lesson->mode_count);
        double x = plot_place(plot, series_at(history, row, HISTORY_SECONDS), plot->y.low).x;
        if (mode == series_index(history, row - 1, HISTORY_MODE, scene->lesson->mode_count))
            continue;
        canvas_line(canvas, (Point){x, plot->area.y}, (Point){x, plot->area.y + plot->area.h}, 2, INK_BAR);
        const char *name = scene->lesson->modes[mode].name;
        double width = canvas_text_width(canvas, (TextStyle){0}, name), left = fmin(x + 6, right - width);
        int line = changes++ % LINES;
        if (left >= free_from[line])
            free_from[line] = left +
                              canvas_text(canvas, (Rect){left, plot->area.y + 26 * line, width, 26},
                                          (TextStyle){0}, "%s", name) +
                              8;
    }
}

static void draw_history(Canvas *canvas, Rect box, const Record *live, const Scene *scene) {
    const Series *history = record_series(live, figure_history);
    double deadline = scene->settings.value[FLOWERS_DEADLINE], span = HISTORY_BINS * HISTORY_BIN_MS / 1e3;
    Curve curves[] = {
        {"worst", INK_BAR}, {"mean", INK_ACCENT, .bold = true}, {"deadline", INK_BAD, .dashed = true}};
    for (int row = 0; row < history->rows; row++)
        for (int i = 0; i < 2; i++)
            curve_add(&curves[i], series_at(history, row, HISTORY_SECONDS),
                      series_at(history, row, i ? HISTORY_MEAN_MS : HISTORY_WORST_MS));
    curve_add(&curves[2], -span, deadline);
    curve_add(&curves[2], 0, deadline);
    Rect inside = draw_panel(canvas, box, "latency over time: how long an answer takes");
    Rect queue = cut_bottom(&inside, 40);
    Plot plot = draw_plot(canvas, inside, (Axis){SCALE_LINEAR, format_ago, -span},
                          (Axis){SCALE_DECADES, format_round_ms, 0, 3 * deadline}, curves, 3);
    mark_changes(canvas, &plot, history, scene);

    double deepest = 0;
    for (int row = 0; row < history->rows; row++)
        deepest = fmax(deepest, series_at(history, row, HISTORY_WAITING));
    canvas_text(canvas, queue, (TextStyle){.ink = INK_MUTED}, "queue");
    canvas_text(canvas, queue, (TextStyle){.ink = INK_MUTED, .align = ALIGN_RIGHT}, "up to %g", deepest);
    canvas_fill(canvas, (Rect){plot.area.x, queue.y + queue.h, plot.area.w, 1.5}, 0, INK_GRID);
    for (int row = 0; row < history->rows; row++) {
        double width = plot.area.w / HISTORY_BINS,
               height = (queue.h - 4) * series_at(history, row, HISTORY_WAITING) / fmax(deepest, 4);
        double x = plot_place(&plot, series_at(history, row, HISTORY_SECONDS), plot.y.low).x;
        canvas_fill(canvas, (Rect){x - width, queue.y + queue.h - height, width, height}, 0, INK_MUTED);
    }
}

// A bench has no history, only the times of its requests.
static void draw_latencies(Canvas *canvas, Rect box, const Scene *scene) {
    const Series *latencies = record_series(scene->record, figure_latencies);
    double deadline = scene->settings.value[FLOWERS_DEADLINE];
    Curve curves[] = {{"answer", INK_ACCENT, .bold = true}, {"deadline", INK_BAD, .dashed = true}};
    for (int row = 0; row < latencies->rows; row++)
        curve_add(&curves[0], row + 1, series_at(latencies, row, 0));
    curve_add(&curves[1], 1, deadline);
    curve_add(&curves[1], curves[0].count, deadline);
    draw_plot(canvas, draw_panel(canvas, box, "latency, request by request"),
              (Axis){SCALE_LINEAR, format_count}, (Axis){SCALE_DECADES, format_round_ms, 0, 3 * deadline},
              curves, 2);
}

static void draw_histogram(Canvas *canvas, Rect box, const Scene *scene) {
    const Series *latencies = record_series(scene->record, figure_latencies);
    Rect inside = draw_panel(canvas, box, "how often each time occurs"),
         labels = cut_bottom(&inside, LINE_HEIGHT);
    double low = INFINITY, high = 0, counts[HISTOGRAM_BINS] = {0}, most = 0;
    for (int i = 0; i < latencies->rows; i++) {
        low = fmin(low, series_at(latencies, i, 0) / 1.05);
        high = fmax(high, series_at(latencies, i, 0) * 1.05);
    }
    for (int i = 0; i < latencies->rows; i++) {
        double along = log(series_at(latencies, i, 0) / low) / log(high / low);
        most = fmax(most, ++counts[(int)fmin(fmax(along * HISTOGRAM_BINS, 0), HISTOGRAM_BINS - 1)]);
    }
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        Rect column = column_of(inside, bin, HISTOGRAM_BINS, 2);
        double ms = low * pow(high / low, (bin + 0.5) / HISTOGRAM_BINS);
        if (canvas_is_pointed_at(canvas, column))
            canvas_hint(canvas, "%g of %d near %s", counts[bin], latencies->rows, format_ms(ms).text);
        canvas_fill(canvas, cut_bottom(&column, column.h * counts[bin] / most), 0,
                    ms > scene->settings.value[FLOWERS_DEADLINE] ? INK_BAD : INK_MUTED);
    }
    canvas_text(canvas, labels, (TextStyle){.ink = INK_MUTED}, "%s", format_ms(low).text);
    canvas_text(canvas, labels, (TextStyle){.ink = INK_MUTED, .align = ALIGN_RIGHT}, "%s",
                format_ms(high).text);
}

// Right answers are small dots, so that anything else stands out by its size as well as its colour.
static void draw_wall(Canvas *canvas, Rect box, const Record *live, int columns, int rows) {
    const Series *wall = record_series(live, figure_wall);
    for (int i = 0; i < columns * rows; i++) {
        int result = wall->rows - columns * rows + i;
        Outcome outcome = (Outcome)series_index(wall, result, 0, OUTCOMES);
        Rect cell = column_of((Rect){box.x, box.y + i / columns * box.h / rows, box.w, box.h / rows - 2},
                              i % columns, columns, 2);
        if (result >= 0 && outcome != OUTCOME_RIGHT)
            canvas_fill(canvas, cell, outcome == OUTCOME_LATE ? 0 : cell.h,
                        outcome == OUTCOME_UNKNOWN ? INK_WARNING : INK_BAD);
        else
            canvas_fill(canvas, centred(cell, 6, 6), 0, result < 0 ? INK_RAISED : INK_GOOD);
    }
}

static void draw_figures(Canvas *canvas, Rect *area, const Scene *scene) {
    const Record *record = scene->record;
    Tile tiles[] = {
        {.label = "median time to an answer"}, {.label = "answers a second"}, flowers_right_tile(scene)};
    TILE_PRINT(tiles[0].value, "%s", format_ms(record_figure(record, figure_latency_ms)).text);
    TILE_PRINT(tiles[0].note, "99 in 100 are under %s", format_ms(record_figure(record, figure_p99_ms)).text);

    double share = record_figure(record, figure_limit_share);
    TILE_PRINT(tiles[1].value, "%s", format_number(record_figure(record, figure_per_s)).text);
    if (flowers_is_of_service(record) && record->settings.value[FLOWERS_RATE] > 0)
        TILE_PRINT(tiles[1].note, "of %s asked for", format_count(record->settings.value[FLOWERS_RATE]).text);
    else
        TILE_PRINT(tiles[1].note, isnan(share) ? "flat out" : "%s of the link's limit",
                   format_percent(share).text);

    if (flowers_late_share(scene) > 0)
        tiles[2] = flowers_late_tile(scene);
    draw_tile_row(canvas, area, scene, tiles, G_N_ELEMENTS(tiles));
}

// Beside a recording this CPU serves the pictures, but its times belong to another machine and stay out.
void flowers_draw_service(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record != NULL) || !scene->record)
        return;
    const Record *served = scene->record->recorded ? scene->record : scene->results->latest;
    draw_figures(canvas, &area, scene);
    Rect below = cut_bottom(&area, fmax(area.h * 0.34, 160));
    cut_bottom(&area, GAP);
    draw_run(canvas, draw_panel(canvas, below, NULL), scene);
    Rect side = cut_right(&area, fmax(340, area.w * 0.3));
    cut_right(&area, GAP);
    if (!flowers_is_of_service(served)) {
        draw_latencies(canvas, area, scene);
        draw_histogram(canvas, side, scene);
        return;
    }
    draw_history(canvas, area, served, scene);
    draw_histogram(canvas, cut_top(&side, side.h * 0.5), scene);
    cut_top(&side, GAP);
    draw_wall(canvas, draw_panel(canvas, side, "results: a square is late"), served, 30, WALL_RESULTS / 30);
}
