// The small parts that the reduction's pictures share.
#include "app/lessons/reduction/view.h"

const Record *sum_rival_record(const Scene *scene) {
    int rival = lesson_rival(scene->lesson, scene->mode);
    return rival >= 0 ? scene->rungs[rival] : NULL;
}

void sum_draw_caption(Canvas *canvas, Rect *box, Side side, Ink ink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Rect row = cut_top(box, CAPTION_HEIGHT);
    bool before = side.as == SHOWN_BEFORE;
    TextStyle name = {
        .size = TEXT_BODY, .ink = before ? INK_MUTED : INK_ACCENT, .bold = true, .may_elide = true};
    if (side.as != SHOWN_ALONE)
        cut_left(&row, canvas_text(canvas, row, name, "%s", side_mode(side)->label) + 12);
    canvas_text(canvas, row,
                (TextStyle){.size = CAPTION_SIZE, .ink = before ? INK_MUTED : ink, .bold = !before}, "%s",
                text);
}

void sum_draw_heading(Canvas *canvas, Rect *box, const Scene *scene, const char *heading, const char *note) {
    Rect row = cut_top(box, HEADING_HEIGHT);
    draw_step_label(canvas, &row, scene, note);
    canvas_text(canvas, row, (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED}, "%s", heading);
}

void sum_draw_named_box(Canvas *canvas, Rect box, const char *name) {
    canvas_fill(canvas, box, 10, INK_RAISED);
    canvas_text(canvas, inset(box, 6, 0), (TextStyle){.size = TEXT_BODY, .align = ALIGN_CENTRE}, "%s", name);
}
