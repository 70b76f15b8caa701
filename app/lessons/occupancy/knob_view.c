// The measured speed along the knob that the rung is about. For shared memory, the axis is the occupancy that
// it allows.
#include "app/lessons/occupancy/view.h"

static Curve curve_of(const Scene *scene, int mode, ShortText *label) {
    Curve curve = sweep_curve(scene, mode, SWEPT_RATE, label);
    if (occupancy_swept_knob(&scene->lesson->modes[mode]) != OCCUPANCY_SHARED)
        return curve;
    const Series *sweep = record_series(scene_sweep_record(scene, mode), figure_sweep);
    curve.count = 0;
    for (int row = sweep->rows - 1; row >= 0; row--)
        curve_add(&curve, series_at(sweep, row, SWEPT_OCCUPANCY), series_at(sweep, row, SWEPT_RATE));
    return curve;
}

void knob_sweep_draw(Canvas *canvas, Rect area, const Scene *scene) {
    static const Axis across[OCCUPANCY_KNOBS] = {
        [OCCUPANCY_N] = {SCALE_OCTAVES, format_binary, .title = "n, the floats in the array"},
        [OCCUPANCY_BLOCK] = {SCALE_OCTAVES, format_count, .title = "threads in a block"},
        [OCCUPANCY_SHARED] = {SCALE_LINEAR, format_percent, 0, 1,
                              "the occupancy that each value of the knob “shared” allows"}};
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    const Lesson *lesson = scene->lesson;
    int knob = occupancy_swept_knob(scene_mode(scene)), count = 0;
    g_autofree Curve *curves = g_new(Curve, lesson->mode_count + 1);
    g_autofree ShortText *labels = g_new(ShortText, lesson->mode_count);
    for (int mode = 0; mode < lesson->mode_count; mode++)
        if (occupancy_swept_knob(&lesson->modes[mode]) == knob)
            curves[count++] = curve_of(scene, mode, &labels[mode]);
    LaunchShape shape = launch_shape(scene->record);
    curves[count] = (Curve){.ink = INK_ACCENT, .bold = true, .only_dots = true};
    if (knob != OCCUPANCY_N && shape.blocks > 0)
        curve_add(&curves[count++],
                  knob == OCCUPANCY_BLOCK ? shape.threads
                                          : (double)shape.resident * shape.warps / shape.warp_places,
                  record_figure(scene->record, figure_gb_per_s));
    Axis rates = {knob == OCCUPANCY_BLOCK ? SCALE_DECADES : SCALE_LINEAR, format_round, .title = "GB/s"};
    draw_plot(canvas, draw_panel(canvas, area, NULL), across[knob], rates, curves, count);
}

void knob_sweep_title(const Scene *scene, char title[TITLE_SIZE]) {
    const double nearly = 0.9;
    const Series *sweep = record_series(scene->record, figure_sweep);
    int knob = occupancy_swept_knob(scene_mode(scene)),
        column = knob == OCCUPANCY_SHARED ? SWEPT_OCCUPANCY : SWEPT_VALUE;
    double best = 0, enough = NAN;
    for (int row = 0; row < sweep->rows; row++)
        best = fmax(best, series_at(sweep, row, SWEPT_RATE));
    for (int row = 0; row < sweep->rows; row++)
        if (series_at(sweep, row, SWEPT_RATE) >= nearly * best)
            enough = fmin(enough, series_at(sweep, row, column));
    if (isnan(enough) || !scene->record->complete)
        g_snprintf(title, TITLE_SIZE, "How does “%s” change the speed?", scene->lesson->knobs[knob].name);
    else
        g_snprintf(title, TITLE_SIZE, "It takes %s %s to come within %s of its best",
                   knob == OCCUPANCY_SHARED ? format_percent(enough).text : format_count(enough).text,
                   knob == OCCUPANCY_SHARED  ? "occupancy"
                   : knob == OCCUPANCY_BLOCK ? "threads a block"
                                             : "floats",
                   format_percent(1 - nearly).text);
}

void knob_sweep_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    static const char *const reasons[OCCUPANCY_KNOBS] = {
        [OCCUPANCY_N] =
            "Once the launch is paid for, one thread takes as long for each float, however many there are.",
        [OCCUPANCY_BLOCK] = "With few blocks, each thread more is one more load in flight. A full GPU gains "
                            "only until its warps' places are taken.",
        [OCCUPANCY_SHARED] = "Occupancy is a means, not the aim. It matters only until enough bytes are in "
                             "flight to keep memory busy."};
    g_strlcpy(sentence, reasons[occupancy_swept_knob(scene_mode(scene))], SENTENCE_SIZE);
}
