// Draws the lines that join a request's points to the same points of its match.
#include "app/lessons/flowers/views.h"

enum { MOST_LINES = 9 };

typedef struct {
    Point from, to;
} Line;

typedef struct {
    Line line[MOST_LINES];
    int count;
} Lines;

static double side_of(Line line, Point point) {
    return (line.to.x - line.from.x) * (point.y - line.from.y) -
           (line.to.y - line.from.y) * (point.x - line.from.x);
}

static bool lines_cross(Line a, Line b) {
    return side_of(a, b.from) * side_of(a, b.to) < 0 && side_of(b, a.from) * side_of(b, a.to) < 0;
}

// Lines that run too close together cannot be told apart. A mirror is shown by lines that cross.
static bool suits(const Lines *chosen, Line line, double gap, bool mirrored) {
    bool is_apart = true, crosses = chosen->count == 0;
    for (const Line *other = chosen->line; other < chosen->line + chosen->count; other++) {
        double across = other->from.x - line.from.x, down = other->from.y - line.from.y;
        is_apart = is_apart && (mirrored ? hypot(across, down) > 2 * gap : fabs(down) > gap);
        crosses = crosses || lines_cross(*other, line);
    }
    return is_apart && (crosses || !mirrored);
}

// Goes once round the links from `first`. The labels cover the top and the bottom of each picture.
static Lines choose_lines(const Series *links, int first, Placed query, Placed match, bool mirrored) {
    Lines chosen = {0};
    for (int i = 0; i < links->rows && chosen.count < MOST_LINES; i++) {
        int row = (first + i) % links->rows;
        Line line = {point_within(query.whole, series_at(links, row, 0), series_at(links, row, 1)),
                     point_within(match.whole, series_at(links, row, 2), series_at(links, row, 3))};
        if (rect_holds(inset(query.shown, 0, query.shown.h / 9), line.from) &&
            rect_holds(inset(match.shown, 0, match.shown.h / 9), line.to) &&
            suits(&chosen, line, fmax(query.shown.h, query.shown.w) / 28, mirrored))
            chosen.line[chosen.count++] = line;
    }
    return chosen;
}

static void draw_point(Canvas *canvas, Point at, double radius) {
    canvas_dot(canvas, at, radius * 1.3, INK_ON_CHART);
    canvas_dot(canvas, at, radius, INK_TO_GPU);
}

void flowers_draw_links(Canvas *canvas, const Series *links, Placed query, Placed match, bool mirrored) {
    Lines lines = choose_lines(links, 0, query, match, mirrored);
    for (int first = 1; mirrored && first < MIN(links->rows, MAX_LINKS); first++) {
        Lines others = choose_lines(links, first, query, match, mirrored);
        lines = others.count > lines.count ? others : lines;
    }
    double size = fmax(query.shown.h, query.shown.w);
    for (const Line *line = lines.line; line < lines.line + lines.count; line++) {
        canvas_line(canvas, line->from, line->to, fmax(4, size / 140), INK_ON_CHART);
        canvas_line(canvas, line->from, line->to, fmax(2.5, size / 240), INK_TO_GPU);
    }
    for (const Line *line = lines.line; line < lines.line + lines.count; line++) {
        draw_point(canvas, line->from, fmax(5, size / 80));
        draw_point(canvas, line->to, fmax(5, size / 80));
    }
}
