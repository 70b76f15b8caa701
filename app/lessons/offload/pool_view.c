// Three trips in a row, with and without a pool. Each cost is as long as it was measured to be.
#include "app/lessons/offload/offload.h"

// Where the next cost goes.
typedef struct {
    Rect costs, buffers; // the two bands
    double x, per_ms;
} Strip;

static double cost_ms(Costs costs, int cost) {
    return costs.whole_ms * costs.share[cost];
}

static void draw_cost(Canvas *canvas, Strip *strip, Costs costs, int cost) {
    Rect bar = {strip->x, strip->costs.y, cost_ms(costs, cost) * strip->per_ms, strip->costs.h};
    strip->x += bar.w;
    bar.w = fmax(2, bar.w - 1.5);
    canvas_fill(canvas, bar, bar.w > 12 ? 4 : 0, cost_inks[cost]);
    if (canvas_is_pointed_at(canvas, bar))
        canvas_hint(canvas, "%s: %s", cost_names[cost], format_percent(costs.share[cost]).text);
}

static void draw_copies_and_kernel(Canvas *canvas, Strip *strip, Costs costs) {
    for (int cost = COST_UPLOAD; cost <= COST_DOWNLOAD; cost++)
        draw_cost(canvas, strip, costs, cost);
}

// Under the costs, for as long as one pair of buffers exists.
static void draw_buffers(Canvas *canvas, const Strip *strip, double from_x, const char *name) {
    Rect life = inset((Rect){from_x, strip->buffers.y, strip->x - from_x, strip->buffers.h}, 3, 0);
    canvas_fill(canvas, life, 10, INK_RAISED);
    canvas_outline(canvas, life, 10, 2, INK_MUTED);
    TextStyle style = {.size = TEXT_BODY, .align = ALIGN_CENTRE};
    if (canvas_text_width(canvas, style, name) <= life.w - 4)
        canvas_text(canvas, life, style, "%s", name);
}

static Strip start_strip(Canvas *canvas, Rect row, const char *name, const char *what, Ink ink,
                         double longest_ms) {
    Rect heading = cut_top(&row, LINE_HEIGHT + 8);
    cut_left(&heading,
             canvas_text(canvas, heading, (TextStyle){.size = 28, .ink = ink, .bold = true}, "%s", name) +
                 GAP);
    canvas_text(canvas, heading, (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED}, "%s", what);
    Rect buffers = cut_bottom(&row, fmin(56, row.h * 0.42));
    cut_bottom(&row, 8);
    return (Strip){row, buffers, row.x, row.w / longest_ms};
}

static void fade_if_later(Canvas *canvas, int trip, int step) {
    canvas_set_opacity(canvas, trip <= step ? 1 : 0.25);
}

static void draw_without_pool(Canvas *canvas, Strip strip, Costs whole, int step) {
    for (int trip = 0; trip < JOBS_SHOWN; trip++) {
        double start = strip.x;
        fade_if_later(canvas, trip, step);
        draw_cost(canvas, &strip, whole, COST_MALLOC);
        draw_copies_and_kernel(canvas, &strip, whole);
        draw_cost(canvas, &strip, whole, COST_FREE);
        canvas_set_opacity(canvas, 1);
        if (trip <= step)
            draw_buffers(canvas, &strip, start, "new buffers");
    }
}

// The pool is allocated before the first trip, outside the clock.
static void draw_with_pool(Canvas *canvas, Strip strip, Costs pooled, int step) {
    double start = strip.x;
    for (int trip = 0; trip < JOBS_SHOWN; trip++) {
        fade_if_later(canvas, trip, step);
        draw_copies_and_kernel(canvas, &strip, pooled);
    }
    canvas_set_opacity(canvas, 1);
    draw_buffers(canvas, &strip, start, "same buffers");
}

void draw_pool(Canvas *canvas, Rect box, const Scene *scene) {
    int step = scene_step(scene);
    canvas_text(canvas, cut_top(&box, LINE_HEIGHT + 2), (TextStyle){.size = 26},
                "Three trips in a row, at this size");
    Rect heading = cut_top(&box, LINE_HEIGHT);
    draw_step_label(canvas, &heading, scene, "to scale; the copies vary a little");
    Rect keys = cut_bottom(&box, LINE_HEIGHT);
    for (int cost = COST_DOWNLOAD; cost >= COST_UPLOAD; cost--)
        draw_legend_key(canvas, &keys, cost_inks[cost], cost_names[cost]);
    keys = cut_bottom(&box, LINE_HEIGHT);
    draw_legend_key(canvas, &keys, cost_inks[COST_MALLOC], "cudaMalloc or cudaFree");

    Costs whole = costs_of(peer_named(scene, "gpu")), pooled = costs_of(scene->record);
    if (!(whole.whole_ms > 0 && pooled.whole_ms > 0)) {
        draw_notice(canvas, box, INK_MUTED, "This needs the figures of the whole trip too.", NAN);
        return;
    }
    double longest_ms = JOBS_SHOWN * fmax(whole.whole_ms, pooled.whole_ms);
    box = centred(box, box.w, fmin(box.h - 8, 440));
    Rect before = row_of(box, 0, 2, box.h / 14), after = row_of(box, 1, 2, box.h / 14);
    draw_without_pool(
        canvas, start_strip(canvas, before, "whole trip", "allocates every time", INK_MUTED, longest_ms),
        whole, step);
    draw_with_pool(canvas,
                   start_strip(canvas, after, scene_mode(scene)->label, "allocated once, beforehand",
                               INK_ACCENT, longest_ms),
                   pooled, step);
}
