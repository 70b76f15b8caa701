// A library cannot be watched from inside. This shows its speed, and how its result compares with ours.
#include "app/lessons/stencil/view.h"

static void draw_fact(Canvas *canvas, Rect *box, const char *name, const char *fact) {
    Rect row = cut_bottom(box, CAUSE_LINE_HEIGHT);
    canvas_text(canvas, cut_left(&row, 150), (TextStyle){.size = CAUSE_TEXT_SIZE, .bold = true}, "%s", name);
    canvas_text(canvas, row, (TextStyle){.size = CAUSE_TEXT_SIZE}, "%s", fact);
}

void npp_draw(Canvas *canvas, Rect box, const Scene *scene) {
    double differing = record_figure(scene->record, figure_differing_pixels);
    g_autofree char *rounding =
        differing == 0 ? g_strdup("down, like ours: not one pixel differs")
                       : g_strdup_printf("not ours: %s pixels differ", format_count(differing).text);
    draw_cause_heading(canvas, &box, scene, "measured", "GB/s, read plus written");
    draw_fact(canvas, &box, "edges", "repeated by FilterBoxBorder; FilterBox reads past them");
    draw_fact(canvas, &box, "rounding", rounding);
    draw_rates_beside_copy(canvas, box, scene);
}
