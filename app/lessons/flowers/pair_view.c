// Draws requests: one large beside its match, and the recent ones in a strip.
#include "app/lessons/flowers/flowers.h"
#include "app/screen/scene.h"

// One row of a record's recent requests.
typedef struct {
    Picture *query, *match;
    const char *name, *arrival_name; // "" for no match, and for the service's own request
    Outcome outcome;
    bool stranger;
    double number, latency_ms, score;
} Recent;

static Recent recent_at(const Record *record, int row) {
    const Series *rows = record_series(record, figure_recent);
    return (Recent){.query = record_picture(record, picture_name("query", row).text),
                    .match = record_picture(record, picture_name("match", row).text),
                    .name = record_text(record, NUMBERED(figure_match, row)),
                    .arrival_name = record_text(record, NUMBERED(figure_guest, row)),
                    .outcome = (Outcome)series_at(rows, row, RECENT_OUTCOME),
                    .stranger = series_at(rows, row, RECENT_STRANGER) != 0,
                    .number = series_at(rows, row, RECENT_NUMBER),
                    .latency_ms = series_at(rows, row, RECENT_LATENCY_MS),
                    .score = series_at(rows, row, RECENT_SCORE)};
}

static Ink ink_of(Outcome outcome) {
    return outcome == OUTCOME_RIGHT ? INK_GOOD : outcome == OUTCOME_UNKNOWN ? INK_WARNING : INK_BAD;
}

static void draw_no_match(Canvas *canvas, Rect box) {
    canvas_fill(canvas, box, 0, INK_RAISED);
    TextStyle style = {.size = box.h > 200 ? 120 : 44, .ink = INK_MUTED, .align = ALIGN_CENTRE, .bold = true};
    canvas_text(canvas, box, style, "?");
}

static void draw_verdict(Canvas *canvas, Rect line, const Recent *recent) {
    TextStyle style = {.size = TEXT_BODY, .ink = ink_of(recent->outcome), .bold = true};
    const char *mark = recent->outcome == OUTCOME_LATE      ? "✗ late: "
                       : recent->outcome == OUTCOME_WRONG   ? "✗ wrong: "
                       : recent->outcome == OUTCOME_UNKNOWN ? "? "
                                                            : "✓ ";
    cut_left(&line, canvas_text(canvas, line, style, "%s", mark));
    if (!*recent->name) {
        canvas_text(canvas, line, style,
                    *recent->arrival_name ? "unknown: E adds it"
                    : recent->stranger    ? "not in the database"
                                          : "unknown: too spoilt");
        return;
    }
    style.may_elide = true;
    canvas_text(canvas, line, style, "%s", recent->name);
}

static void draw_origin(Canvas *canvas, Rect line, const Recent *recent, double waiting) {
    TextStyle style = {.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_RIGHT};
    double taken =
        waiting > 0 ? canvas_text(canvas, line, style, "%s more to come", format_count(waiting).text)
                    : canvas_text(canvas, line, style, "%s points agree", format_count(recent->score).text);
    cut_right(&line, taken + GAP);
    style.align = ALIGN_LEFT;
    g_autofree char *long_form = g_strdup_printf("incoming #%s", format_count(recent->number).text);
    if (*recent->arrival_name)
        canvas_text(canvas, line,
                    (TextStyle){.size = TEXT_BODY, .ink = INK_ACCENT, .bold = true, .may_elide = true}, "%s",
                    recent->arrival_name);
    else
        canvas_text(canvas, line, style, "%s",
                    canvas_text_width(canvas, style, long_form) <= line.w ? long_form : "incoming");
}

static Point within(Rect box, double x, double y) {
    return (Point){box.x + x * box.w, box.y + y * box.h};
}

static void draw_links(Canvas *canvas, const Series *links, Rect query, Rect match) {
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < links->rows; i++) {
            Point ends[2] = {within(query, series_at(links, i, 0), series_at(links, i, 1)),
                             within(match, series_at(links, i, 2), series_at(links, i, 3))};
            canvas_set_opacity(canvas, pass == 0 ? 0.7 : 1);
            if (pass == 0)
                canvas_line(canvas, ends[0], ends[1], 1.8, INK_TO_GPU);
            for (int end = 0; pass == 1 && end < 2; end++) {
                canvas_dot(canvas, ends[end], 6.5, INK_ON_CHART);
                canvas_dot(canvas, ends[end], 4.8, INK_TO_GPU);
            }
        }
}

void flowers_draw_pair(Canvas *canvas, Rect box, const Record *record, int row) {
    Recent recent = recent_at(record, row);
    double tallest = fmax(recent.query->height / (double)recent.query->width, 1) * (box.w - 28) / 2 + 52;
    box = centred(box, box.w, fmin(box.h, tallest));
    Rect headings = cut_top(&box, 40);
    cut_top(&box, 4);
    cut_bottom(&box, 8);
    // Both columns are as wide as the query shows, so that each heading starts where its picture does.
    double width = fmin((box.w - 28) / 2, fmax(400, box.h * recent.query->width / recent.query->height));
    box = centred(box, 2 * width + 28, box.h);
    Rect left = cut_left(&box, width), right = cut_right(&box, width);

    draw_origin(canvas, (Rect){left.x, headings.y, left.w, headings.h}, &recent,
                record_figure(record, figure_inbox_waiting));
    draw_verdict(canvas, (Rect){right.x, headings.y, right.w, headings.h}, &recent);

    Rect query = canvas_picture(canvas, left, recent.query);
    if (recent.match)
        draw_links(canvas, record_series(record, NUMBERED(figure_links, row)), query,
                   canvas_picture(canvas, right, recent.match));
    else
        draw_no_match(canvas, centred(right, query.w, query.h));
}

static void draw_caption(Canvas *canvas, Rect line, const Recent *recent) {
    TextStyle style = {.ink = ink_of(recent->outcome)};
    ShortText latency = format_ms(recent->latency_ms);
    if (recent->outcome == OUTCOME_RIGHT)
        canvas_text(canvas, line, style, "✓ %s",
                    recent->stranger && !recent->match ? "a stranger" : latency.text);
    else if (recent->outcome == OUTCOME_LATE)
        canvas_text(canvas, line, style, "late: %s", latency.text);
    else
        canvas_text(canvas, line, style, recent->outcome == OUTCOME_WRONG ? "✗ wrong" : "? unknown");
}

void flowers_draw_strip(Canvas *canvas, Rect box, const Record *record, int chosen_row) {
    Rect inside = draw_panel(canvas, box, NULL);
    flowers_draw_wall(canvas, cut_top(&inside, 16), record, 72, 1);
    cut_top(&inside, 10);
    for (int row = 0; row < record_series(record, figure_recent)->rows; row++) {
        Recent recent = recent_at(record, row);
        Rect cell = column_of(inside, RECENT_COUNT - 1 - row, RECENT_COUNT, GAP);
        draw_caption(canvas, cut_bottom(&cell, 30), &recent);
        cut_bottom(&cell, 8);
        canvas_thumbnail(canvas, column_of(cell, 0, 2, 2), recent.query);
        if (recent.match)
            canvas_thumbnail(canvas, column_of(cell, 1, 2, 2), recent.match);
        else
            draw_no_match(canvas, column_of(cell, 1, 2, 2));
        if (row == chosen_row)
            canvas_outline(canvas, inset(cell, -4, -4), 6, 3, INK_ACCENT);
    }
}
