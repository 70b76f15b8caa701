#include "app/screen/frame_parts.h"

#include "app/screen/targets.h"

enum { MARGIN = 40, LADDER_WIDTH = 340 };

const TextStyle title_style = {.size = 50, .bold = true, .may_elide = true};
const TextStyle sentence_style = {.size = 30, .ink = INK_MUTED, .may_elide = true};

FrameLayout frame_layout(Rect whole) {
    bool short_of_height = whole.h < 1000;
    Rect area = inset(whole, MARGIN, short_of_height ? 10 : 20);
    FrameLayout layout;
    layout.top = cut_top(&area, 44);
    layout.footer = cut_bottom(&area, 48);
    layout.title = cut_top(&area, short_of_height ? 64 : 76);
    layout.sentence = cut_top(&area, 46);
    cut_top(&area, short_of_height ? 8 : 18);
    cut_bottom(&area, short_of_height ? 2 : 18);
    layout.body = area;
    layout.ladder = cut_left(&area, LADDER_WIDTH);
    cut_left(&area, GAP);
    layout.main = area;
    return layout;
}

void make_room_for_title(Canvas *canvas, FrameLayout *layout, const char *title) {
    enum { SECOND_LINE = 44, LEAST_BODY = 760 };
    if (!title || canvas_text_width(canvas, title_style, title) * LEAST_HEADING_SCALE <= layout->title.w ||
        layout->body.h < LEAST_BODY)
        return;
    layout->title.h += SECOND_LINE;
    layout->sentence.y += SECOND_LINE;
    cut_top(&layout->body, SECOND_LINE);
    cut_top(&layout->ladder, SECOND_LINE);
    cut_top(&layout->main, SECOND_LINE);
}

void draw_badge_text(Canvas *canvas, Rect *row, Ink ink, const char *text) {
    TextStyle style = {.ink = ink, .bold = true, .align = ALIGN_RIGHT, .may_elide = true};
    Rect room = *row;
    cut_right(row, canvas_text(canvas, cut_right(&room, row->w * 0.6), style, "%s", text) + GAP);
}

void draw_footer_message(Canvas *canvas, Rect *row, Ink ink, const char *text) {
    TextStyle style = {.ink = ink, .align = ALIGN_RIGHT, .bold = true, .may_elide = true};
    cut_right(row, canvas_text(canvas, *row, style, "%s", text) + 30);
}

void draw_lesson_arrow(Canvas *canvas, Rect *row, int direction) {
    Rect box = cut_left(row, 26);
    TextStyle style = {
        .size = TEXT_BODY, .ink = INK_MUTED, .align = direction < 0 ? ALIGN_LEFT : ALIGN_RIGHT};
    canvas_text(canvas, box, style, direction < 0 ? "‹" : "›");
    canvas_target(canvas, inset(box, -12, 0), TARGET_MOVE_LESSON, direction);
}

void draw_hint_if_it_fits(Canvas *canvas, Rect *row, const char *key, const char *does) {
    TextStyle style = {.ink = INK_MUTED};
    g_autofree char *hint = g_strdup_printf("%s %s", key, does);
    if (canvas_text_width(canvas, style, hint) <= row->w)
        cut_left(row, canvas_text(canvas, *row, style, "%s", hint) + 26);
}
