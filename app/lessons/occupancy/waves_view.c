// When each block of a few multiprocessors ran, over how many were running on the whole GPU.
#include "app/lessons/occupancy/view.h"

static double waves_of(LaunchShape shape) {
    return (double)shape.blocks / room_for_blocks(shape);
}

static void draw_blocks(Canvas *canvas, Rect box, const Plot *plot, const Record *record, int multiprocessor,
                        double until_ms) {
    const Series *times = record_series(record, figure_block_times);
    int places = launch_shape(record).resident;
    g_autoptr(GArray) busy_until = g_array_new(false, false, sizeof(double));
    g_autofree int *blocks_so_far = g_new0(int, places);
    canvas_fill(canvas, box, 4, INK_RAISED);
    for (int row = 0; row < times->rows; row++) {
        double start = series_at(times, row, BLOCK_START_MS), end = series_at(times, row, BLOCK_END_MS);
        if (series_at(times, row, BLOCK_PLACE) != multiprocessor ||
            !(start >= 0 && start < until_ms && end >= start))
            continue;
        int place = take_free_place(busy_until, start, end) % places;
        Rect bar = row_of(inset(box, 0, 2), place, places, places > 16 ? 0.5 : 1.5);
        bar.x = plot_place(plot, start, 0).x;
        bar.w = fmax(1, plot_place(plot, fmin(end, until_ms), 0).x - bar.x - 2);
        canvas_tint(canvas, bar, 2, INK_KERNEL, blocks_so_far[place]++ % 2 == 0 ? 1 : 0.55);
        if (canvas_is_pointed_at(canvas, bar))
            canvas_hint(canvas, "a block: %s, from %s", format_ms(end - start).text, format_ms(start).text);
    }
}

// It starts when no block is left waiting, so that each one that ends leaves an empty place.
static void draw_tail(Canvas *canvas, const Plot *plot, const Record *record) {
    Rect tail = plot->area;
    double share = fmin(fmax(record_figure(record, figure_last_start_ms) / plot->x.high, 0), 1);
    Rect before = cut_left(&tail, tail.w * share);
    canvas_tint(canvas, tail, 0, INK_FAULT, 0.25);
    canvas_text(canvas, inset(cut_bottom(&before, CAUSE_LINE_HEIGHT), 10, 0),
                (TextStyle){.size = TEXT_BODY, .ink = INK_BAD, .align = ALIGN_RIGHT, .bold = true}, "%s",
                before.w > 140 ? "the tail →" : "");
}

static Plot draw_running(Canvas *canvas, Rect box, const Record *record, double until_ms) {
    LaunchShape shape = launch_shape(record);
    double length_ms = record_figure(record, figure_watched_ms), room = room_for_blocks(shape);
    Curve curves[] = {{"room", INK_BAR, .dashed = true}, {.ink = INK_KERNEL, .bold = true}};
    curve_add(&curves[0], 0, room);
    curve_add(&curves[0], length_ms, room);
    for (int i = 0; i < RUNNING_SAMPLES && (i + 0.5) / RUNNING_SAMPLES * length_ms <= until_ms; i++)
        curve_add(&curves[1], (i + 0.5) / RUNNING_SAMPLES * length_ms,
                  series_at(record_series(record, figure_blocks_running), i, 0));
    return draw_plot(canvas, box, (Axis){SCALE_LINEAR, format_round_ms},
                     (Axis){SCALE_LINEAR, format_count, .title = "blocks running on the whole GPU"}, curves,
                     G_N_ELEMENTS(curves));
}

Steps waves_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){8, 7};
}

void waves_draw(Canvas *canvas, Rect area, const Scene *scene) {
    const Record *record = scene->record;
    if (!open_measured_panel(canvas, &area, scene) || draw_why_no_launch(canvas, area, record))
        return;
    bool has_times = record_series(record, figure_block_times)->rows > 0;
    double until_ms =
        record_figure(record, figure_watched_ms) * (scene_step(scene) + 1) / waves_steps(scene).count;
    draw_cause_heading(canvas, &area, scene, "one watched run",
                       has_times ? "Each bar is a block" : "There are too many blocks to draw each");
    Plot plot = draw_running(canvas, cut_bottom(&area, area.h * (has_times ? 0.42 : 1)), record, until_ms);
    if (!(plot.area.w > 0))
        return;
    if (waves_of(launch_shape(record)) > 1)
        draw_tail(canvas, &plot, record);
    for (int i = 0; has_times && i < FOLLOWED_MULTIPROCESSORS; i++) {
        Rect row = row_of(inset(area, 0, 4), i, FOLLOWED_MULTIPROCESSORS, GAP);
        draw_blocks(canvas, (Rect){plot.area.x, row.y, plot.area.w, row.h}, &plot, record, i, until_ms);
        cut_left(&row, plot.area.x + plot.area.w - row.x + 12);
        canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED}, "SM %d", i);
    }
}

// The mean share of the GPU's places that are taken, from the last block's start on.
static double fullness_in_tail(const Record *record) {
    LaunchShape shape = launch_shape(record);
    double share_before =
               record_figure(record, figure_last_start_ms) / record_figure(record, figure_watched_ms),
           running = 0;
    int first = (int)fmin(fmax(share_before * RUNNING_SAMPLES, 0), RUNNING_SAMPLES - 1);
    for (int i = first; i < RUNNING_SAMPLES; i++)
        running += series_at(record_series(record, figure_blocks_running), i, 0);
    return running / (RUNNING_SAMPLES - first) / room_for_blocks(shape);
}

void waves_title(const Scene *scene, char title[TITLE_SIZE]) {
    LaunchShape shape = launch_shape(scene->record);
    if (shape.blocks == 0)
        g_strlcpy(title, "When does each block run?", TITLE_SIZE);
    else if (waves_of(shape) <= 1)
        g_snprintf(title, TITLE_SIZE, "The GPU has room for %s, and the grid has only %s",
                   count_of(room_for_blocks(shape), "block").text, format_count(shape.blocks).text);
    else
        g_snprintf(title, TITLE_SIZE, "The blocks run in %s waves, and in the tail the GPU is %s full",
                   format_number(waves_of(shape)).text, format_percent(fullness_in_tail(scene->record)).text);
}

void waves_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              "A wave is as many blocks as fit at once. In the tail no block is left waiting, so a place "
              "that comes free stays empty.",
              SENTENCE_SIZE);
}
