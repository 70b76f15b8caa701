// A whole trip's five costs at the chosen size, one after another, above the CPU's time for the same job.
#include "app/lessons/offload/offload.h"

enum { NAME_WIDTH = 156, VALUE_WIDTH = 128, TRIP_ROWS = COSTS - COST_MALLOC };

// The costs come one by one. The last step shows them all.
Steps trip_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){TRIP_ROWS + 1, .still = TRIP_ROWS};
}

// Writes the row's name and value, and returns the track between them.
static Rect draw_row(Canvas *canvas, Rect row, TextStyle style, const char *name, ShortText value) {
    canvas_text(canvas, cut_left(&row, NAME_WIDTH), style, "%s", name);
    style.align = ALIGN_RIGHT;
    canvas_text(canvas, cut_right(&row, VALUE_WIDTH), style, "%s", value.text);
    return inset(row, 6, row.h / 8);
}

// `from` and `length` are shares of the track. Even the shortest bar shows.
static void draw_bar(Canvas *canvas, Rect track, double from, double length, Ink ink) {
    Rect bar = {track.x + from * track.w, track.y, fmax(3, length * track.w), track.h};
    if (length > 0)
        canvas_fill(canvas, bar, bar.w > 12 ? 5 : 0, ink);
}

static void draw_total(Canvas *canvas, Rect row, const Scene *scene, int mode, double longest_ms) {
    double ms = record_figure(scene_peer(scene, mode), figure_median_ms);
    bool chosen = mode == scene->mode;
    if (isnan(ms))
        return;
    Rect track =
        draw_row(canvas, row, (TextStyle){.size = 26, .ink = chosen ? INK_ACCENT : INK_TEXT, .bold = chosen},
                 scene->lesson->modes[mode].label, format_ms(ms));
    draw_bar(canvas, track, 0, ms / longest_ms, chosen ? INK_ACCENT : INK_CPU_WORK);
}

// Where the CPU's bar is the longer, the parts above are magnified. Two lines lead from them to the trip's
// bar.
static void draw_zoom(Canvas *canvas, Rect row, double zoom) {
    g_autofree char *name = g_strdup_printf("zoom %s", format_ratio(zoom).text);
    Rect track =
        draw_row(canvas, row, (TextStyle){.size = TEXT_BODY, .ink = INK_ACCENT}, name, (ShortText){""});
    for (int end = 0; end <= 1; end++) {
        const Point line[] = {{track.x + end * track.w, row.y},
                              {track.x + end * track.w / zoom, row.y + row.h}};
        canvas_path(canvas, line, 2, 2.5, INK_ACCENT, true);
    }
}

void draw_trip(Canvas *canvas, Rect box, const Scene *scene) {
    static const char *const captions[TRIP_ROWS + 1] = {
        "The driver finds room on the GPU.",    "The input crosses the link.",
        "Only the kernel does the job itself.", "The result crosses the link.",
        "The driver takes the room back.",      "Where one trip's time goes, at this size"};
    int step = scene_step(scene), threads = scene_mode_named(scene, "cpu-threads");
    canvas_text(canvas, cut_top(&box, LINE_HEIGHT + 2), (TextStyle){.size = 26}, "%s", captions[step]);
    Rect heading = cut_top(&box, LINE_HEIGHT);
    draw_step_label(canvas, &heading, scene, "measured");

    Costs costs = costs_of(scene->record);
    double longest_ms = fmax(costs.whole_ms, record_figure(scene_peer(scene, threads), figure_median_ms));
    double zoom = longest_ms / costs.whole_ms, between = zoom > 1 ? LINE_HEIGHT + GAP : GAP;
    double row_height = (box.h - between) / (TRIP_ROWS + 2), from = 0;
    for (int cost = COST_MALLOC; cost < COSTS; cost++) {
        bool current = cost - COST_MALLOC == step;
        Rect row = cut_top(&box, row_height);
        if (current)
            canvas_fill(canvas, inset(row, -10, 0), 10, INK_RAISED);
        Rect track = draw_row(canvas, row, (TextStyle){.size = 26, .bold = cost == COST_KERNEL},
                              cost_names[cost], format_percent(costs.whole_ms > 0 ? costs.share[cost] : NAN));
        canvas_set_opacity(canvas, cost - COST_MALLOC <= step ? 1 : 0.25);
        draw_bar(canvas, track, from, costs.share[cost], cost_inks[cost]);
        canvas_set_opacity(canvas, 1);
        from += costs.share[cost];
    }
    Rect rule = cut_top(&box, between);
    if (zoom > 1)
        draw_zoom(canvas, rule, zoom);
    else
        canvas_fill(canvas, centred(rule, rule.w, 2), 0, INK_BAR);
    draw_total(canvas, cut_top(&box, row_height), scene, scene->mode, longest_ms);
    draw_total(canvas, cut_top(&box, row_height), scene, threads, longest_ms);
}
