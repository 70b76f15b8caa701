// Three warpgroups share the tensor cores: while one has its products made, the others are in their softmax.
#include "app/lessons/attention/view.h"

enum { GROUPS = 3, SLOTS = 6, NAME_WIDTH = 210 };

static void draw_span(Canvas *canvas, Rect lane, int slot, int slots, Ink ink, bool lit, const char *text) {
    int first = MAX(slot, 0), end = MIN(slot + slots, SLOTS);
    if (first >= end)
        return;
    double unit = lane.w / SLOTS;
    Rect span = {lane.x + first * unit, lane.y, (end - first) * unit - 4, lane.h};
    canvas_tint(canvas, span, 8, ink, lit ? LIT : FAINT);
    TextStyle style = {
        .size = CAUSE_TEXT_SIZE, .ink = lit ? INK_ON_CHART : INK_TEXT, .align = ALIGN_CENTRE, .bold = lit};
    canvas_text(canvas, span, style, "%s", text);
}

static Rect draw_lane_name(Canvas *canvas, Rect lane, bool bold, const char *name) {
    canvas_text(canvas, cut_left(&lane, NAME_WIDTH), (TextStyle){.size = CAUSE_TEXT_SIZE, .bold = bold}, "%s",
                name);
    return lane;
}

void turns_draw(Canvas *canvas, Rect box, const Scene *scene) {
    int now = scene_step(scene);
    const char *worker = used_mma_sync(scene->record) ? "warp" : "warpgroup";
    draw_cause_heading(canvas, &box, scene, "schematic",
                       "The tensor cores work for %s %d, while the others do their softmax", worker,
                       now % GROUPS + 1);
    box = centred(box, box.w, fmin(box.h, 520));
    Rect axis = cut_bottom(&box, CAUSE_LINE_HEIGHT);
    Rect cores = draw_lane_name(canvas, cut_bottom(&box, box.h / 5), true, "tensor cores");
    cut_bottom(&box, box.h / 8);
    for (int group = 0; group < GROUPS; group++) {
        g_autofree char *name = g_strdup_printf("%s %d", worker, group + 1),
                        *whose = g_strdup_printf("for %d", group + 1);
        Rect lane = draw_lane_name(canvas, row_of(box, group, GROUPS, 10), false, name);
        for (int slot = group - GROUPS; slot < SLOTS; slot += GROUPS) {
            draw_span(canvas, lane, slot, 1, INK_KERNEL, slot == now, "products");
            draw_span(canvas, lane, slot + 1, GROUPS - 1, INK_PEER, now > slot && now < slot + GROUPS,
                      "softmax");
            draw_span(canvas, cores, slot, 1, INK_KERNEL, slot == now, whose);
        }
    }
    cut_left(&axis, NAME_WIDTH);
    canvas_text(canvas, axis, (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED},
                "time →   the real turns overlap a little, and have gaps, as the counter shows");
}

Steps turns_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){SLOTS, 2};
}
