// The launches of one layer in the middle of the network, on the same scale as its rival's.
#include "app/lessons/species/view.h"

enum { LANE_HEIGHT = 140 };

// From one attention to the next.
typedef struct {
    const Record *record;
    int mode, first, end;
    double start_ms, length_ms;
} LayerLaunches;

static LayerLaunches middle_layer(const Scene *scene, int mode) {
    LayerLaunches layer = {scene_peer(scene, mode), mode};
    int count = traced_launch_count(layer.record);
    layer.first = count / 2;
    while (layer.first > 0 && traced_launch(layer.record, layer.first).kind != WORK_ATTENTION)
        layer.first--;
    layer.end = MIN(layer.first + 1, count);
    while (layer.end < count - 1 && traced_launch(layer.record, layer.end).kind != WORK_ATTENTION)
        layer.end++;
    if (count > 0) {
        layer.start_ms = traced_launch(layer.record, layer.first).start_ms;
        layer.length_ms = traced_launch(layer.record, layer.end).start_ms - layer.start_ms;
    }
    return layer;
}

static void draw_launch(Canvas *canvas, Rect bar, WorkKind kind) {
    static const char *const names[WORK_KINDS] = {"product", "attention", "norm", "small"};
    canvas_fill(canvas, bar, fmin(6, bar.w / 3), time_part_inks[kind]);
    TextStyle style = {.size = TEXT_BODY,
                       .ink = kind == WORK_SMALL_STEPS ? INK_BACKGROUND : INK_ON_CHART,
                       .align = ALIGN_CENTRE,
                       .bold = true};
    if (canvas_text_width(canvas, style, names[kind]) + 8 < bar.w)
        canvas_text(canvas, bar, style, "%s", names[kind]);
}

static void draw_layer(Canvas *canvas, Rect box, const Scene *scene, LayerLaunches layer, double scale) {
    box = centred(box, box.w, fmin(box.h, CAUSE_LINE_HEIGHT + LANE_HEIGHT));
    double busy_ms = 0;
    for (int i = layer.first; i < layer.end; i++)
        busy_ms += traced_launch(layer.record, i).end_ms - traced_launch(layer.record, i).start_ms;
    draw_rung_caption(canvas, &box, scene, layer.mode, "%d launches in %s, of which %s is gaps",
                      layer.end - layer.first, format_ms(layer.length_ms).text,
                      format_percent(fmax(0, 1 - busy_ms / layer.length_ms)).text);
    canvas_fill(canvas, (Rect){box.x, box.y, layer.length_ms * scale, box.h}, 6, time_part_inks[GAPS]);
    for (int i = layer.first; i < layer.end; i++) {
        TracedLaunch launch = traced_launch(layer.record, i);
        Rect bar = {box.x + (launch.start_ms - layer.start_ms) * scale, box.y,
                    fmax(2, (launch.end_ms - launch.start_ms) * scale - 2), box.h};
        draw_launch(canvas, bar, launch.kind);
        if (canvas_is_pointed_at(canvas, bar))
            canvas_hint(canvas, "%s", format_ms(launch.end_ms - launch.start_ms).text);
    }
}

void layer_draw(Canvas *canvas, Rect box, const Scene *scene) {
    if (draw_why_no_launches(canvas, box, scene))
        return;
    LayerLaunches own = middle_layer(scene, scene->mode),
                  rival = middle_layer(scene, lesson_rival(scene->lesson, scene->mode));
    bool has_rival = rival.length_ms > 0 &&
                     record_figure(rival.record, figure_n_used) == record_figure(own.record, figure_n_used);
    draw_cause_heading(canvas, &box, scene, "traced, which widens the gaps",
                       "One layer on the GPU, from attention to attention");
    Rect foot = cut_bottom(&box, LINE_HEIGHT);
    draw_time_legend(canvas, foot);
    canvas_text(canvas, cut_left(&foot, 120), (TextStyle){.ink = INK_MUTED}, "time →");
    double scale = box.w / fmax(own.length_ms, has_rival ? rival.length_ms : 0);
    if (has_rival)
        draw_layer(canvas, cut_top(&box, box.h / 2), scene, rival, scale);
    if (own.length_ms > 0)
        draw_layer(canvas, box, scene, own, scale);
}
