// The frame round the user's own kernel or trace.
#include "app/screen/frame.h"
#include "app/screen/frame_parts.h"

// A text that was cut to fit its field may end in half a character.
static void draw_heading(Canvas *canvas, Rect row, TextStyle style, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    canvas_heading(canvas, row, style, valid);
}

static void draw_top(Canvas *canvas, Rect row, const UserHeading *heading, bool as_slide) {
    g_autofree char *place = g_utf8_make_valid(heading->place, -1),
                    *badge = g_utf8_make_valid(heading->badge, -1);
    draw_badge_text(canvas, &row, heading->badge_ink, badge);
    if (!as_slide)
        draw_lesson_arrow(canvas, &row, -1);
    Rect room = row;
    cut_right(&room, 40);
    cut_left(&row,
             canvas_text(canvas, room, (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED, .may_elide = true},
                         "%s", place));
    if (!as_slide)
        draw_lesson_arrow(canvas, &row, 1);
}

static void draw_footer(Canvas *canvas, Rect row, const Scene *scene, const UserHeading *heading) {
    int index = heading->lesson ? lesson_index(heading->lesson) : -1;
    const Lesson *lesson = index >= 0 ? lesson_at(index) : NULL;
    int mode = lesson ? lesson_mode_index(lesson, heading->mode) : -1;
    if (*scene->toast && !scene->as_slide) {
        draw_footer_message(canvas, &row, scene_message_ink(scene), scene->toast);
    } else if (mode >= 0) {
        g_autofree char *cure =
            g_strdup_printf("%s: %s, “%s”", scene->as_slide ? "The lesson" : "L opens the lesson",
                            lesson->label, lesson->modes[mode].label);
        draw_footer_message(canvas, &row, scene_message_ink(scene), cure);
    }
    if (scene->as_slide)
        return;
    draw_hint_if_it_fits(canvas, &row, "?", "help");
    for (const UserKey *key = scene->user_view->keys; key->key; key++)
        if (key->hint)
            draw_hint_if_it_fits(canvas, &row, user_key_shown(key, scene->state->clicker), key->hint);
    draw_hint_if_it_fits(canvas, &row, "W", "words");
}

void draw_user_frame(Canvas *canvas, Rect whole, const Scene *scene) {
    const UserView *view = scene->user_view;
    FrameLayout layout = frame_layout(whole);
    make_room_for_title(canvas, &layout, scene->state->title);
    if (scene->as_slide && scene->state->bare) {
        layout.body = layout.main = inset(whole, GAP, GAP);
    } else {
        UserHeading heading = {0};
        view->heading(view, &heading);
        draw_heading(canvas, layout.title, title_style,
                     scene->state->title ? scene->state->title : heading.title);
        draw_heading(canvas, layout.sentence, sentence_style, heading.sentence);
        draw_top(canvas, layout.top, &heading, scene->as_slide);
        draw_footer(canvas, layout.footer, scene, &heading);
        view->draw_ladder(canvas, layout.ladder, view);
    }
    view->draw_main(canvas, layout.main, view);
    if (scene->state->words)
        draw_words(canvas, layout.body, layout.main, scene);
}
