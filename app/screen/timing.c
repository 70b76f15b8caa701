// The timing overlay, and the sheet that it lies on.
#include "app/screen/frame.h"
#include "app/screen/spans.h"

Rect draw_sheet(Canvas *canvas, Rect box) {
    canvas_begin_layer(canvas);
    canvas_fill(canvas, box, RADIUS, INK_PANEL);
    canvas_outline(canvas, box, RADIUS, 2, INK_BAR);
    return inset(box, PADDING + 6, PADDING - 4);
}

static void draw_window_status(Canvas *canvas, Rect row, const WindowStatus *window) {
    TextStyle style = {.ink = INK_MUTED, .may_elide = true};
    cut_left(&row, canvas_text(canvas, row, style, "%s frames a second, %s each · ",
                               format_count(window->frames_per_s).text, format_ms(window->frame_ms).text));
    if (window->why_no_interop)
        canvas_text(canvas, row, style, "pictures go through the host: %s", window->why_no_interop);
    else
        canvas_text(canvas, row, style, "pictures written by CUDA into OpenGL: %s",
                    format_count((double)window->interop_count).text);
}

void draw_timing(Canvas *canvas, Rect area, const Scene *scene) {
    Rect inside = draw_sheet(canvas, cut_bottom(&area, 400));
    if (scene->window)
        draw_window_status(canvas, cut_bottom(&inside, LINE_HEIGHT + 6), scene->window);
    draw_run(canvas, inside, scene);
}
