// Time against size, with the chosen size and the crossovers marked.
#include "app/lessons/offload/offload.h"

// 100, 10k, 1M.
static ShortText format_elements(double n) {
    ShortText size = format_round(n >= 999999.5 ? n / 1e6 : n >= 999.5 ? n / 1e3 : n);
    g_strlcat(size.text, n >= 999999.5 ? "M" : n >= 999.5 ? "k" : "", sizeof size.text);
    return size;
}

// A crossover is an estimate, so it gets two digits.
static ShortText format_estimate(double n) {
    double unit = pow(10, fmax(0, floor(log10(n)) - 1));
    return format_elements(round(n / unit) * unit);
}

// Whether the chosen rung's crossover with that mode is worked out: the CPU's rungs that stand before it.
static bool is_held_against(const Scene *scene, int mode) {
    return mode < scene->mode && scene->lesson->modes[mode].gpus == 0;
}

static double crossover_with(const Scene *scene, int mode) {
    const Record *holder = scene_peer(scene, mode);
    if (!holder || !holder->complete || !scene->record || !scene->record->complete)
        return NAN;
    Curve own = time_curve(scene->record), other = time_curve(holder);
    return offload_crossover(&own, &other);
}

static bool is_ever_faster(const Scene *scene, int mode) {
    Curve own = time_curve(scene->record), other = time_curve(scene_peer(scene, mode));
    for (int i = 0; i < MIN(own.count, other.count); i++)
        if (own.points[i].x == other.points[i].x && own.points[i].y < other.points[i].y)
            return true;
    return false;
}

// Says where the chosen rung overtakes that mode, beside the ring that marks it on the chart.
static void draw_verdict(Canvas *canvas, Rect line, const Scene *scene, int mode) {
    const char *rival = scene->lesson->modes[mode].label;
    double crossover = crossover_with(scene, mode);
    TextStyle style = {.size = 26};
    if (crossover == 0) {
        canvas_text(canvas, line, style, "It beats %s at every size.", rival);
    } else if (isinf(crossover)) {
        canvas_text(canvas, line, style,
                    is_ever_faster(scene, mode) ? "It gains no lasting lead over %s."
                                                : "On this job it never beats %s.",
                    rival);
    } else if (crossover > 0) {
        Rect ring = cut_right(&line, 36);
        ring.x = line.x +
                 canvas_text(canvas, line, style, "It beats %s from %s elements", rival,
                             format_estimate(crossover).text) +
                 4;
        canvas_outline(canvas, centred(ring, 22, 22), 11, 3.5, INK_TEXT);
    }
}

// Between two points, on the straight line that the chart draws.
static double time_at(const Curve *curve, double n) {
    for (int i = 1; i < curve->count; i++) {
        Point before = curve->points[i - 1], after = curve->points[i];
        if (n <= after.x)
            return before.y * pow(after.y / before.y, log(n / before.x) / log(after.x / before.x));
    }
    return NAN;
}

static void draw_crossovers(Canvas *canvas, const Plot *plot, const Scene *scene) {
    Curve own = time_curve(scene->record);
    for (int mode = 0; mode < scene->mode; mode++) {
        double n = is_held_against(scene, mode) ? crossover_with(scene, mode) : NAN;
        if (!(n > 0 && n <= plot->x.high && isfinite(time_at(&own, n))))
            continue;
        Point at = plot_place(plot, n, time_at(&own, n));
        canvas_outline(canvas, (Rect){at.x - 15, at.y - 15, 30, 30}, 15, 3.5, INK_TEXT);
    }
}

static void draw_chosen_size(Canvas *canvas, const Plot *plot, double n, const Curve *curves, int count) {
    enum { LABEL_WIDTH = 110 };
    Rect area = plot->area;
    double x = plot_place(plot, n, plot->y.low).x;
    canvas_path(canvas, (Point[]){{x, area.y}, {x, area.y + area.h}}, 2, 2, INK_MUTED, true);
    bool on_left = x + LABEL_WIDTH > area.x + area.w;
    canvas_text(canvas,
                (Rect){on_left ? x - 8 - LABEL_WIDTH : x + 8, area.y + area.h - LINE_HEIGHT, LABEL_WIDTH,
                       LINE_HEIGHT},
                (TextStyle){.ink = INK_MUTED, .align = on_left ? ALIGN_RIGHT : ALIGN_LEFT}, "this size");
    for (const Curve *curve = curves; curve < curves + count; curve++)
        for (int i = 0; i < curve->count; i++)
            if (curve->points[i].x == n)
                canvas_dot(canvas, plot_place(plot, n, curve->points[i].y), curve->bold ? 10 : 7, curve->ink);
}

// A CPU rung never has the GPU's curves beside it.
static bool is_drawn(const Scene *scene, int mode, bool all) {
    bool on_cpu = scene->lesson->modes[mode].gpus == 0;
    if (all)
        return on_cpu || scene_mode(scene)->gpus > 0;
    return mode == scene->mode || is_held_against(scene, mode) ||
           mode == lesson_rival(scene->lesson, scene->mode);
}

static Curve curve_of(const Scene *scene, int mode) {
    const Mode *rung = &scene->lesson->modes[mode];
    Curve curve = time_curve(scene_peer(scene, mode));
    curve.label = rung->label;
    curve.bold = mode == scene->mode;
    curve.ink = curve.bold                            ? INK_ACCENT
                : rung->gpus == 0                     ? INK_CPU_WORK
                : mode_has(rung, "keeps", "the data") ? INK_KERNEL
                                                      : INK_BAR;
    curve.dashed = !curve.bold && (rung_has_threads(rung) || mode_has(rung, "keeps", "its buffers"));
    return curve;
}

// A slow rung's sweep ends early. The chart ends with it, so that every curve reaches its label.
static double largest_size(const Scene *scene) {
    double chosen = scene->settings.value[OFFLOAD_N], largest = OFFLOAD_LARGEST;
    for (int mode = 0; mode < scene->lesson->mode_count; mode++) {
        const Record *record = scene_peer(scene, mode);
        const Series *sweep = record_series(record, figure_sweep);
        if (record && record->complete && sweep->rows > 1 && is_drawn(scene, mode, true))
            largest = fmin(largest, series_at(sweep, sweep->rows - 1, 0));
    }
    return fmax(largest, chosen);
}

static Curve curve_up_to(Curve curve, double size) {
    while (curve.count > 0 && curve.points[curve.count - 1].x > size)
        curve.count--;
    return curve;
}

static void draw_chart(Canvas *canvas, Rect box, const Scene *scene, bool all) {
    const Lesson *lesson = scene->lesson;
    g_autofree Curve *curves = g_new(Curve, lesson->mode_count);
    int count = 0;
    for (int mode = 0; mode < lesson->mode_count; mode++) {
        if (is_held_against(scene, mode))
            draw_verdict(canvas, cut_top(&box, LINE_HEIGHT + 2), scene, mode);
        if (is_drawn(scene, mode, all))
            curves[count++] = curve_up_to(curve_of(scene, mode), largest_size(scene));
    }
    Plot plot =
        draw_plot(canvas, box,
                  (Axis){SCALE_DECADES, format_elements, OFFLOAD_SMALLEST, largest_size(scene),
                         "elements, on a log scale"},
                  (Axis){SCALE_DECADES, format_round_ms, .title = "time: lower is faster"}, curves, count);
    if (plot.area.w <= 0 || !scene->record)
        return;
    draw_chosen_size(canvas, &plot, scene->record->settings.value[OFFLOAD_N], curves, count);
    draw_crossovers(canvas, &plot, scene);
}

void draw_crossover_chart(Canvas *canvas, Rect box, const Scene *scene) {
    draw_chart(canvas, box, scene, false);
}

void offload_draw_chart(Canvas *canvas, Rect area, const Scene *scene) {
    if (!draw_why_empty(canvas, area, scene, scene->record))
        draw_chart(canvas, draw_panel(canvas, area, NULL), scene, true);
}
