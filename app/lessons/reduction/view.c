// The reduction's screen: its title, figures and plots.
#include "app/lessons/reduction/reduction.h"
#include "app/screen/tiles.h"

static void title_of_cpu(const Scene *scene, char title[TITLE_SIZE]) {
    double error = record_figure(scene->record, "relative_error");
    ShortText rate = format_number(record_figure(scene->record, "gb_per_s"));
    if (error >= 0.001)
        g_snprintf(title, TITLE_SIZE, "One accumulator adds %s GB/s, and drifts %s from the true sum",
                   rate.text, format_percent(error).text);
    else
        g_snprintf(title, TITLE_SIZE, "A C loop on one core adds %s GB/s", rate.text);
}

void reduction_title(const Scene *scene, char title[TITLE_SIZE]) {
    static const char *const changes[REDUCE_MODES] = {[REDUCE_GLOBAL] = "A tree in place of atomics",
                                                      [REDUCE_INTERLEAVED] =
                                                          "Moving the tree into shared memory",
                                                      [REDUCE_STRIDED] = "Packing the work into fewer warps",
                                                      [REDUCE_SEQUENTIAL] = "Removing the bank conflicts",
                                                      [REDUCE_SHUFFLE] = "Adding in registers, by shuffles,",
                                                      [REDUCE_TUNED] = "Giving each thread many loads"};
    ShortText rate = format_number(record_figure(scene->record, "gb_per_s"));
    double gain = scene->mode > 0 ? scene_gain(scene, scene->mode - 1) : NAN;
    if (!scene->record)
        g_strlcpy(title, "How fast can a GPU add up an array?", TITLE_SIZE);
    else if (scene->mode == REDUCE_CPU)
        title_of_cpu(scene, title);
    else if (scene->mode == REDUCE_ATOMIC)
        g_snprintf(title, TITLE_SIZE, "%s on one address: %s GB/s",
                   scene->settings.value[REDUCTION_ADD] == 1 ? "Compare-and-swap loops fight over and over"
                                                             : "Atomic additions queue up",
                   rate.text);
    else if (isnan(gain))
        g_snprintf(title, TITLE_SIZE, "This kernel adds %s GB/s", rate.text);
    else if (scene->mode == REDUCE_CUB)
        g_snprintf(title, TITLE_SIZE, "CUB runs at %s of our tuned kernel's speed",
                   format_percent(gain).text);
    else
        title_of_change(title, changes[scene->mode], gain);
}

static void draw_sweep(Canvas *canvas, Rect box, const Scene *scene, int column) {
    const int modes[] = {scene->mode, REDUCE_CUB, REDUCE_CPU};
    Curve curves[G_N_ELEMENTS(modes)];
    ShortText labels[G_N_ELEMENTS(modes)];
    int count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++)
        if (i == 0 || modes[i] != scene->mode) {
            curves[count] = sweep_curve(scene, modes[i], column, &labels[count]);
            curves[count++].ink = i == 0 ? INK_ACCENT : modes[i] == REDUCE_CPU ? INK_CPU_WORK : INK_BAR;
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
            : g_strdup_printf(
                  "%s %s", reduction_has_one_accumulator(scene->mode) ? "rounding drift" : "relative error",
                  format_scientific(record_figure(record, "relative_error")).text);
    const Tile tiles[] = {
        time_tile(scene, scene->mode == REDUCE_CPU ? "loop" : "kernel, cold L2"), bandwidth_tile(scene),
        rival_tile(scene, scene->mode == REDUCE_CUB ? REDUCE_TUNED : REDUCE_CUB), check_tile(scene, error)};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (draw_why_empty(canvas, area, scene, record))
        return;
    draw_note(canvas, &area, record);
    if (!reduction_has_tree(scene->mode)) {
        draw_sweep(canvas, column_of(area, 0, 2, GAP), scene, SUM_RATE);
        draw_sweep(canvas, column_of(area, 1, 2, GAP), scene, SUM_ERROR);
        return;
    }
    Rect below = cut_bottom(&area, area.h * 0.42);
    cut_bottom(&area, GAP);
    Rect step = cut_left(&below, below.w * 0.45);
    cut_left(&below, GAP);
    reduction_draw_tree(canvas, area, step, scene);
    draw_sweep(canvas, below, scene, SUM_RATE);
}
