#include "app/screen/card.h"

#include <string.h>

#include "app/screen/frame_parts.h"

enum { SIDE_MARGIN = 110, BULLET_WIDTH = 56, TITLE_HEIGHT = 150, CAPTION_HEIGHT = 100 };

static int line_count(const Card *card) {
    return card->lines ? (int)g_strv_length((char **)card->lines) : 0;
}

// A line between backticks is code, or something to type. Free it.
static char *line_at(const Card *card, int index, TextStyle *style) {
    const char *line = card->lines[index];
    style->mono = line[0] == '`' && line[1] != '`' && strchr(line + 1, '`') == line + strlen(line) - 1;
    style->ink = style->mono ? INK_ACCENT : style->ink;
    return style->mono ? g_strndup(line + 1, strlen(line) - 2) : g_strdup(line);
}

static double height_of_lines(Canvas *canvas, double width, TextStyle style, const Card *card, double gap) {
    double height = 0;
    for (int i = 0; i < line_count(card); i++) {
        TextStyle own = style;
        g_autofree char *line = line_at(card, i, &own);
        height += canvas_paragraph_height(canvas, width, own, line) + gap;
    }
    return height;
}

// As large as fits. Lines that are too long even for the smallest text share the room, and lose their ends.
static void draw_lines(Canvas *canvas, Rect box, const Card *card, TextStyle style) {
    enum { LEAST_ROW = 40 };
    const double spacing = 0.7;
    Rect bullets = cut_left(&box, card->opens ? 0 : BULLET_WIDTH);
    while (style.size > TEXT_SMALL &&
           height_of_lines(canvas, box.w, style, card, spacing * style.size) > box.h)
        style.size -= 2;
    double gap = spacing * style.size;
    bool fits = height_of_lines(canvas, box.w, style, card, gap) <= box.h;
    if (fits && !card->opens) // few lines spread out
        gap = fmin(1.4 * style.size,
                   (box.h - height_of_lines(canvas, box.w, style, card, 0)) / MAX(1, line_count(card)));
    double share = fmax(LEAST_ROW, box.h / MAX(1, line_count(card)));
    for (int i = 0; i < line_count(card); i++) {
        TextStyle own = style;
        g_autofree char *line = line_at(card, i, &own);
        Rect row = cut_top(&box, fits ? canvas_paragraph_height(canvas, box.w, own, line) + 1 : share);
        (fits ? canvas_paragraph : canvas_heading)(canvas, row, own, line);
        if (!card->opens)
            canvas_dot(canvas, (Point){bullets.x + 14, row.y + 0.62 * style.size}, 0.18 * style.size,
                       INK_ACCENT);
        cut_top(&box, fits ? gap - 1 : 0);
    }
}

static void draw_title_card(Canvas *canvas, Rect area, const Card *card) {
    TextStyle style = title_style;
    style.size = 96;
    Rect upper = cut_top(&area, area.h * 0.55);
    double height = canvas_paragraph_height(canvas, upper.w, style, card->title) + 2 * GAP;
    canvas_heading(canvas, cut_bottom(&upper, height), style, card->title);
    cut_top(&area, GAP);
    canvas_fill(canvas, (Rect){area.x, area.y, 180, 8}, 4, INK_ACCENT);
    cut_top(&area, 3 * GAP);
    draw_lines(canvas, area, card, (TextStyle){.size = 44, .ink = INK_MUTED, .may_elide = true});
}

static void draw_text_card(Canvas *canvas, Rect area, const Card *card) {
    TextStyle style = title_style;
    style.size = 64;
    canvas_heading(canvas, cut_top(&area, TITLE_HEIGHT), style, card->title);
    cut_top(&area, 2 * GAP);
    draw_lines(canvas, area, card, (TextStyle){.size = 48, .may_elide = true});
}

static void draw_picture_card(Canvas *canvas, Rect area, const Card *card) {
    TextStyle style = title_style;
    style.size = 38;
    style.align = ALIGN_CENTRE;
    if (*card->title)
        canvas_heading(canvas, cut_bottom(&area, CAPTION_HEIGHT), style, card->title);
    canvas_picture(canvas, area, card->picture);
}

void draw_card(Canvas *canvas, Rect whole, const Scene *scene) {
    const Card *card = &scene->card;
    FrameLayout layout = frame_layout(whole);
    Rect area = {layout.body.x, layout.top.y, layout.body.w, layout.footer.y - layout.top.y};
    if (card->picture)
        draw_picture_card(canvas, area, card);
    else
        (card->opens ? draw_title_card : draw_text_card)(canvas, inset(area, SIDE_MARGIN - area.x, 2 * GAP),
                                                         card);
    if (scene->as_slide)
        return;
    draw_footer_message(canvas, &layout.footer, scene_message_ink(scene), scene->toast);
    draw_hint_if_it_fits(canvas, &layout.footer, "?", "help");
    draw_hint_if_it_fits(canvas, &layout.footer, scene->state->clicker ? "← →" : "PgUp PgDn",
                         "walk the tour");
}
