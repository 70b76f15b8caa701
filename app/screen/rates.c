#include "app/screen/rates.h"

#include "app/screen/plain_view.h"

// Whether the launches take so much of the time that the rung's change cannot show. It takes a shorter run to
// explain a gain away than to explain why there is none.
static bool launches_hide_the_change(const Scene *scene) {
    double gain = scene_gain(scene, lesson_rival(scene->lesson, scene->mode));
    double short_ms = gain > 1 ? 0.02 : 0.2, far_from_limit = gain > 1 ? 0.03 : 0.3;
    return scene_mode(scene)->change && !isnan(gain) &&
           record_figure(scene->record, figure_median_ms) < short_ms &&
           record_figure(scene->record, figure_limit_share) < far_from_limit;
}

void rate_title(const Scene *scene, const char *verb, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    int rival = lesson_rival(scene->lesson, scene->mode);
    double gain = scene_gain(scene, rival);
    bool compared = !isnan(gain);
    if (gain > 1 && launches_hide_the_change(scene))
        g_snprintf(title, TITLE_SIZE, "At this small size, it is %s than “%s”", format_gain(gain).text,
                   scene->lesson->modes[rival].label);
    else if (!scene->record || (mode->change && compared))
        plain_title(scene, title);
    else if (compared && mode_has(mode, "needs", "library"))
        g_snprintf(title, TITLE_SIZE, "NVIDIA's library is %s %s our tuned kernel",
                   gain == 1 ? "as fast" : format_gain(gain).text, gain == 1 ? "as" : "than");
    else if (compared && scene->lesson->modes[rival].gpus == 0)
        g_snprintf(title, TITLE_SIZE, "This first kernel %s %s %s a plain CPU loop", verb,
                   gain == 1 ? "as fast" : format_gain(gain).text, gain == 1 ? "as" : "than");
    else
        g_snprintf(title, TITLE_SIZE, "%s %s at %s GB/s", mode->gpus == 0 ? "One CPU core" : "This kernel",
                   verb, format_precise(record_figure(scene->record, figure_gb_per_s)).text);
}

void rate_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    if (launches_hide_the_change(scene))
        g_strlcpy(
            sentence,
            "This size is so small that much of the time goes on launching the kernels. Try a larger n.",
            SENTENCE_SIZE);
}

static double per_element(const Scene *scene, int mode, int dimensions) {
    const Counter *counter = mode_counter(scene_mode(scene), 0);
    return counter ? scene_counter(scene, mode, counter->figure) /
                         pow(scene_counter(scene, mode, figure_n_used), dimensions)
                   : NAN;
}

Tile counter_per_element_tile(const Scene *scene, int dimensions, double factor, const char *label) {
    return counted_tile(scene, label, format_mean,
                        factor * per_element(scene, lesson_rival(scene->lesson, scene->mode), dimensions),
                        factor * per_element(scene, scene->mode, dimensions));
}

void draw_rates_beside_copy(Canvas *canvas, Rect box, const Scene *scene) {
    enum { BARS = 3 };
    const Record *rival = scene_rival_record(scene);
    const char *names[BARS] = {rival ? scene->lesson->modes[rival->mode].label : "", scene_mode(scene)->label,
                               "a plain copy"};
    const double rates[BARS] = {record_figure(rival, figure_gb_per_s),
                                record_figure(scene->record, figure_gb_per_s),
                                record_figure(scene->record, figure_copy_gb_per_s)};
    double fastest = fmax(rates[0], fmax(rates[1], rates[2]));
    box = centred(box, box.w, fmin(box.h, BARS * WIDE_BAR_HEIGHT));
    for (int i = 0; i < BARS; i++)
        if (!isnan(rates[i]))
            draw_wide_bar(canvas, row_of(box, i, BARS, 0), names[i], rates[i] / fastest,
                          format_precise(rates[i]), i == 1);
}

void draw_sizes_panel(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    const Lesson *lesson = scene->lesson;
    g_autofree Curve *curves = g_new(Curve, lesson->mode_count);
    g_autofree ShortText *labels = g_new(ShortText, lesson->mode_count);
    for (int mode = 0; mode < lesson->mode_count; mode++) {
        curves[mode] = sweep_curve(scene, mode, 1, &labels[mode]);
        if (mode != scene->mode && lesson->modes[mode].gpus == 0)
            curves[mode].ink = INK_CPU_WORK;
    }
    g_autofree char *size = g_strdup_printf("n: %s", lesson->knobs[lesson_knob_index(lesson, "n")].help);
    draw_plot(canvas, draw_panel(canvas, area, NULL), (Axis){SCALE_OCTAVES, format_binary, .title = size},
              (Axis){SCALE_DECADES, format_round, .title = "GB/s; a slow rung leaves out the largest sizes"},
              curves, lesson->mode_count);
}

double sweep_least_near_best(const Series *sweep, int column, double share) {
    enum { RATE = 1 };
    double best = 0, least = NAN;
    for (int row = 0; row < sweep->rows; row++)
        best = fmax(best, series_at(sweep, row, RATE));
    for (int row = 0; row < sweep->rows; row++)
        if (series_at(sweep, row, RATE) >= share * best)
            least = fmin(least, series_at(sweep, row, column));
    return least;
}

void sizes_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Series *sweep = record_series(scene->record, figure_sweep);
    double size = sweep_least_near_best(sweep, 0, 0.8);
    if (isnan(size) || !scene->record->complete)
        g_strlcpy(title, "How does the size change the speed?", TITLE_SIZE);
    else if (size == series_at(sweep, sweep->rows - 1, 0))
        g_snprintf(title, TITLE_SIZE, "This rung is still gaining speed at n = %s", format_binary(size).text);
    else
        g_snprintf(title, TITLE_SIZE, "This rung comes within 20 %% of its best speed at n = %s",
                   format_binary(size).text);
}

void sizes_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(
        sentence,
        scene_mode(scene)->gpus == 0
            ? "A CPU core has no launch to pay for. The GPU's curves leave out the copies to it and back."
            : "A launch costs the same at any size, so a small problem hides what the rungs change.",
        SENTENCE_SIZE);
}
