// An ordinary load beside a texture fetch: two ways to the same sectors of the same cache.
#include "app/lessons/memory/view.h"

enum { WAY_LOAD, WAY_TEXTURE, WAYS }; // a step for each
enum { THREADS_HEIGHT = 24, UNIT_HEIGHT = 84 };

static void draw_unit(Canvas *canvas, Rect unit, int way, bool chosen) {
    static const char *const names[WAYS] = {"load unit", "texture unit"};
    static const char *const work[WAYS] = {"takes an address", "checks an index; can convert and blend"};
    canvas_fill(canvas, unit, RADIUS, INK_RAISED);
    if (chosen)
        canvas_outline(canvas, unit, RADIUS, 3, way == WAY_TEXTURE ? INK_ACCENT : INK_MUTED);
    unit = inset(unit, 8, 6);
    TextStyle name = {.size = CAPTION_SIZE, .align = ALIGN_CENTRE, .bold = true};
    name.ink = !chosen ? INK_MUTED : way == WAY_TEXTURE ? INK_ACCENT : INK_TEXT;
    canvas_text(canvas, cut_top(&unit, 40), name, "%s", names[way]);
    canvas_text(canvas, unit, (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE}, "%s", work[way]);
}

static void draw_way(Canvas *canvas, Rect box, const Scene *scene, const SectorStrip *cache, int way) {
    WarpAccess read = warp_touch(scene->record, TOUCH_READ);
    bool chosen = scene_step(scene) == way;
    Rect code = cut_bottom(&box, CAPTION_HEIGHT), threads = cut_bottom(&box, THREADS_HEIGHT);
    cut_top(&box, 0.35 * (box.h - UNIT_HEIGHT));
    Rect unit = centred(box, fmin(box.w, 480), UNIT_HEIGHT), ports = inset(unit, RADIUS, 0);

    canvas_set_opacity(canvas, chosen ? 1 : way < scene_step(scene) ? 2 * FADED : FADED);
    for (int lane = 0; lane < WARP_LANES; lane++)
        if (read.address[lane] >= 0) {
            Rect port = column_of(ports, lane, WARP_LANES, 0);
            draw_warp_link(canvas, port, strip_place(cache, read.address[lane], read.width), INK_KERNEL);
            draw_warp_link(canvas, warp_thread_box(threads, lane), port, INK_KERNEL);
        }
    draw_warp_threads(canvas, threads, &read);
    canvas_set_opacity(canvas, 1);
    draw_unit(canvas, unit, way, chosen);
    TextStyle style = {.size = 26, .ink = chosen ? INK_TEXT : INK_MUTED, .align = ALIGN_CENTRE, .mono = true};
    canvas_text(canvas, code, style, way == WAY_LOAD ? "in[i + %d]" : "tex1Dfetch(texture, i + %d)",
                move_of_record(scene->record).offset);
}

static void draw_texture(Canvas *canvas, Rect box, const Scene *scene) {
    WarpAccess read = warp_touch(scene->record, TOUCH_READ);
    Rect top = cut_top(&box, CAPTION_HEIGHT);
    draw_step_label(canvas, &top, scene, "schematic");
    if (warp_share_used(&read) < 1)
        draw_waste_legend(canvas, &top, "for other warps");
    draw_caption(canvas, &top, INK_TEXT, "Two ways to the same %d sectors", warp_sectors(&read, NULL));
    cut_top(&box, 14);

    Rect row = cut_top(&box, fmin(72, 0.13 * box.h));
    SectorStrip cache = sector_strip(centred(row, 0.66 * row.w, row.h), read.address[0] / SECTOR_BYTES,
                                     warp_sectors(&read, NULL));
    draw_strip(canvas, &cache, &read, 1);
    canvas_text(canvas, cut_left(&row, cache.box.x - row.x - GAP),
                (TextStyle){.size = 26, .ink = INK_MUTED, .align = ALIGN_RIGHT}, "L1 cache");
    for (int way = 0; way < WAYS; way++)
        draw_way(canvas, column_of(box, way, WAYS, 72), scene, &cache, way);
}

static bool pays(const Scene *scene) {
    return scene_gain(scene, scene_rival(scene)) > 1;
}

static void texture_title(const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title,
              pays(scene) || isnan(scene_gain(scene, scene_rival(scene)))
                  ? "A texture is another way to the same cache"
                  : "A texture gains nothing: it is another way to the same cache",
              TITLE_SIZE);
}

static void texture_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    if (pays(scene))
        g_strlcpy(sentence,
                  "The same sectors are fetched, but the texture unit checks the index, so the kernel "
                  "need not.",
                  SENTENCE_SIZE);
}

const Drawing texture_drawing = {
    "texture", {WAYS, WAY_TEXTURE}, draw_texture, texture_title, texture_sentence};
