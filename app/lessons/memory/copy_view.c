// A copy: one warp between the array that it reads and the one that it writes, both at one scale.
#include "app/lessons/memory/view.h"

enum { STEP_READ, STEP_WRITE, STEPS };
enum { NAME_WIDTH = 96, THREADS_HEIGHT = 38 };

static void draw_name(Canvas *canvas, Rect beside, const char *name) {
    TextStyle style = {.size = CAPTION_SIZE, .ink = INK_MUTED};
    canvas_text(canvas, (Rect){beside.x - NAME_WIDTH, beside.y, NAME_WIDTH, beside.h}, style, "%s", name);
}

// A bracket over each sector, so that the word has a picture.
static void draw_sector_names(Canvas *canvas, Rect row, const SectorStrip *strip) {
    for (int i = 0; i < strip->runs[0].sectors; i++) {
        Rect sector = strip_place(strip, (strip->runs[0].first + i) * SECTOR_BYTES, SECTOR_BYTES);
        Rect label = {sector.x, row.y, sector.w, row.h};
        Rect bracket = inset(cut_bottom(&label, 14), 2, 0);
        const Point corners[] = {{bracket.x, bracket.y + 8},
                                 {bracket.x, bracket.y},
                                 {bracket.x + bracket.w, bracket.y},
                                 {bracket.x + bracket.w, bracket.y + 8}};
        canvas_path(canvas, corners, G_N_ELEMENTS(corners), 2, INK_MUTED, false);
        canvas_text(canvas, label, (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_CENTRE},
                    i == 0 ? "one sector: 8 floats" : "32 bytes");
    }
}

static void draw_array(Canvas *canvas, Rect threads, const SectorStrip *strip, const WarpAccess *access,
                       bool touched) {
    if (touched)
        draw_strip_links(canvas, threads, strip, access);
    draw_strip(canvas, strip, access, touched ? 1 : 0);
}

static void draw_copy(Canvas *canvas, Rect box, const Scene *scene, bool names_sectors) {
    WarpAccess read = warp_touch(scene->record, TOUCH_READ), write = warp_touch(scene->record, TOUCH_WRITE);
    int stride = move_of_record(scene->record).stride;
    bool written = scene_step(scene) >= STEP_WRITE;

    Rect top = cut_top(&box, CAPTION_HEIGHT), bottom = cut_bottom(&box, CAPTION_HEIGHT);
    draw_step_label(canvas, &top, scene, "to scale");
    if (stride > 1)
        draw_caption(canvas, &top, INK_TEXT, "Thread i reads in[i × %d]:", stride);
    else
        draw_caption(canvas, &top, INK_TEXT, "Thread i reads in[i]:");
    draw_verdict(canvas, &top, sectors_verdict(&read));
    if (warp_share_used(&read) < 1)
        draw_waste_legend(canvas, &bottom, "fetched for nothing");
    draw_caption(canvas, &bottom, written ? INK_TEXT : INK_MUTED, "It writes out[i]%s",
                 written ? ":" : " next");
    if (written)
        draw_verdict(canvas, &bottom, sectors_verdict(&write));

    cut_left(&box, NAME_WIDTH);
    Rect above = cut_top(&box, names_sectors ? 50 : LINE_HEIGHT), below = cut_bottom(&box, LINE_HEIGHT + 4);
    double strip_height = fmin(80, 0.17 * box.h);
    int sectors = WARP_LANES * stride * FLOAT_BYTES / SECTOR_BYTES;
    SectorStrip in = sector_strip(cut_top(&box, strip_height), 0, sectors),
                out = sector_strip(cut_bottom(&box, strip_height), 0, sectors);
    Rect threads = centred(box, box.w, THREADS_HEIGHT);
    draw_array(canvas, threads, &in, &read, true);
    draw_array(canvas, threads, &out, &write, written);
    draw_warp_threads(canvas, threads, &read);
    (names_sectors ? draw_sector_names : draw_strip_scale)(canvas, above, &in);
    draw_strip_scale(canvas, below, &out);
    draw_name(canvas, in.box, "in");
    draw_name(canvas, threads, "warp");
    draw_name(canvas, out.box, "out");
}

static void draw_coalesced(Canvas *canvas, Rect box, const Scene *scene) {
    draw_copy(canvas, box, scene, move_of_record(scene->record).stride == 1);
}

static void draw_strided(Canvas *canvas, Rect box, const Scene *scene) {
    draw_copy(canvas, box, scene, false);
}

static void coalesced_title(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "A coalesced warp uses every byte that it fetches", TITLE_SIZE);
}

static void strided_title(const Scene *scene, char title[TITLE_SIZE]) {
    WarpAccess read = warp_touch(scene->record, TOUCH_READ);
    int stride = move_of_record(scene->record).stride;
    if (stride == 1)
        g_strlcpy(title, "A stride of 1 is the coalesced copy again", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "At a stride of %d, a warp uses %s of what it fetches", stride,
                   format_share_used(&read).text);
}

// Sectors alone do not explain a stride that skips some of them.
static void far_apart_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const double clearly_more = 1.25, asked = SECTOR_BYTES + FLOAT_BYTES;
    double moved = bytes_a_float(scene, scene->mode, figure_dram_bytes);
    if (moved > clearly_more * asked)
        g_snprintf(
            sentence, SENTENCE_SIZE,
            "Each float costs a whole sector, and this GPU fetches more around it: %s bytes move for 8 "
            "useful ones.",
            format_number(moved).text);
    else
        g_strlcpy(sentence,
                  "Each float costs a whole sector, and scattered sectors are slower to fetch than "
                  "neighbouring ones.",
                  SENTENCE_SIZE);
}

// The writes waste nothing, so the whole copy loses less than its reads do.
static void strided_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    WarpAccess read = warp_touch(scene->record, TOUCH_READ), write = warp_touch(scene->record, TOUCH_WRITE);
    int reads = warp_sectors(&read, NULL), writes = warp_sectors(&write, NULL);
    int stride = move_of_record(scene->record).stride;
    if (stride == 1)
        g_strlcpy(sentence, "Neighbouring threads read neighbouring floats, so nothing is skipped.",
                  SENTENCE_SIZE);
    else if (stride * FLOAT_BYTES > SECTOR_BYTES)
        far_apart_sentence(scene, sentence);
    else
        g_snprintf(sentence, SENTENCE_SIZE,
                   "Sectors come whole. A warp moves %d (%d read, %d written), which is %s the %d of a "
                   "coalesced warp.",
                   reads + writes, reads, writes, format_ratio((reads + writes) / (2.0 * writes)).text,
                   2 * writes);
}

const Drawing sectors_drawing = {"sectors", {STEPS, STEP_WRITE}, draw_coalesced, coalesced_title};
const Drawing stride_drawing = {"stride", {STEPS, STEP_WRITE}, draw_strided, strided_title, strided_sentence};
