// Misaligned reads, warp after warp: the sector that two warps share comes from GPU memory only once.
#include "app/lessons/memory/view.h"

enum { WARPS = 2 }; // a step for each
enum { NAME_WIDTH = 128, THREADS_HEIGHT = 24, WARP_BYTES = WARP_LANES * FLOAT_BYTES };

typedef struct {
    WarpAccess reads[WARPS];
    int warps_so_far;
    SectorStrip memory, cache;
} CachePicture;

static bool wants(const WarpAccess *read, int64_t sector) {
    for (int lane = 0; lane < WARP_LANES; lane++)
        if (read->address[lane] >= 0 && read->address[lane] / SECTOR_BYTES == sector)
            return true;
    return false;
}

static Rect sector_place(const SectorStrip *strip, int64_t sector) {
    return strip_place(strip, sector * SECTOR_BYTES, SECTOR_BYTES);
}

// The sector in which the second warp starts, if the first wants it too; or -1.
static int64_t shared_sector(const WarpAccess reads[WARPS]) {
    int64_t sector = reads[1].address[0] / SECTOR_BYTES;
    return reads[1].address[0] >= 0 && wants(&reads[0], sector) ? sector : -1;
}

// An arrow for each sector that has been fetched. Those of this step are bright.
static void draw_fetches(Canvas *canvas, const CachePicture *picture) {
    for (int i = 0; i < picture->cache.runs[0].sectors; i++) {
        int64_t sector = picture->cache.runs[0].first + i;
        int first_warp = wants(&picture->reads[0], sector)   ? 0
                         : wants(&picture->reads[1], sector) ? 1
                                                             : WARPS;
        Rect from = sector_place(&picture->memory, sector), to = sector_place(&picture->cache, sector);
        canvas_fill(canvas, from, 6, first_warp < picture->warps_so_far ? INK_BAR : INK_RAISED);
        if (first_warp < picture->warps_so_far)
            canvas_arrow(canvas, (Point){centre_of(from).x, from.y + from.h + 10},
                         (Point){centre_of(to).x, to.y - 10}, 4,
                         first_warp == picture->warps_so_far - 1 ? INK_TEXT : INK_BAR);
    }
}

static void draw_shared_sector(Canvas *canvas, Rect label, const CachePicture *picture, int64_t sector) {
    Rect top = sector_place(&picture->memory, sector), bottom = sector_place(&picture->cache, sector);
    Rect both = inset((Rect){top.x, top.y, top.w, bottom.y + bottom.h - top.y}, -6, -6);
    canvas_outline(canvas, both, 10, 4, INK_ACCENT);
    label.x = centre_of(both).x - label.w / 2;
    canvas_text(canvas, inset(label, label.w / 4, 0),
                (TextStyle){.size = 26, .ink = INK_ACCENT, .align = ALIGN_CENTRE, .bold = true},
                "fetched once, used by both warps");
}

static void draw_warp(Canvas *canvas, Rect box, const CachePicture *picture, int warp) {
    const WarpAccess *read = &picture->reads[warp];
    Rect label = cut_bottom(&box, CAPTION_HEIGHT), threads = cut_bottom(&box, THREADS_HEIGHT);
    bool has_read = warp < picture->warps_so_far;
    if (has_read)
        draw_strip_links(canvas, threads, &picture->cache, read);
    canvas_set_opacity(canvas, has_read ? 1 : FADED);
    draw_warp_threads(canvas, threads, read);
    canvas_set_opacity(canvas, 1);

    int sectors = warp_sectors(read, NULL), found = warp > 0 && shared_sector(picture->reads) >= 0;
    TextStyle style = {.size = 26, .ink = has_read ? INK_TEXT : INK_MUTED, .align = ALIGN_CENTRE};
    if (has_read)
        canvas_text(canvas, label, style, "warp %d: %d sectors, %d of them new", warp, sectors,
                    sectors - found);
    else
        canvas_text(canvas, label, style, "warp %d", warp);
}

static void draw_name(Canvas *canvas, Rect beside, const char *name) {
    Rect box = {beside.x - NAME_WIDTH, centre_of(beside).y - 40, NAME_WIDTH - 8, 80};
    canvas_paragraph(canvas, box, (TextStyle){.size = 26, .ink = INK_MUTED}, name);
}

static void draw_cache(Canvas *canvas, Rect box, const Scene *scene) {
    CachePicture picture = {
        {warp_touch(scene->record, TOUCH_READ), warp_touch(scene->record, TOUCH_NEXT_READ)},
        scene_step(scene) + 1};
    int offset = move_of_record(scene->record).offset;
    Rect top = cut_top(&box, CAPTION_HEIGHT);
    draw_step_label(canvas, &top, scene, "to scale");
    draw_waste_legend(canvas, &top, "for other warps");
    draw_caption(canvas, &top, INK_TEXT, "Thread i reads in[i + %d]", offset);

    cut_left(&box, NAME_WIDTH);
    Rect label = cut_top(&box, CAPTION_HEIGHT + 8);
    int64_t first = offset * FLOAT_BYTES / SECTOR_BYTES;
    int sectors = WARPS * WARP_BYTES / SECTOR_BYTES + 1;
    double height = box.h;
    picture.memory = sector_strip(cut_top(&box, 0.12 * height), first, sectors);
    cut_top(&box, 0.2 * height);
    picture.cache = sector_strip(cut_top(&box, 0.17 * height), first, sectors);
    draw_fetches(canvas, &picture);
    draw_strip(canvas, &picture.cache, picture.reads, picture.warps_so_far);
    for (int warp = 0; warp < WARPS; warp++)
        if (warp_active_lanes(&picture.reads[warp]) > 0)
            draw_warp(canvas, column_of(box, warp, WARPS, 72), &picture, warp);
    if (picture.warps_so_far == WARPS && shared_sector(picture.reads) >= 0)
        draw_shared_sector(canvas, cut_top(&label, CAPTION_HEIGHT), &picture, shared_sector(picture.reads));
    draw_name(canvas, picture.memory.box, "GPU memory");
    draw_name(canvas, picture.cache.box, "cache");
}

static bool starts_a_sector(const Scene *scene) {
    return move_of_record(scene->record).offset * FLOAT_BYTES % SECTOR_BYTES == 0;
}

static void cache_title(const Scene *scene, char title[TITLE_SIZE]) {
    int offset = move_of_record(scene->record).offset;
    double gain = scene_gain(scene, scene_rival(scene));
    g_snprintf(title, TITLE_SIZE, "An offset of %d %s", offset,
               starts_a_sector(scene) ? "is aligned again, and needs no extra sector"
               : gain >= 1            ? "needs one more sector, but the cache hides it"
                                      : "needs one more sector for each warp");
}

static void cache_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    if (starts_a_sector(scene))
        g_strlcpy(sentence,
                  "A sector holds 8 floats, so after a shift by whole sectors each warp still fills "
                  "all of its own.",
                  SENTENCE_SIZE);
}

const Drawing cache_drawing = {"cache", {WARPS, WARPS - 1}, draw_cache, cache_title, cache_sentence};
