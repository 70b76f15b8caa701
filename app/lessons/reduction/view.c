// The reduction's screen: its title, figures and plots.
#include "app/lessons/reduction/reduction.h"
#include "app/screen/tiles.h"

static void title_of_cpu(const Scene *scene, char title[TITLE_SIZE]) {
    double error = record_figure(scene->record, figure_relative_error);
    ShortText rate = format_number(record_figure(scene->record, figure_gb_per_s));
    if (error >= 0.001)
        g_snprintf(title, TITLE_SIZE, "One accumulator adds %s GB/s, and drifts %s from the true sum",
                   rate.text, format_percent(error).text);
    else
        g_snprintf(title, TITLE_SIZE, "A C loop on one core adds %s GB/s", rate.text);
}

static bool is_library(const Scene *scene) {
    return mode_has(scene_mode(scene), "needs", "library");
}

void reduction_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    ShortText rate = format_number(record_figure(scene->record, figure_gb_per_s));
    double gain = scene_gain(scene, lesson_rival(scene->lesson, scene->mode));
    if (!scene->record)
        g_strlcpy(title, "How fast can a GPU add up an array?", TITLE_SIZE);
    else if (mode->gpus == 0 && !mode->change)
        title_of_cpu(scene, title);
    else if (mode_has(mode, "adds", "one by one") && !mode->change)
        g_snprintf(title, TITLE_SIZE, "%s on one address: %s GB/s",
                   scene->settings.value[REDUCTION_ADD] == 1 ? "Compare-and-swap loops fight over and over"
                                                             : "Atomic additions queue up",
                   rate.text);
    else if (is_library(scene) && !isnan(gain))
        g_snprintf(title, TITLE_SIZE, "%s runs at %s of our tuned kernel's speed", mode->label,
                   format_percent(gain).text);
    else if (mode->change && !isnan(gain))
        title_of_change(title, mode->change, gain);
    else
        g_snprintf(title, TITLE_SIZE, "This kernel adds %s GB/s", rate.text);
}

static void draw_sweep(Canvas *canvas, Rect box, const Scene *scene, int column) {
    const int modes[] = {scene->mode, scene_mode_named(scene, "cub"), scene_mode_named(scene, "cpu")};
    Curve curves[G_N_ELEMENTS(modes)];
    ShortText labels[G_N_ELEMENTS(modes)];
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++)
        if (i == 0 || modes[i] != scene->mode) {
            curves[count] = sweep_curve(scene, modes[i], column, &labels[count]);
            curves[count++].ink = i == 0                                     ? INK_ACCENT
                                  : scene->lesson->modes[modes[i]].gpus == 0 ? INK_CPU_WORK
                                                                             : INK_BAR;
        }
    Rect inside = draw_panel(canvas, box,
                             column == SUM_RATE ? "GB/s against n; the CPU may use its cache"
                                                : "relative error against n");
    if (column == SUM_ERROR && scene->settings.value[REDUCTION_TYPE] == NUMBER_INT)
        draw_notice(canvas, inside, INK_MUTED, "Integers add up exactly, in any order", NAN);
    else
        draw_plot(canvas, inside, (Axis){SCALE_OCTAVES, format_binary, SUM_SMALLEST, SUM_LARGEST},
                  (Axis){SCALE_DECADES, column == SUM_RATE ? format_round : format_scientific}, curves,
                  count);
}

void reduction_draw(Canvas *canvas, Rect area, const Scene *scene) {
    const Record *record = scene->record;
    g_autofree char *error =
        scene->settings.value[REDUCTION_TYPE] == NUMBER_INT
            ? g_strdup("exact, in 64 bits")
            : g_strdup_printf("%s %s",
                              mode_has(scene_mode(scene), "adds", "one by one") ? "rounding drift"
                                                                                : "relative error",
                              format_scientific(record_figure(record, figure_relative_error)).text);
    const Tile tiles[] = {time_tile(scene, scene_mode(scene)->gpus == 0 ? "loop" : "kernel, cold L2"),
                          bandwidth_tile(scene),
                          rival_tile(scene, scene_mode_named(scene, is_library(scene) ? "tuned" : "cub")),
                          check_tile(scene, error)};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (draw_why_empty(canvas, area, scene, record))
        return;
    draw_note(canvas, &area, record);
    if (record_series(record, figure_tree)->rows == 0) {
        draw_sweep(canvas, column_of(area, 0, 2, GAP), scene, SUM_RATE);
        draw_sweep(canvas, column_of(area, 1, 2, GAP), scene, SUM_ERROR);
        return;
    }
    Rect below = cut_bottom(&area, area.h * 0.42);
    cut_bottom(&area, GAP);
    reduction_draw_tree(canvas, area, scene);
    draw_sweep(canvas, below, scene, SUM_RATE);
}
