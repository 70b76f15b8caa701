// Each load and store of one warp, against the sectors or the banks that it touches.
#include "app/lessons/memory/view.h"

static void draw_request(Canvas *canvas, Rect box, const Record *record, Touch touch) {
    static const char *const names[TOUCHES] = {[TOUCH_READ] = "One warp reads:",
                                               [TOUCH_TILE_READ] = "It reads the tile's column:",
                                               [TOUCH_WRITE] = "It writes:"};
    WarpAccess access = warp_touch(record, touch);
    bool banked = touch == TOUCH_TILE_READ;
    Rect inside = draw_panel(canvas, box, NULL), heading = cut_top(&inside, CAPTION_HEIGHT);
    if (!banked && warp_share_used(&access) < 1)
        draw_waste_legend(canvas, &heading, "not used by this warp");
    draw_caption(canvas, &heading, INK_TEXT, "%s", names[touch]);
    draw_verdict(canvas, &heading, banked ? banks_verdict(&access) : sectors_verdict(&access));
    (banked ? draw_warp_banks : draw_warp_sectors)(canvas, inside, &access);
}

void requests_draw(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_no_warp(canvas, area, scene))
        return;
    bool tiled = warp_touch(scene->record, TOUCH_TILE_READ).address[0] >= 0;
    int rows = tiled ? 3 : 2;
    draw_request(canvas, row_of(area, 0, rows, GAP), scene->record, TOUCH_READ);
    if (tiled)
        draw_request(canvas, row_of(area, 1, rows, GAP), scene->record, TOUCH_TILE_READ);
    draw_request(canvas, row_of(area, rows - 1, rows, GAP), scene->record, TOUCH_WRITE);
}

void requests_title(const Scene *scene, char title[TITLE_SIZE]) {
    if (!record_has_warp(scene->record)) {
        memory_title(scene, title);
        return;
    }
    WarpAccess read = warp_touch(scene->record, TOUCH_READ), write = warp_touch(scene->record, TOUCH_WRITE);
    g_snprintf(title, TITLE_SIZE, "For %d floats, one warp reads %d sectors and writes %d",
               warp_active_lanes(&read), warp_sectors(&read, NULL), warp_sectors(&write, NULL));
}

void requests_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              "Each dot is a thread, and its line ends at the address that the kernel's own code gave it.",
              SENTENCE_SIZE);
}
