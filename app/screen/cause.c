#include "app/screen/cause.h"

static const Cause *cause_of(const Cause *causes, const Scene *scene) {
    for (const Cause *cause = causes; cause->name; cause++)
        if (mode_has(scene_mode(scene), "picture", cause->name))
            return cause;
    return causes;
}

Steps cause_steps(const Cause *causes, const Scene *scene) {
    const Cause *cause = cause_of(causes, scene);
    return cause->steps && scene->record ? cause->steps(scene) : (Steps){0};
}

void draw_cause(Canvas *canvas, Rect box, const Scene *scene, const Cause *causes) {
    cause_of(causes, scene)->draw(canvas, box, scene);
}

bool open_measured_panel(Canvas *canvas, Rect *area, const Scene *scene) {
    if (draw_why_empty(canvas, *area, scene, scene->record))
        return false;
    draw_note(canvas, area, scene->record);
    *area = draw_panel(canvas, *area, NULL);
    return true;
}

bool open_cause_panel(Canvas *canvas, Rect *area, const Scene *scene, Tile proof, const char *checked) {
    proof.absent = proof.absent || !mode_counter(scene_mode(scene), 0);
    const Tile tiles[] = {proof,
                          scene->baseline                ? rival_tile(scene, -1)
                          : scene_mode(scene)->gpus == 0 ? time_tile(scene, "on one core")
                                                         : copy_share_tile(scene),
                          check_tile(scene, checked)};
    draw_tile_row(canvas, area, scene, tiles, G_N_ELEMENTS(tiles));
    return open_measured_panel(canvas, area, scene);
}

void draw_cause_heading(Canvas *canvas, Rect *box, const Scene *scene, const char *note, const char *format,
                        ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Rect row = cut_top(box, CAUSE_LINE_HEIGHT);
    draw_step_label(canvas, &row, scene, note);
    canvas_text(canvas, row, (TextStyle){.size = CAUSE_TEXT_SIZE}, "%s", text);
    cut_top(box, 8);
}

void draw_rung_caption(Canvas *canvas, Rect *box, const Scene *scene, int mode, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Rect row = cut_top(box, CAUSE_LINE_HEIGHT);
    bool chosen = mode == scene->mode;
    TextStyle style = {
        .size = CAUSE_TEXT_SIZE, .ink = chosen ? INK_ACCENT : INK_MUTED, .bold = true, .may_elide = true};
    if (mode >= 0)
        cut_left(&row, canvas_text(canvas, row, style, "%s", scene->lesson->modes[mode].label) + GAP);
    canvas_text(canvas, row, (TextStyle){.size = CAUSE_TEXT_SIZE, .ink = chosen ? INK_TEXT : INK_MUTED}, "%s",
                text);
}

void draw_centred_label(Canvas *canvas, Rect box, Ink ink, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    TextStyle style = {.size = TEXT_BODY, .ink = ink, .align = ALIGN_CENTRE, .bold = ink != INK_MUTED};
    canvas_text(canvas, box, style, "%s", text);
}

void draw_number_cell(Canvas *canvas, Rect box, Ink ink, double number) {
    canvas_fill(canvas, inset(box, 2, 2), fmin(8, box.h / 6), ink);
    TextStyle style = {.size = (int)fmin(40, fmax(TEXT_SMALL, 0.5 * fmin(box.h, box.w))),
                       .ink = ink == INK_RAISED || ink == INK_BAR ? INK_TEXT
                              : ink == INK_ACCENT                 ? INK_BACKGROUND
                                                                  : INK_ON_CHART,
                       .align = ALIGN_CENTRE,
                       .bold = ink != INK_RAISED};
    if (!isnan(number))
        canvas_text(canvas, inset(box, 4, 0), style, "%s", format_count(number).text);
}
