#include "app/view/tiles.h"

Figure format_ratio(double ratio) {
    Figure figure = format_number(ratio);
    if (ratio >= 1 && ratio < 1.995)
        g_snprintf(figure.text, sizeof figure.text, "%.2f", ratio);
    g_strlcat(figure.text, isnan(ratio) ? "" : "×", sizeof figure.text);
    return figure;
}

// By rate where the lesson has one, since a slow mode may have run at a smaller size.
static double gain_over(const Scene *scene, const Record *other) {
    const char *rate = scene->lesson->ladder_rate;
    if (rate)
        return record_figure(scene->record, rate) / record_figure(other, rate);
    return record_figure(other, "median_ms") / record_figure(scene->record, "median_ms");
}

double scene_gain(const Scene *scene, int mode) {
    return gain_over(scene, scene_peer(scene, mode));
}

Tile time_tile(const Scene *scene, const char *label) {
    Tile tile = {.label = label};
    double samples = record_figure(scene->record, "samples");
    TILE_PRINT(tile.value, "%s", format_ms(record_figure(scene->record, "median_ms")).text);
    if (samples > 1)
        TILE_PRINT(tile.note, "±%s, %s runs", format_percent(record_figure(scene->record, "spread")).text,
                   format_count(samples).text);
    else if (samples == 1)
        TILE_PRINT(tile.note, "one run so far");
    return tile;
}

Tile rival_tile(const Scene *scene, int mode) {
    const Record *rival = scene->baseline ? scene->baseline : mode >= 0 ? scene_peer(scene, mode) : NULL;
    Tile tile = {.label = scene->baseline || !rival ? "against the baseline" : "against", .value = "–"};
    if (!rival) {
        TILE_PRINT(tile.note, "%s", scene->as_slide ? "none" : "B pins one");
        return tile;
    }
    double gain = gain_over(scene, rival);
    if (!isnan(gain))
        TILE_PRINT(tile.value, "%s %s", format_ratio(gain >= 1 ? gain : 1 / gain).text,
                   gain >= 1 ? "faster" : "slower");
    // The badge names one machine, so this names the other.
    if (scene->record && (rival->recorded != scene->record->recorded))
        TILE_PRINT(tile.note, "on %s", device_in_brief(rival->device).text);
    else
        TILE_PRINT(tile.note, "%s", scene->lesson->modes[rival->mode].label);
    return tile;
}

Tile check_tile(const Scene *scene, const char *note) {
    const Record *record = scene->record;
    Tile tile = {.label = "result", .ink = record && !record->ok ? INK_BAD : INK_TEXT};
    TILE_PRINT(tile.value, "%s", !record ? "–" : record->ok ? "✓ checked" : "✗ WRONG");
    TILE_PRINT(tile.note, "%s", record ? note : "");
    return tile;
}

Tile limit_tile(double share, const char *note) {
    Tile tile = {.label = "share of the limit"};
    TILE_PRINT(tile.value, "%s", format_percent(share).text);
    TILE_PRINT(tile.note, "%s", note);
    return tile;
}
