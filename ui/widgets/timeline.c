#include "ui/widgets/timeline.h"

#include "ui/widgets/widgets.h"

enum { MOST_PARTS = 4 };

double axis_step(double length, double most) {
    double least = length / fmax(most, 1), power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void draw_axis(Canvas *canvas, Rect plot, Rect labels, double from_ms, double length_ms) {
    double step = axis_step(length_ms, floor(plot.w / 130));
    double per_ms = length_ms < 1 ? 1e3 : length_ms < 2000 ? 1 : 1e-3;
    const char *unit = length_ms < 1 ? "µs" : length_ms < 2000 ? "ms" : "s";
    for (int tick = (int)ceil(from_ms / step); tick * step <= from_ms + length_ms; tick++) {
        double x = plot.x + plot.w * (tick * step - from_ms) / length_ms;
        canvas_line(canvas, (Point){x, plot.y}, (Point){x, plot.y + plot.h}, 1.5, INK_GRID);
        canvas_text(canvas, (Rect){x - 60, labels.y, 120, labels.h},
                    (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE}, "%g %s", tick * step * per_ms,
                    unit);
    }
}

static void draw_bar(Canvas *canvas, Rect box, const TimelineBar *bar, bool labelled) {
    canvas_tint(canvas, box.w > 6 ? inset(box, 0.75, 0) : box, box.w > 12 ? 4 : 0, bar->ink,
                1 - bar->faintness);
    TextStyle style = {
        .ink = bar->ink == INK_BAR ? INK_TEXT : INK_ON_CHART, .align = ALIGN_CENTRE, .bold = true};
    if (labelled && bar->label && box.h >= 26 && box.w > 30 &&
        canvas_text_width(canvas, style, bar->label) <= box.w - 8)
        canvas_text(canvas, box, style, "%s", bar->label);
}

static void draw_lane(Canvas *canvas, Rect track, const Timeline *timeline, int lane) {
    double thinnest = fmax(2, canvas_pixel(canvas)), painted_to[INKS] = {0}, covered_to[MOST_PARTS] = {0};
    for (const TimelineBar *bar = timeline->bars; bar < timeline->bars + timeline->bar_count; bar++) {
        if (bar->lane != lane)
            continue;
        double left = track.x + track.w * fmax(0, (bar->start_ms - timeline->from_ms) / timeline->length_ms);
        double right = track.x + track.w * fmin(1, (bar->end_ms - timeline->from_ms) / timeline->length_ms);
        if (right < left || right <= painted_to[bar->ink]) // thousands can fall on one pixel
            continue;
        Rect box = {left, track.y, fmax(right - left, thinnest), track.h};
        box.h /= MAX(bar->parts, 1);
        box.y += bar->part * box.h;
        if (canvas_is_pointed_at(canvas, inset(box, -2, 0)))
            canvas_hint(canvas, "%s: %s, from %s", bar->label ? bar->label : "span",
                        format_ms(bar->end_ms - bar->start_ms).text, format_ms(bar->start_ms).text);
        double *covered = &covered_to[CLAMP(bar->part, 0, MOST_PARTS - 1)];
        draw_bar(canvas, box, bar, !timeline->lanes[lane].baseline && left >= *covered - 4);
        painted_to[bar->ink] = box.x + box.w;
        *covered = fmax(*covered, right);
    }
}

Rect draw_timeline(Canvas *canvas, Rect box, const Timeline *timeline) {
    if (timeline->lane_count == 0 || !(timeline->length_ms > 1e-6 && timeline->length_ms < 1e9))
        return (Rect){0};
    double name_width = 0;
    for (int lane = 0; lane < timeline->lane_count; lane++)
        name_width = fmax(name_width, canvas_text_width(canvas, (TextStyle){0}, timeline->lanes[lane].name));
    Rect labels = cut_bottom(&box, LINE_HEIGHT);
    Rect names = cut_left(&box, fmin(name_width, box.w / 3) + GAP);
    cut_right(&box, 24); // for half of the last label
    draw_axis(canvas, box, labels, timeline->from_ms, timeline->length_ms);

    double height = box.h / timeline->lane_count;
    int name_every = (int)ceil(24 / fmax(height, 1));
    for (int lane = 0; lane < timeline->lane_count; lane++) {
        const TimelineLane *own = &timeline->lanes[lane];
        Rect row = {box.x, box.y + lane * height, box.w, height};
        if (lane % name_every == 0)
            canvas_text(canvas, (Rect){names.x, row.y, names.w, row.h},
                        (TextStyle){.ink = own->baseline ? INK_MUTED
                                           : own->chosen ? INK_ACCENT
                                                         : INK_TEXT},
                        "%s", own->name);
        if (lane > 0 && own[-1].baseline && !own->baseline)
            canvas_line(canvas, (Point){names.x, row.y}, (Point){row.x + row.w, row.y}, 2, INK_BAR);
        canvas_set_opacity(canvas, own->baseline ? 0.55 : 1);
        draw_lane(
            canvas,
            centred(row, row.w,
                    fmin(timeline->bar_count && timeline->bars[timeline->bar_count - 1].parts > 1 ? 90 : 52,
                         height * 0.8)),
            timeline, lane);
        canvas_set_opacity(canvas, 1);
    }
    canvas_animates(canvas, box);
    double x = box.x + box.w * (timeline->playhead_ms - timeline->from_ms) / timeline->length_ms;
    if (x >= box.x && x <= box.x + box.w + 1)
        canvas_line(canvas, (Point){x, box.y}, (Point){x, box.y + box.h}, 3, INK_ACCENT);
    return box;
}
