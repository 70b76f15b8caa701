// What each rung moves through the GPU's memory for one number, by the GPU's own counter.
#include "app/lessons/scan/view.h"

double scan_bytes_a_number(const Scene *scene, int mode) {
    return scene_counter(scene, mode, figure_dram_bytes) / scene_counter(scene, mode, figure_n_used);
}

void scan_traffic_draw(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect box = draw_panel(canvas, area, NULL);
    int count = 0;
    double most = 0;
    for (int mode = 0; mode < scene->lesson->mode_count; mode++) {
        count += !isnan(scan_bytes_a_number(scene, mode));
        most = fmax(most, scan_bytes_a_number(scene, mode));
    }
    if (count == 0) {
        draw_notice(canvas, box, INK_MUTED,
                    "These figures come from the GPU's counters, which this rung lacks. K says why.", NAN);
        return;
    }
    draw_cause_heading(canvas, &box, scene, "counted by the GPU", "Bytes through GPU memory for each number");
    double height = fmin(WIDE_BAR_HEIGHT, box.h / count);
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        if (!isnan(scan_bytes_a_number(scene, mode)))
            draw_wide_bar(canvas, cut_top(&box, height), scene->lesson->modes[mode].label,
                          scan_bytes_a_number(scene, mode) / most,
                          format_mean(scan_bytes_a_number(scene, mode)), mode == scene->mode);
}

void scan_traffic_title(const Scene *scene, char title[TITLE_SIZE]) {
    double bytes = scan_bytes_a_number(scene, scene->mode);
    if (isnan(bytes))
        g_strlcpy(title, "How often does a scan move each number?", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "This rung moves %s bytes for each number", format_mean(bytes).text);
}

void scan_traffic_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const double mostly_cached = 6;
    double least = INFINITY;
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        least = fmin(least, scan_bytes_a_number(scene, mode));
    g_strlcpy(
        sentence,
        least < mostly_cached
            ? "At this size the L2 cache serves much of the traffic, and that part is not counted. Try a "
              "larger n."
            : "Reading a number once and writing it once is 8 bytes. Any less is still in the L2 cache when "
              "the count ends.",
        SENTENCE_SIZE);
}
