// The offload's screen: time against size, with the crossover.
#include "app/lessons/offload/offload.h"
#include "app/screen/tiles.h"

static int plain_c(const Scene *scene) {
    return scene_mode_named(scene, "cpu");
}

// Threads are held against plain C, and so is the GPU; beside plain C itself stands the whole trip.
static int challenger_of(const Scene *scene) {
    return scene->mode == plain_c(scene) ? scene_mode_named(scene, "gpu") : scene->mode;
}

static double crossover_of(const Scene *scene) {
    return offload_crossover(record_series(scene_sweep_record(scene, challenger_of(scene)), figure_sweep),
                             record_series(scene_sweep_record(scene, plain_c(scene)), figure_sweep));
}

void offload_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Record *challenger = scene_sweep_record(scene, challenger_of(scene)),
                 *holder = scene_sweep_record(scene, plain_c(scene));
    const Mode *rung = &scene->lesson->modes[challenger_of(scene)];
    const char *subject = *mode_says(rung, "subject") ? mode_says(rung, "subject") : rung->label;
    double crossover = crossover_of(scene);
    if (isnan(crossover))
        g_strlcpy(title, "Is the GPU worth it?", TITLE_SIZE);
    else if (challenger->recorded != holder->recorded) // the plot marks the crossover, and names the machines
        g_snprintf(title, TITLE_SIZE, "Plain C here takes %s for %s elements",
                   format_ms(record_figure(holder, figure_median_ms)).text,
                   format_count(holder->settings.value[OFFLOAD_N]).text);
    else if (isinf(crossover))
        g_snprintf(title, TITLE_SIZE, "%s does not pay: plain C is faster even at %s elements", subject,
                   format_binary(OFFLOAD_LARGEST).text);
    else if (crossover == 0)
        g_snprintf(title, TITLE_SIZE, "%s beats plain C at every size", subject);
    else
        g_snprintf(title, TITLE_SIZE, "%s beats plain C from about %s elements", subject,
                   format_brief(crossover).text);
}

static void draw_times(Canvas *canvas, Rect box, const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    g_autofree Curve *curves = g_new(Curve, lesson->mode_count);
    g_autofree ShortText *labels = g_new(ShortText, lesson->mode_count);
    int count = 0;
    for (int mode = 0; mode < lesson->mode_count; mode++) {
        const Mode *rung = &lesson->modes[mode];
        if (mode_has(rung, "keeps", "its buffers") &&
            mode != scene->mode) // its curve lies on the whole trip's
            continue;
        Ink ink = rung->gpus == 0 ? INK_CPU_WORK : mode_has(rung, "keeps", "the data") ? INK_KERNEL : INK_BAR;
        curves[count] = sweep_curve(scene, mode, FIRST_COST_COLUMN + COST_WHOLE, &labels[count]);
        curves[count].ink = mode == scene->mode ? INK_ACCENT : ink;
        curves[count++].dashed = mode_has(rung, "adapter", "threads") && mode != scene->mode;
    }
    Plot plot = draw_plot(canvas, draw_panel(canvas, box, "time against n; the CPU uses its cache"),
                          (Axis){SCALE_OCTAVES, format_binary, OFFLOAD_SMALLEST, OFFLOAD_LARGEST},
                          (Axis){SCALE_DECADES, format_round_ms}, curves, count);
    double crossover = crossover_of(scene);
    if (!(crossover > 0 && isfinite(crossover) && plot.area.w > 0))
        return;
    double x = plot_place(&plot, crossover, plot.y.low).x;
    const Point ends[] = {{x, plot.area.y + LINE_HEIGHT}, {x, plot.area.y + plot.area.h}};
    canvas_path(canvas, ends, 2, 2, INK_TEXT, true);
    double left = fmax(plot.area.x, fmin(x - 100, plot.area.x + plot.area.w - 200));
    canvas_text(canvas, (Rect){left, plot.area.y, 200, LINE_HEIGHT},
                (TextStyle){.align = ALIGN_CENTRE, .bold = true}, "crossover: %s",
                format_brief(crossover).text);
}

static Tile kernel_tile(const Scene *scene) {
    const Record *record = scene->record;
    Tile tile = {.label = scene_mode(scene)->gpus > 0 ? "kernel" : "threads"};
    if (scene_mode(scene)->gpus == 0) {
        TILE_PRINT(tile.value, "%s", format_count(record_figure(record, figure_threads)).text);
        return tile;
    }
    TILE_PRINT(tile.value, "%s", format_ms(record_figure(record, figure_kernel_ms)).text);
    TILE_PRINT(
        tile.note, "%s of the time",
        format_percent(record_figure(record, figure_kernel_ms) / record_figure(record, figure_median_ms))
            .text);
    return tile;
}

void offload_draw(Canvas *canvas, Rect area, const Scene *scene) {
    double error = record_figure(scene->record, figure_max_error);
    g_autofree char *note =
        error == 0 ? g_strdup("exact") : g_strdup_printf("error %s", format_scientific(error).text);
    const Tile tiles[] = {time_tile(scene, "end to end"), kernel_tile(scene),
                          rival_tile(scene, lesson_rival(scene->lesson, scene->mode)),
                          check_tile(scene, note)};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    const Record *trip =
        scene_sweep_record(scene, scene_mode(scene)->gpus > 0 ? scene->mode : scene_mode_named(scene, "gpu"));
    g_autofree char *heading =
        trip && trip->recorded && !scene->record->recorded
            ? g_strdup_printf("◆ a trip's costs, recorded on %s", device_in_brief(trip->device).text)
            : g_strdup("what a trip to the GPU costs");
    offload_draw_costs(canvas, cut_left(&area, fmax(620, area.w * 0.45)), trip, heading);
    cut_left(&area, GAP);
    draw_times(canvas, area, scene);
}
