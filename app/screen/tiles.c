#include "app/screen/tiles.h"

#include "app/record/recording.h"

ShortText format_ratio(double ratio) {
    ShortText figure = ratio < 1e4 ? format_number(ratio) : format_brief(ratio);
    if (ratio >= 1 && ratio < 1.995)
        g_snprintf(figure.text, sizeof figure.text, "%.2f", ratio);
    g_strlcat(figure.text, isnan(ratio) ? "" : "×", sizeof figure.text);
    return figure;
}

// By rate where the lesson has one, since a slow mode may have run at a smaller size.
static double gain_over(const Scene *scene, const Record *other) {
    const Figure *rate = scene->lesson->ladder_rate;
    if (rate)
        return record_figure(scene->record, rate) / record_figure(other, rate);
    return record_figure(other, figure_median_ms) / record_figure(scene->record, figure_median_ms);
}

double scene_gain(const Scene *scene, int mode) {
    return gain_over(scene, scene_peer(scene, mode));
}

Tile time_tile(const Scene *scene, const char *label) {
    Tile tile = {.label = label};
    double samples = record_figure(scene->record, figure_samples);
    TILE_PRINT(tile.value, "%s", format_ms(record_figure(scene->record, figure_median_ms)).text);
    if (samples > 1)
        TILE_PRINT(tile.note, "±%s, %s runs",
                   format_percent(record_figure(scene->record, figure_spread)).text,
                   format_count(samples).text);
    else if (samples == 1)
        TILE_PRINT(tile.note, "one run so far");
    return tile;
}

Tile rival_tile(const Scene *scene, int mode) {
    const Record *rival = scene->baseline ? scene->baseline : mode >= 0 ? scene->rungs[mode] : NULL;
    g_autofree char *label = g_strdup_printf(
        "vs %s", scene->baseline || mode < 0 ? "the baseline" : scene->lesson->modes[mode].label);
    Tile tile = {.label = interned(label), .value = "–"};
    double gain = gain_over(scene, rival);
    if (!isnan(gain))
        TILE_PRINT(tile.value, "%s %s", format_ratio(gain >= 1 ? gain : 1 / gain).text,
                   gain >= 1 ? "faster" : "slower");
    // The badge names one machine, so this names the other.
    if (rival && scene->record &&
        (rival->recorded != scene->record->recorded || records_mix_machines(rival, scene->record)))
        TILE_PRINT(tile.note, "on %s", device_in_brief(rival->device).text);
    else if (scene->baseline)
        TILE_PRINT(tile.note, "%s", scene->lesson->modes[rival->mode].label);
    else if (rival && scene->lesson->ladder_rate)
        TILE_PRINT(tile.note, "which reaches %s",
                   format_number(record_figure(rival, scene->lesson->ladder_rate)).text);
    else if (rival)
        TILE_PRINT(tile.note, "which takes %s", format_ms(record_figure(rival, figure_median_ms)).text);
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

Tile bandwidth_tile(const Scene *scene) {
    Tile tile = {.label = "bandwidth"};
    double share = record_figure(scene->record, figure_limit_share);
    TILE_PRINT(tile.value, "%s GB/s", format_number(record_figure(scene->record, figure_gb_per_s)).text);
    if (record_is_cached(scene->record))
        TILE_PRINT(tile.note, "cached, not memory");
    else if (!isnan(share))
        TILE_PRINT(tile.note, "%s of copy rate", format_percent(share).text);
    return tile;
}

void title_of_change(char title[TITLE_SIZE], const char *change, double gain) {
    if (gain >= 1.03)
        g_snprintf(title, TITLE_SIZE, "%s makes it %s faster", change, format_ratio(gain).text);
    else if (gain > 0.97)
        g_snprintf(title, TITLE_SIZE, "%s gains nothing here", change);
    else
        g_snprintf(title, TITLE_SIZE, "%s does not pay here: %s slower", change, format_ratio(1 / gain).text);
}

void draw_note(Canvas *canvas, Rect *area, const Record *record) {
    const char *note = record_text(record, figure_note);
    if (*note)
        canvas_text(canvas, inset(cut_bottom(area, LINE_HEIGHT + 6), PADDING, 0),
                    (TextStyle){.size = TEXT_BODY, .ink = INK_WARNING, .may_elide = true}, "This mode %s",
                    note);
}

void draw_tile_row(Canvas *canvas, Rect *area, const Scene *scene, const Tile *tiles, int count) {
    if (scene->as_slide && scene->state->bare)
        return;
    draw_tiles(canvas, cut_top(area, TILE_HEIGHT), tiles, count);
    cut_top(area, GAP);
}
