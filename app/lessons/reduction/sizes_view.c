// Speed and rounding error at each size of array, beside the library and the C loop.
#include "app/lessons/reduction/view.h"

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
    Axis sizes = {SCALE_OCTAVES, format_binary, SUM_SMALLEST, SUM_LARGEST, "numbers in the array"};
    Axis rates = {SCALE_DECADES, format_round, .title = "GB/s; the CPU may use its cache"};
    Axis errors = {SCALE_DECADES, format_scientific, .title = "relative error of the sum"};
    draw_plot(canvas, box, sizes, column == SUM_RATE ? rates : errors, curves, count);
}

void sum_draw_rates(Canvas *canvas, Rect box, const Scene *scene) {
    draw_sweep(canvas, box, scene, SUM_RATE);
}

void sum_draw_sizes_panel(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    if (adds_ints(scene)) {
        sum_draw_rates(canvas, draw_panel(canvas, area, NULL), scene);
        return;
    }
    draw_sweep(canvas, draw_panel(canvas, column_of(area, 0, 2, GAP), NULL), scene, SUM_RATE);
    draw_sweep(canvas, draw_panel(canvas, column_of(area, 1, 2, GAP), NULL), scene, SUM_ERROR);
}

void sum_sizes_title(const Scene *scene, char title[TITLE_SIZE]) {
    g_snprintf(title, TITLE_SIZE, "A GPU needs a large array%s",
               adds_ints(scene) ? " to reach its speed" : ", and a large array needs a tree");
}

void sum_sizes_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_snprintf(sentence, SENTENCE_SIZE, "A launch costs the same at any size. %s",
               adds_ints(scene) ? "Ints add up exactly, in any order."
                                : "A tree adds numbers of like size, so it rounds less than one total does.");
}
