// The measured speed along the knob that the rung is about. For shared memory, the axis is the occupancy that
// it allows.
#include "app/lessons/occupancy/view.h"
#include "app/screen/rates.h"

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

static bool sweeps_shared_memory(const Scene *scene) {
    return occupancy_swept_knob(scene_mode(scene)) == OCCUPANCY_SHARED &&
           launch_shape(scene->record).blocks > 0;
}

static bool grid_hides_the_knob(const Scene *scene) {
    return sweeps_shared_memory(scene) && !grid_fills_gpu(launch_shape(scene->record));
}

// The occupancy, where it is the same at every value of the knob; otherwise NaN.
static double fixed_occupancy(const Scene *scene) {
    const Series *sweep = record_series(scene->record, figure_sweep);
    double first = series_at(sweep, 0, SWEPT_OCCUPANCY);
    return sweeps_shared_memory(scene) && scene->record->complete && sweep->rows > 1 &&
                   first == series_at(sweep, sweep->rows - 1, SWEPT_OCCUPANCY)
               ? first
               : NAN;
}

void knob_sweep_title(const Scene *scene, char title[TITLE_SIZE]) {
    const double nearly = 0.9;
    const Series *sweep = record_series(scene->record, figure_sweep);
    int knob = occupancy_swept_knob(scene_mode(scene)),
        column = knob == OCCUPANCY_SHARED ? SWEPT_OCCUPANCY : SWEPT_VALUE;
    double enough = sweep_least_near_best(sweep, column, nearly);
    if (isnan(enough) || !scene->record->complete)
        g_snprintf(title, TITLE_SIZE, "How does “%s” change the speed?", scene->lesson->knobs[knob].name);
    else if (grid_hides_the_knob(scene))
        g_strlcpy(title, "This grid is too small to show what occupancy does", TITLE_SIZE);
    else if (!isnan(fixed_occupancy(scene)))
        g_snprintf(title, TITLE_SIZE, "With blocks this large, the occupancy stays at %s",
                   format_percent(fixed_occupancy(scene)).text);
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
    const char *reason = reasons[occupancy_swept_knob(scene_mode(scene))];
    if (grid_hides_the_knob(scene))
        reason = too_few_blocks;
    else if (!isnan(fixed_occupancy(scene)))
        reason = "As many blocks fit with any amount of shared memory, so the sweep is one point. Try a "
                 "smaller block.";
    g_strlcpy(sentence, reason, SENTENCE_SIZE);
}
