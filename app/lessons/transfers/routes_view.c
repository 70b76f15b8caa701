// A schematic of the two routes between GPUs. Nothing in it is measured.
#include "app/lessons/transfers/transfers.h"
#include "app/screen/scene.h"

static void draw_node(Canvas *canvas, Rect box, const char *name) {
    canvas_fill(canvas, box, RADIUS, INK_RAISED);
    canvas_text(canvas, box, (TextStyle){.size = 32, .bold = true, .align = ALIGN_CENTRE}, "%s", name);
}

static void draw_arrow(Canvas *canvas, Point from, Point to, Ink ink) {
    double angle = atan2(to.y - from.y, to.x - from.x);
    canvas_line(canvas, from, to, 7, ink);
    for (int side = -1; side <= 1; side += 2)
        canvas_line(canvas, to,
                    (Point){to.x - 26 * cos(angle + side * 0.5), to.y - 26 * sin(angle + side * 0.5)}, 7,
                    ink);
}

void transfers_draw_routes(Canvas *canvas, Rect box, const Scene *scene) {
    Rect inside = draw_panel(canvas, box, "schematic: the two routes, with no figures");
    if (scene_why_unavailable(scene))
        draw_notice(canvas, cut_bottom(&inside, 90), INK_WARNING, scene_why_unavailable(scene), NAN);
    Rect stage = centred(inside, fmin(inside.w, 1000), fmin(inside.h - 10, 460));
    double height = fmin(120, stage.h / 3);
    Rect host = centred(cut_top(&stage, height), 280, height), row = cut_bottom(&stage, height);
    Rect first = cut_left(&row, 220), second = cut_right(&row, 220);
    draw_node(canvas, host, "host buffer");
    draw_node(canvas, first, "GPU 0");
    draw_node(canvas, second, "GPU 1");

    bool direct = mode_has(scene_mode(scene), "route", "direct");
    TextStyle label = {.size = TEXT_BODY, .align = ALIGN_CENTRE, .bold = true};
    canvas_set_opacity(canvas, direct ? 0.35 : 1);
    draw_arrow(canvas, (Point){first.x + first.w / 2, first.y - GAP},
               (Point){host.x - GAP, host.y + height / 2}, INK_TO_CPU);
    draw_arrow(canvas, (Point){host.x + host.w + GAP, host.y + height / 2},
               (Point){second.x + second.w / 2, second.y - GAP}, INK_TO_GPU);
    canvas_text(canvas, (Rect){row.x, host.y + height + 6, row.w, LINE_HEIGHT}, label,
                "two copies, one after the other");
    canvas_set_opacity(canvas, direct ? 1 : 0.35);
    draw_arrow(canvas, (Point){row.x + GAP, row.y + height * 0.7},
               (Point){row.x + row.w - GAP, row.y + height * 0.7}, INK_PEER);
    canvas_text(canvas, (Rect){row.x, row.y, row.w, height * 0.6}, label, "one copy, with cudaMemcpyDefault");
    canvas_set_opacity(canvas, 1);
}
