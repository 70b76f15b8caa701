#include "ui/widgets/plot.h"

#include "ui/widgets/timeline.h"

enum { MAX_TICKS = 12, LABEL_HEIGHT = 26, LEADER_WIDTH = 20 };

void curve_add(Curve *curve, double x, double y) {
    if (isfinite(x) && isfinite(y) && curve->count < MAX_CURVE_POINTS)
        curve->points[curve->count++] = (Point){x, y};
}

static double share_along(const Axis *axis, double value) {
    if (axis->scale == SCALE_LINEAR)
        return (value - axis->low) / (axis->high - axis->low);
    return log(value / axis->low) / log(axis->high / axis->low);
}

Point plot_place(const Plot *plot, double x, double y) {
    Rect area = plot->area;
    return (Point){area.x + area.w * share_along(&plot->x, x),
                   area.y + area.h * (1 - share_along(&plot->y, y))};
}

static bool fit_axis(Axis *axis, const Curve *curves, int count, bool upright) {
    bool linear = axis->scale == SCALE_LINEAR;
    double low = axis->low != 0 || linear ? axis->low : NAN, high = axis->high != 0 ? axis->high : NAN;
    for (const Curve *curve = curves; curve < curves + count; curve++)
        for (int i = 0; i < curve->count; i++) {
            double value = upright ? curve->points[i].y : curve->points[i].x;
            low = linear || value > 0 ? fmin(low, value) : low;
            high = fmax(high, value);
        }
    bool decades = upright && !linear;
    axis->low = decades ? pow(10, floor(log10(low))) : low;
    axis->high = decades ? fmax(high * 1.3, axis->low * 10) : upright ? high * 1.08 : high;
    return axis->high > axis->low && axis->high < 1e30 &&
           (linear ? axis->high - axis->low : axis->low) > 1e-30;
}

static int ticks_of(const Axis *axis, double most, double ticks[MAX_TICKS]) {
    bool linear = axis->scale == SCALE_LINEAR;
    double base = axis->scale == SCALE_OCTAVES ? 2 : 10;
    double low = linear ? axis->low : log(axis->low) / log(base),
           high = linear ? axis->high : log(axis->high) / log(base);
    double step =
        linear ? axis_step(high - low, floor(most)) : ceil((high - low) / fmax(floor(most), 1) - 1e-9);
    double first = linear ? ceil(low / step) * step : ceil(low - 1e-9);
    int count = 0;
    for (; count < MAX_TICKS && first + count * step <= high + 1e-9 * step; count++)
        ticks[count] = linear ? first + count * step : pow(base, first + count * step);
    return count;
}

static void draw_axes(Canvas *canvas, Plot *plot, Rect box) {
    double ticks[MAX_TICKS], label_width = 0;
    Rect x_labels = cut_bottom(&box, LINE_HEIGHT + 4);
    int count = ticks_of(&plot->y, fmin(box.h / 50, 7), ticks);
    for (int i = 0; i < count; i++)
        label_width =
            fmax(label_width, canvas_text_width(canvas, (TextStyle){0}, plot->y.format(ticks[i]).text));
    Rect y_labels = cut_left(&box, label_width + 12);
    cut_top(&box, 10);
    plot->area = box;
    TextStyle style = {.ink = INK_MUTED, .align = ALIGN_RIGHT};
    for (int i = 0; i < count; i++) {
        double y = plot_place(plot, plot->x.low, ticks[i]).y;
        canvas_line(canvas, (Point){box.x, y}, (Point){box.x + box.w, y}, 1.5, INK_GRID);
        canvas_text(canvas, (Rect){y_labels.x, y - 12, label_width, 24}, style, "%s",
                    plot->y.format(ticks[i]).text);
    }
    style.align = ALIGN_CENTRE;
    count = ticks_of(&plot->x, fmin(box.w / 115, 8), ticks);
    for (int i = 0; i < count; i++) {
        double x = plot_place(plot, ticks[i], plot->y.low).x;
        canvas_line(canvas, (Point){x, box.y + box.h}, (Point){x, box.y + box.h + 6}, 1.5, INK_BAR);
        canvas_text(canvas, (Rect){x - 60, x_labels.y + 8, 120, x_labels.h - 8}, style, "%s",
                    plot->x.format(ticks[i]).text);
    }
}

static void draw_curve(Canvas *canvas, const Plot *plot, const Curve *curve) {
    Point places[MAX_CURVE_POINTS];
    for (int i = 0; i < curve->count; i++) {
        Point value = curve->points[i],
              at = places[i] = plot_place(plot, value.x, fmax(value.y, plot->y.low));
        if (curve->only_dots || curve->count == 1)
            canvas_dot(canvas, at, curve->bold ? 10 : 7, curve->ink);
        if (canvas_is_pointed_at(canvas, (Rect){at.x - 12, at.y - 12, 24, 24}))
            canvas_hint(canvas, "%s: %s at %s", curve->label ? curve->label : "point",
                        plot->y.format(value.y).text, plot->x.format(value.x).text);
    }
    if (!curve->only_dots)
        canvas_path(canvas, places, curve->count, curve->bold ? 5 : 3, curve->ink, curve->dashed);
}

// From the top down, each as near to its curve's end as the one above allows; then back up from the bottom.
static void draw_labels(Canvas *canvas, const Plot *plot, Rect margin, const Curve *curves, int count) {
    const Curve *order[MAX_CURVES];
    double y[MAX_CURVES];
    int labelled = 0;
    for (const Curve *curve = curves; curve < curves + MIN(count, MAX_CURVES); curve++) {
        if (!curve->label || curve->count == 0 || curve->only_dots)
            continue;
        double end = plot_place(plot, plot->x.low, fmax(curve->points[curve->count - 1].y, plot->y.low)).y;
        int at = labelled++;
        for (; at > 0 && y[at - 1] > end; at--) {
            y[at] = y[at - 1];
            order[at] = order[at - 1];
        }
        y[at] = end;
        order[at] = curve;
    }
    for (int i = 1; i < labelled; i++)
        y[i] = fmax(y[i], y[i - 1] + LABEL_HEIGHT);
    for (int i = labelled - 1; i >= 0; i--) {
        y[i] = fmin(y[i], i == labelled - 1 ? plot->area.y + plot->area.h - 6 : y[i + 1] - LABEL_HEIGHT);
        TextStyle style = {.ink = order[i]->ink == INK_BAR ? INK_MUTED : order[i]->ink,
                           .bold = order[i]->bold};
        // A label that others have pushed away from its curve could be taken for a neighbour's.
        Point last = order[i]->points[order[i]->count - 1],
              end = plot_place(plot, last.x, fmax(last.y, plot->y.low));
        if (fabs(end.y - y[i]) > LABEL_HEIGHT / 2.0 && end.x > margin.x - LABEL_HEIGHT)
            canvas_line(canvas, end, (Point){margin.x + LEADER_WIDTH - 4, y[i]}, 1.5, style.ink);
        canvas_text(canvas, (Rect){margin.x + LEADER_WIDTH, y[i] - 12, margin.w - LEADER_WIDTH, 24}, style,
                    "%s", order[i]->label);
    }
}

Plot draw_plot(Canvas *canvas, Rect box, Axis x, Axis y, const Curve *curves, int count) {
    Plot plot = {{0}, x, y};
    if (!fit_axis(&plot.x, curves, count, false) || !fit_axis(&plot.y, curves, count, true))
        return plot;
    double widest = 24;
    for (int i = 0; i < count; i++)
        if (curves[i].label && !curves[i].only_dots)
            widest = fmax(widest, canvas_text_width(canvas, (TextStyle){.bold = true}, curves[i].label));
    if (y.title)
        canvas_text(canvas, cut_top(&box, LINE_HEIGHT), (TextStyle){.ink = INK_MUTED}, "%s", y.title);
    Rect margin = cut_right(&box, widest + LEADER_WIDTH + 2);
    if (x.title)
        canvas_text(canvas, cut_bottom(&box, 28), (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE}, "%s",
                    x.title);
    draw_axes(canvas, &plot, box);
    for (int bold = 0; bold < 2; bold++)
        for (int i = 0; i < count; i++)
            if (curves[i].bold == bold)
                draw_curve(canvas, &plot, &curves[i]);
    draw_labels(canvas, &plot, margin, curves, count);
    return plot;
}
