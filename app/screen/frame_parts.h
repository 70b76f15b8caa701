// What the frame of a lesson and that of the user's own file have in common.
#pragma once

#include "ui/canvas.h"

typedef struct {
    Rect top, title, sentence, footer;
    Rect body, ladder, main; // the first holds the other two
} FrameLayout;

FrameLayout frame_layout(Rect whole);

// A tour's title, which may be NULL, gets a second line if it needs one and the screen can spare it.
void make_room_for_title(Canvas *canvas, FrameLayout *layout, const char *title);

extern const TextStyle title_style, sentence_style;

// Each cuts its room off the row.
void draw_badge_text(Canvas *canvas, Rect *row, Ink ink, const char *text);
void draw_footer_message(Canvas *canvas, Rect *row, Ink ink, const char *text);
void draw_lesson_arrow(Canvas *canvas, Rect *row, int direction);
void draw_hint_if_it_fits(Canvas *canvas, Rect *row, const char *key, const char *does);
