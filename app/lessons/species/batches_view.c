// Latency against throughput, as the batch grows.
#include "app/lessons/species/view.h"

static Curve batch_curve(const Scene *scene, int mode, ShortText *label) {
    Curve curve = sweep_curve(scene, mode, SWEEP_PER_S, label);
    Curve times = sweep_curve(scene, mode, SWEEP_MS, label);
    for (int i = 0; i < curve.count && i < times.count; i++)
        curve.points[i].x = times.points[i].y;
    return curve;
}

// Each dot's batch goes over it, unless that of the dot before is there.
static void draw_batch_sizes(Canvas *canvas, const Plot *plot, const Series *sweep) {
    enum { WIDTH = 56 };
    Rect before = {0};
    for (int row = 0; row < sweep->rows; row++) {
        Point dot = plot_place(plot, series_at(sweep, row, SWEEP_MS), series_at(sweep, row, SWEEP_PER_S));
        Rect box = {fmax(plot->area.x, dot.x - WIDTH + 8), dot.y - LINE_HEIGHT - 4, WIDTH, LINE_HEIGHT};
        canvas_dot(canvas, dot, 8, INK_ACCENT);
        if (rects_overlap(box, before))
            continue;
        draw_centred_label(canvas, box, INK_ACCENT, "%s",
                           format_count(series_at(sweep, row, SWEEP_BATCH)).text);
        before = box;
    }
}

// The names stand at the right edge, and the fast rungs' curves end far from it.
static void draw_line_to_name(Canvas *canvas, const Plot *plot, const Curve *curve) {
    if (curve->count == 0)
        return;
    Point end = plot_place(plot, curve->points[curve->count - 1].x, curve->points[curve->count - 1].y);
    const Point line[] = {end, {plot->area.x + plot->area.w, end.y}};
    canvas_path(canvas, line, 2, 1, curve->ink, true);
}

void species_draw_batches(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect box = draw_panel(canvas, area, NULL);
    int modes = scene->lesson->mode_count;
    g_autofree Curve *curves = g_new(Curve, modes);
    g_autofree ShortText *labels = g_new(ShortText, modes);
    Axis x = {SCALE_OCTAVES, format_round_ms,
              .title = "latency: the time of one batch, whose size is over its dot"};
    Axis y = {SCALE_LINEAR, format_round,
              .title = "throughput: pictures a second, in short bursts, which can beat the ladder"};
    for (int mode = 0; mode < modes; mode++) {
        curves[mode] = batch_curve(scene, mode, &labels[mode]);
        for (int i = 0; i < curves[mode].count; i++) { // room for the sizes
            x.low = x.low > 0 ? fmin(x.low, 0.7 * curves[mode].points[i].x) : 0.7 * curves[mode].points[i].x;
            y.high = fmax(y.high, 1.1 * curves[mode].points[i].y);
        }
    }
    if (y.high == 0) {
        draw_notice(canvas, box, INK_MUTED,
                    "These curves are the GPU's. The CPU takes one picture at a time.", NAN);
        return;
    }
    Plot plot = draw_plot(canvas, box, x, y, curves, modes);
    if (plot.area.w == 0)
        return;
    for (int mode = 0; mode < modes; mode++)
        draw_line_to_name(canvas, &plot, &curves[mode]);
    draw_batch_sizes(canvas, &plot, record_series(scene->record, figure_sweep));
}

void species_batches_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Series *sweep = record_series(scene->record, figure_sweep);
    int last = sweep->rows - 1;
    if (last < 1 || !scene->record->complete)
        g_strlcpy(title, "What does a larger batch gain, and what does it cost?", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "A batch of %s has %s the throughput, and %s the latency",
                   format_count(series_at(sweep, last, SWEEP_BATCH)).text,
                   format_ratio(series_at(sweep, last, SWEEP_PER_S) / series_at(sweep, 0, SWEEP_PER_S)).text,
                   format_ratio(series_at(sweep, last, SWEEP_MS) / series_at(sweep, 0, SWEEP_MS)).text);
}

void species_batches_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              "One picture cannot fill the GPU, so the next few are nearly free. Once it is full, a larger "
              "batch only adds to the wait.",
              SENTENCE_SIZE);
}
