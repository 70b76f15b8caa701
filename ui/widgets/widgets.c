#include "ui/widgets/widgets.h"

Rect draw_panel(Canvas *canvas, Rect box, const char *heading) {
    canvas_fill(canvas, box, RADIUS, INK_PANEL);
    Rect inside = inset(box, PADDING, 14);
    if (heading) {
        canvas_text(canvas, cut_top(&inside, LINE_HEIGHT), (TextStyle){.ink = INK_MUTED}, "%s", heading);
        cut_top(&inside, 6);
    }
    return inside;
}

static const TextStyle tile_value_style = {.size = TILE_VALUE_SIZE, .bold = true};
static const TextStyle tile_label_style = {.size = TEXT_BODY};

static double tile_width(Canvas *canvas, const Tile *tile) {
    return fmax(canvas_text_width(canvas, tile_value_style, tile->value),
                fmax(canvas_text_width(canvas, tile_label_style, tile->label),
                     canvas_text_width(canvas, (TextStyle){0}, tile->note)));
}

void tile_note_device(Tile *tile, const char *device) {
    TILE_PRINT(tile->note, "on %s", device);
    tile->note_may_elide = true;
}

static void draw_tile(Canvas *canvas, Rect box, const Tile *tile) {
    TextStyle large = tile_value_style;
    large.ink = tile->ink;
    canvas_text(canvas, cut_top(&box, 60), large, "%s", tile->value);
    canvas_text(canvas, cut_top(&box, 31), tile_label_style, "%s", tile->label);
    TextStyle small = {.ink = INK_MUTED, .may_elide = tile->note_may_elide};
    canvas_text(canvas, cut_top(&box, 29), small, "%s", tile->note);
}

// Equal columns keep the figures in their places from rung to rung. Where one does not fit, each gets its
// share.
void draw_tiles(Canvas *canvas, Rect row, const Tile *tiles, int count) {
    enum { BETWEEN = 28 };
    canvas_fill(canvas, row, RADIUS, INK_PANEL);
    row = inset(row, PADDING + 6, 8);
    double room = row.w - BETWEEN * (count - 1), widest = 0, all = 0;
    for (int i = 0; i < count; i++) {
        widest = fmax(widest, tile_width(canvas, &tiles[i]));
        all += tile_width(canvas, &tiles[i]);
    }
    for (int i = 0; i < count; i++) {
        double share = widest <= room / count ? 1.0 / count : tile_width(canvas, &tiles[i]) / all;
        draw_tile(canvas, cut_left(&row, room * share), &tiles[i]);
        cut_left(&row, BETWEEN);
    }
}

static bool starts_group(const Bar *bars, int i) {
    return bars[i].group && (i == 0 || g_strcmp0(bars[i].group, bars[i - 1].group) != 0);
}

static double longest_of_group(const Bar *bars, int count, const Bar *bar) {
    double largest = 0;
    for (int i = 0; i < count; i++)
        if (bar->one_scale || g_strcmp0(bars[i].group, bar->group) == 0)
            largest = fmax(largest, fmax(bars[i].amount, bars[i].other.amount));
    return largest;
}

static void hint_at_bar(Canvas *canvas, const Bar *bar, double share) {
    g_autofree char *value = g_strjoin(" ", bar->value.text, bar->unit, NULL);
    if (bar->other.amount > 0)
        canvas_hint(canvas, "%s: %s, and %s on the %s", bar->label, value, bar->other.value.text,
                    bar->other.name.text);
    else
        canvas_hint(canvas, "%s: %s, %s of the longest bar", bar->label, value, format_percent(share).text);
}

// Where a row has room for one line only, the bar lies behind its text.
static void draw_bar(Canvas *canvas, Rect row, const Bar *bar, double longest) {
    double share = bar->amount / longest;
    bool two_lines = row.h >= 50;
    Rect frame = inset(row, -12, two_lines ? 2 : 1), text = centred(row, row.w, two_lines ? 46 : row.h);
    Rect track = two_lines ? cut_bottom(&text, 9) : inset(frame, 2, 2);
    cut_bottom(&text, two_lines ? 5 : 0);
    if (bar->chosen)
        canvas_fill(canvas, frame, 10, INK_RAISED);
    if (bar->chosen && !two_lines)
        canvas_outline(canvas, frame, 10, 2, bar->ink);
    if (share > 0 && canvas_is_pointed_at(canvas, row))
        hint_at_bar(canvas, bar, share);
    if (bar->other.amount > 0) {
        track.h += two_lines ? 4 : 3;
        Rect lower = cut_bottom(&track, two_lines ? OTHER_BAR_HEIGHT : 3);
        cut_bottom(&track, 1);
        canvas_fill(canvas, cut_left(&lower, fmax(lower.h, lower.w * bar->other.amount / longest)), 3,
                    INK_OTHER_MACHINE);
    }
    if (share > 0)
        canvas_tint(canvas, cut_left(&track, fmax(track.w * share, two_lines ? track.h : 4)), 6, bar->ink,
                    two_lines     ? 1
                    : bar->chosen ? 0.3
                                  : 0.42);

    TextStyle style = {.size = row.h >= 62 ? TEXT_BODY : TEXT_SMALL,
                       .ink = bar->faint && !bar->chosen && two_lines ? INK_MUTED : INK_TEXT,
                       .align = ALIGN_RIGHT,
                       .bold = bar->chosen};
    cut_right(&text, canvas_text(canvas, text, style, "%s", bar->value.text) + 10);
    style.align = ALIGN_LEFT;
    canvas_text(canvas, text, style, "%s", bar->label);
}

void draw_bars(Canvas *canvas, Rect box, const Bar *bars, int count, Rect *rows) {
    int headings = 0;
    for (int i = 0; i < count; i++)
        headings += starts_group(bars, i);
    double height = fmin(76, (box.h - headings * GROUP_HEADING_HEIGHT) / count);
    for (int i = 0; i < count; i++) {
        if (starts_group(bars, i))
            canvas_text(canvas, cut_top(&box, GROUP_HEADING_HEIGHT),
                        (TextStyle){.ink = INK_MUTED, .bold = true}, "%s", bars[i].group);
        Rect row = cut_top(&box, height);
        draw_bar(canvas, row, &bars[i], longest_of_group(bars, count, &bars[i]));
        if (rows)
            rows[i] = row;
    }
}

void draw_wide_bar(Canvas *canvas, Rect row, const char *name, double share, ShortText value, bool chosen) {
    enum { VALUE_WIDTH = 190 };
    TextStyle style = {.size = 28, .ink = chosen ? INK_ACCENT : INK_MUTED, .bold = chosen};
    canvas_text(canvas, cut_left(&row, WIDE_BAR_NAME_WIDTH), style, "%s", name);
    cut_left(&row, GAP);
    Rect bar = cut_left(&row, fmax(4, (row.w - VALUE_WIDTH) * fmin(fmax(share, 0), 1)));
    canvas_fill(canvas, centred(bar, bar.w, bar.h * 0.72), 6, chosen ? INK_ACCENT : INK_BAR);
    cut_left(&row, GAP);
    canvas_text(canvas, row, (TextStyle){.size = 38, .bold = true}, "%s", value.text);
}

void draw_notice(Canvas *canvas, Rect box, Ink ink, const char *text, double share) {
    Rect middle = centred(box, fmin(box.w, 860), isnan(share) ? box.h : fmin(box.h, 110));
    if (!isnan(share)) {
        Rect track = cut_bottom(&middle, 14);
        canvas_fill(canvas, track, 7, INK_RAISED);
        canvas_fill(canvas, cut_left(&track, track.w * share), 7, INK_ACCENT);
    }
    canvas_paragraph(canvas, middle, (TextStyle){.size = 28, .ink = ink, .align = ALIGN_CENTRE}, text);
}

void draw_legend_key(Canvas *canvas, Rect *row, Ink ink, const char *label) {
    TextStyle style = {.ink = INK_MUTED, .align = ALIGN_RIGHT};
    cut_right(row, canvas_text(canvas, *row, style, "%s", label) + 8);
    canvas_fill(canvas, centred(cut_right(row, 18), 18, 18), 4, ink);
    cut_right(row, 22);
}

void draw_hint(Canvas *canvas, Rect whole) {
    Point at;
    const char *hint = canvas_current_hint(canvas, &at);
    if (!*hint)
        return;
    TextStyle style = {.size = TEXT_BODY, .ink = INK_BACKGROUND, .bold = true, .may_elide = true};
    double width = fmin(canvas_text_width(canvas, style, hint) + 2 * GAP, whole.w);
    Rect box = {fmin(at.x + GAP, whole.w - width), fmax(0, at.y - 56), width, 44};
    canvas_fill(canvas, box, 8, INK_TEXT);
    canvas_text(canvas, inset(box, GAP, 0), style, "%s", hint);
}
