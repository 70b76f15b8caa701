#include "app/lessons/transfers/diagram.h"

enum { LANE_NAME_WIDTH = 96, TOTAL_WIDTH = 150, LABEL_HEIGHT = 30 };

Rect draw_place(Canvas *canvas, Rect box, const char *name, const char *note) {
    enum { ROOM_FOR_A_NOTE = 150 };
    canvas_fill(canvas, box, RADIUS, INK_RAISED);
    Rect room = inset(box, 10, box.h / 16);
    canvas_text(canvas, cut_top(&room, LINE_HEIGHT), (TextStyle){.size = LABEL_SIZE, .align = ALIGN_CENTRE},
                "%s", name);
    if (note && box.h >= ROOM_FOR_A_NOTE)
        canvas_text(canvas, cut_bottom(&room, LABEL_HEIGHT),
                    (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_CENTRE}, "%s", note);
    return room;
}

void draw_dashed_box(Canvas *canvas, Rect box, Ink ink) {
    double right = box.x + box.w, bottom = box.y + box.h;
    const Point corners[] = {
        {box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}, {box.x, box.y}};
    canvas_path(canvas, corners, G_N_ELEMENTS(corners), 2.5, ink, true);
}

void draw_unused_place(Canvas *canvas, Rect box, const char *words) {
    draw_dashed_box(canvas, box, INK_BAR);
    canvas_text(canvas, centred(box, box.w - 12, LABEL_HEIGHT),
                (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_CENTRE}, "%s", words);
}

static void draw_number(Canvas *canvas, Rect box, int number, int size) {
    TextStyle style = {.size = size, .ink = INK_ON_CHART, .align = ALIGN_CENTRE, .bold = true};
    ShortText digits = format_count(number);
    if (number > 0 && box.h >= TEXT_SMALL + 2 && canvas_text_width(canvas, style, digits.text) + 6 <= box.w)
        canvas_text(canvas, box, style, "%s", digits.text);
}

void draw_pieces(Canvas *canvas, Rect room, const Piece *pieces, int count, double side) {
    enum { APART = 5 };
    Rect row = centred(room, count * side - APART, fmin(1.3 * side, room.h - 6));
    for (int i = 0; i < count; i++) {
        Rect cell = column_of(row, i, count, APART);
        if (!pieces[i].present) {
            canvas_tint(canvas, cell, 6, INK_TO_GPU, 0.2);
            continue;
        }
        canvas_fill(canvas, cell, 6, INK_TO_GPU);
        draw_number(canvas, cell, pieces[i].number, LABEL_SIZE);
        if (pieces[i].moving)
            canvas_outline(canvas, cell, 6, 5, INK_ACCENT);
    }
}

void draw_move(Canvas *canvas, Rect box, double y, Move move) {
    Rect line = inset(box, 12, 0);
    Point left = {line.x, y}, right = {line.x + line.w, y};
    canvas_set_opacity(canvas, move.idle ? 0.35 : 1);
    canvas_arrow(canvas, move.leftward ? right : left, move.leftward ? left : right, ARROW_WIDTH, move.ink);
    canvas_set_opacity(canvas, 1);
    TextStyle style = {.size = LABEL_SIZE, .ink = move.ink, .align = ALIGN_CENTRE};
    if (move.over)
        canvas_text(canvas, (Rect){line.x, y - 12 - LABEL_HEIGHT, line.w, LABEL_HEIGHT}, style, "%s",
                    move.over);
    if (move.under)
        canvas_text(canvas, (Rect){line.x, y + 12, line.w, LABEL_HEIGHT}, style, "%s", move.under);
}

Rect span_on(const Lanes *lanes, Rect lane, double from_ms, double ms) {
    return (Rect){lane.x + from_ms * lanes->per_ms, lane.y, ms * lanes->per_ms, lane.h};
}

Lanes draw_lanes(Canvas *canvas, Rect box, const char *const names[2], double trip_ms, double longest_ms) {
    Rect labels = cut_left(&box, LANE_NAME_WIDTH);
    cut_right(&box, TOTAL_WIDTH);
    Lanes lanes = {{row_of(box, 0, 2, 4), row_of(box, 1, 2, 4)}, box, box.w / fmax(longest_ms, trip_ms)};
    for (int i = 0; i < 2; i++) {
        canvas_text(canvas, row_of(labels, i, 2, 4), (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED}, "%s",
                    names[i]);
        canvas_fill(canvas, span_on(&lanes, lanes.lane[i], 0, trip_ms), 4, INK_RAISED);
    }
    Rect total = {box.x + trip_ms * lanes.per_ms + GAP, box.y, TOTAL_WIDTH - GAP, box.h};
    canvas_text(canvas, total, (TextStyle){.size = 32, .bold = true}, "%s", format_ms(trip_ms).text);
    return lanes;
}

void draw_span(Canvas *canvas, Rect span, Ink ink, int number, bool current) {
    span = span.w > 6 ? inset(span, 1, 0) : centred(span, fmax(span.w, 3), span.h);
    canvas_fill(canvas, span, span.w > 12 ? 4 : 0, ink);
    draw_number(canvas, span, number, TEXT_SMALL);
    if (current)
        canvas_outline(canvas, span.w > 12 ? span : inset(span, -4, 0), 4, 4, INK_ACCENT);
}

bool trip_parts(const Record *record, TripParts *parts) {
    double up = fmax(0, record_figure(record, figure_upload_ms)),
           kernel = fmax(0, record_figure(record, figure_kernel_ms)),
           down = fmax(0, record_figure(record, figure_download_ms)),
           whole = record_figure(record, figure_median_ms);
    double stretch = whole / (up + kernel + down);
    *parts = (TripParts){up * stretch, kernel * stretch, down * stretch, whole};
    return stretch > 0 && isfinite(stretch);
}

RouteRow draw_route_row(Canvas *canvas, Rect both_rows, int index, const Scene *scene, int mode) {
    double apart = both_rows.h / 16;
    Rect row = row_of(inset(both_rows, 0, 2), index, 2, apart);
    double height = row.h;
    if (index > 0)
        canvas_fill(canvas, (Rect){row.x, row.y - apart * 0.4, row.w, 2}, 0, INK_GRID);
    RouteRow parts = {.heading = cut_top(&row, fmax(LINE_HEIGHT, height * 0.14))};
    cut_top(&row, height * 0.025);
    parts.lanes = cut_bottom(&row, fmax(54, height * 0.26));
    cut_bottom(&row, height * 0.05);
    parts.places = row;
    TextStyle style = {
        .size = HEADING_SIZE, .ink = mode == scene->mode ? INK_ACCENT : INK_MUTED, .bold = true};
    const char *name = mode >= 0 ? scene->lesson->modes[mode].label : "";
    cut_left(&parts.heading, canvas_text(canvas, parts.heading, style, "%s", name) + GAP);
    return parts;
}

void draw_lane_keys(Canvas *canvas, Rect *row) {
    draw_legend_key(canvas, row, INK_TO_CPU, "to CPU");
    draw_legend_key(canvas, row, INK_KERNEL, "kernel");
    draw_legend_key(canvas, row, INK_TO_GPU, "to GPU");
    draw_legend_key(canvas, row, INK_CPU_WORK, "CPU copies");
}
