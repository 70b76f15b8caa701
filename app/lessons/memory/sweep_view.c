// The measured bandwidth, along the knob that the rung is about.
#include "app/lessons/memory/view.h"

Tile copy_rate_tile(const Scene *scene) {
    Tile tile = {.label = "of this GPU's copy rate"};
    TILE_PRINT(tile.value, "%s", format_percent(record_figure(scene->record, figure_limit_share)).text);
    if (scene->record)
        TILE_PRINT(tile.note, "%s",
                   record_is_cached(scene->record) ? "cached, not memory"
                                                   : "that of cudaMemcpy within the GPU");
    return tile;
}

// The time alone misleads, since a strided copy moves fewer floats.
static Tile time_for_floats_tile(const Scene *scene) {
    if (!scene->record)
        return time_tile(scene, "in the kernel");
    Move move = move_of_record(scene->record);
    g_autofree char *label = move.stride > 1 ? g_strdup_printf("for only 1 float in %d", move.stride)
                                             : g_strdup("for all the floats");
    return time_tile(scene, interned(label));
}

// The transposes are set beside the plain copy, which is the best that they could do.
static bool is_compared(const Mode *chosen, const Mode *other) {
    return memory_swept_knob(other) == memory_swept_knob(chosen) &&
           (mode_has(chosen, "moves", "a matrix") || !mode_has(other, "moves", "a matrix"));
}

void sweep_draw(Canvas *canvas, Rect area, const Scene *scene) {
    static const char *const axis_titles[MEMORY_KNOBS] = {[MEMORY_N] = "n, the floats in the array",
                                                          [MEMORY_STRIDE] = "stride, in floats",
                                                          [MEMORY_OFFSET] = "offset, in floats"};
    const Tile tiles[] = {time_for_floats_tile(scene), copy_rate_tile(scene),
                          check_tile(scene, "every element")};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    const Lesson *lesson = scene->lesson;
    int knob = memory_swept_knob(scene_mode(scene)), count = 0;
    g_autofree Curve *curves = g_new(Curve, lesson->mode_count + 1);
    g_autofree ShortText *labels = g_new(ShortText, lesson->mode_count);
    for (int mode = 0; mode < lesson->mode_count; mode++)
        if (is_compared(scene_mode(scene), &lesson->modes[mode])) {
            curves[count] = sweep_curve(scene, mode, 1, &labels[count]);
            count++;
        }
    curves[count] = (Curve){.ink = INK_ACCENT, .bold = true, .only_dots = true};
    curve_add(&curves[count++], scene->settings.value[knob], record_figure(scene->record, figure_gb_per_s));
    Axis x = {knob == MEMORY_OFFSET ? SCALE_LINEAR : SCALE_OCTAVES, format_binary,
              .title = axis_titles[knob]};
    Axis y = {SCALE_LINEAR, format_count, 0, record_figure(scene->record, figure_copy_gb_per_s),
              "useful GB/s"};
    draw_plot(canvas, draw_panel(canvas, area, NULL), x, y, curves, count);
}

static void size_title(const Series *sweep, double best, char title[TITLE_SIZE]) {
    const double nearly = 0.9;
    int row = 0;
    while (row < sweep->rows - 1 && !(series_at(sweep, row, 1) >= nearly * best))
        row++;
    g_snprintf(title, TITLE_SIZE, "It takes %s floats to come within %s of its best rate",
               format_binary(series_at(sweep, row, 0)).text, format_percent(1 - nearly).text);
}

void sweep_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Series *sweep = record_series(scene->record, figure_sweep);
    int knob = memory_swept_knob(scene_mode(scene)), worst = 0, best = 0;
    for (int row = 0; row < sweep->rows; row++) {
        worst = series_at(sweep, row, 1) < series_at(sweep, worst, 1) ? row : worst;
        best = series_at(sweep, row, 1) > series_at(sweep, best, 1) ? row : best;
    }
    const char *name = knob == MEMORY_N ? "size" : scene->lesson->knobs[knob].name;
    double gain = gain_beyond_noise(series_at(sweep, worst, 1) / series_at(sweep, best, 1), scene->record,
                                    scene->record);
    if (sweep->rows < 2 || !isfinite(gain) || !scene->record->complete)
        g_snprintf(title, TITLE_SIZE, "How does the %s change the bandwidth?", name);
    else if (gain == 1)
        g_snprintf(title, TITLE_SIZE, "The %s makes no difference to the bandwidth", name);
    else if (knob == MEMORY_N)
        size_title(sweep, series_at(sweep, best, 1), title);
    else
        g_snprintf(title, TITLE_SIZE, "At %s %s, each float is %s than at %s %s", name,
                   format_count(series_at(sweep, worst, 0)).text, format_gain(gain).text, name,
                   format_count(series_at(sweep, best, 0)).text);
}

void sweep_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    static const char *const reasons[MEMORY_KNOBS] = {
        [MEMORY_N] =
            "A small array ends before the GPU is busy, so the fixed cost of a launch is most of its time.",
        [MEMORY_STRIDE] =
            "A longer stride uses less of each sector. From 8 on, every float costs a whole one at least.",
        [MEMORY_OFFSET] = "At any offset, the warps together still use all of every sector that they fetch.",
    };
    g_strlcpy(sentence, reasons[memory_swept_knob(scene_mode(scene))], SENTENCE_SIZE);
}
