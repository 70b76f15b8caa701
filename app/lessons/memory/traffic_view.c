// The bytes that move for each float, at each level from the threads down to the memory chips.
#include "app/lessons/memory/view.h"

enum { LEVEL_SECTORS, LEVEL_L2, LEVEL_MEMORY, LEVELS };
enum { LEVEL_NAME_WIDTH = 330, BAR_LABEL_WIDTH = 290, BAR_HEIGHT = 56 };

double bytes_a_float(const Scene *scene, int mode, const Figure *counter) {
    const Record *counted = scene_counted_record(scene, mode);
    return counted ? record_figure(counted, counter) / (double)move_of_record(counted).count : NAN;
}

static double bytes_at(const Scene *scene, int mode, int level) {
    if (level != LEVEL_SECTORS)
        return bytes_a_float(scene, mode, level == LEVEL_L2 ? figure_l2_bytes : figure_dram_bytes);
    const Record *record = scene_peer(scene, mode);
    if (!record_has_warp(record))
        return NAN;
    WarpAccess read = warp_touch(record, TOUCH_READ), write = warp_touch(record, TOUCH_WRITE);
    return FLOAT_BYTES / warp_share_used(&read) + FLOAT_BYTES / warp_share_used(&write);
}

static void draw_level_name(Canvas *canvas, Rect box, int level) {
    static const char *const names[LEVELS] = {"asked for by a warp", "through the L2 cache",
                                              "through GPU memory"};
    box = centred(box, box.w, 72);
    canvas_text(canvas, cut_top(&box, 40), (TextStyle){.size = CAPTION_SIZE, .bold = true}, "%s",
                names[level]);
    canvas_text(canvas, box, (TextStyle){.ink = INK_MUTED},
                level == LEVEL_SECTORS ? "in whole sectors" : "counted by the GPU");
}

// The part of a bar beyond the useful bytes is waste.
static void draw_bar(Canvas *canvas, Rect row, const Scene *scene, int mode, double bytes,
                     double byte_width) {
    bool chosen = mode == scene->mode;
    const char *label = scene->lesson->modes[mode].label;
    TextStyle style = {.size = 26, .ink = chosen ? INK_ACCENT : INK_MUTED, .bold = chosen};
    if (!(bytes >= 0)) {
        canvas_text(canvas, row, style, "%s: not counted", label);
        return;
    }
    Rect bar = cut_left(&row, bytes * byte_width);
    canvas_set_opacity(canvas, chosen ? 1 : 2 * FADED);
    canvas_fill(canvas, cut_left(&bar, USEFUL_BYTES * byte_width), 0, INK_KERNEL);
    canvas_tint(canvas, bar, 0, INK_FAULT, WASTE_OPACITY);
    canvas_set_opacity(canvas, 1);
    cut_left(&row, 14);
    canvas_text(canvas, row, style, "%s  %s", format_number(bytes).text, label);
}

void traffic_draw(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_no_warp(canvas, area, scene))
        return;
    Rect box = draw_panel(canvas, area, NULL), top = cut_top(&box, CAPTION_HEIGHT);
    draw_waste_legend(canvas, &top, "beyond what is used");
    draw_caption(canvas, &top, INK_TEXT, "Bytes for each float, read plus written");

    const int modes[] = {scene_rival(scene), scene->mode}, first = scene_peer(scene, modes[0]) ? 0 : 1;
    int count = (int)G_N_ELEMENTS(modes) - first;
    double most = USEFUL_BYTES;
    for (int level = 0; level < LEVELS; level++)
        for (int i = 0; i < count; i++)
            most = fmax(most, bytes_at(scene, modes[first + i], level));
    if (fmin(bytes_at(scene, modes[0], LEVEL_MEMORY), bytes_at(scene, modes[1], LEVEL_MEMORY)) < USEFUL_BYTES)
        canvas_text(canvas, cut_bottom(&box, LINE_HEIGHT), (TextStyle){.ink = INK_MUTED},
                    "GPU memory can move under 8, since some writes are still in the cache when the "
                    "kernel ends.");
    double byte_width = (box.w - LEVEL_NAME_WIDTH - BAR_LABEL_WIDTH) / most;
    for (int level = 0; level < LEVELS; level++) {
        Rect row = row_of(box, level, LEVELS, 0);
        draw_level_name(canvas, cut_left(&row, LEVEL_NAME_WIDTH), level);
        Rect bars = centred(row, row.w, fmin(0.8 * row.h, count * BAR_HEIGHT + 8));
        for (int i = 0; i < count; i++)
            draw_bar(canvas, row_of(bars, i, count, 8), scene, modes[first + i],
                     bytes_at(scene, modes[first + i], level), byte_width);
    }
}

void traffic_title(const Scene *scene, char title[TITLE_SIZE]) {
    double asked = bytes_at(scene, scene->mode, LEVEL_SECTORS),
           moved = bytes_at(scene, scene->mode, LEVEL_MEMORY);
    if (isnan(asked) || isnan(moved))
        g_strlcpy(title, "How many bytes move for each float?", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "For each float, warps ask for %s bytes and GPU memory moves %s",
                   format_number(asked).text, format_number(moved).text);
}

void traffic_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const double clearly = 1.08;
    double asked = bytes_at(scene, scene->mode, LEVEL_SECTORS),
           moved = bytes_at(scene, scene->mode, LEVEL_MEMORY);
    const char *reason = "A sector comes whole, whether it is used or not.";
    if (asked == USEFUL_BYTES)
        reason = "Here every sector is used whole.";
    else if (asked > clearly * moved && move_of_record(scene->record).stride == 1)
        reason = "A sector that several warps want waits in a cache for them.";
    else if (moved > clearly * asked)
        reason = "GPU memory also moves sectors near those that were asked for.";
    g_snprintf(sentence, SENTENCE_SIZE, "A float needs 8 bytes, 4 read and 4 written. %s", reason);
}
