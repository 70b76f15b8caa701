#include "app/screen/tiles.h"

#include "app/record/comparison.h"

ShortText format_ratio(double ratio) {
    ShortText figure = ratio < 1e4 ? format_number(ratio) : format_brief(ratio);
    if (ratio >= 1 && ratio < 1.995)
        g_snprintf(figure.text, sizeof figure.text, "%.2f", ratio);
    g_strlcat(figure.text, isnan(ratio) ? "" : "×", sizeof figure.text);
    return figure;
}

// By rate where the lesson has one, since a slow mode may have run at a smaller size.
static double gain_over(const Scene *scene, const Record *other) {
    return gain_beyond_noise(speedup_over(scene->record, other), scene->record, other);
}

double gain_beyond_noise(double gain, const Record *one, const Record *other) {
    const double least_noise = 0.03, most_noise = 0.25;
    double spreads = record_figure(one, figure_spread) + record_figure(other, figure_spread);
    double noise = fmin(fmax(spreads, least_noise), most_noise);
    return fmax(gain, 1 / gain) - 1 < noise ? 1 : gain;
}

double scene_gain(const Scene *scene, int mode) {
    return gain_over(scene, scene_peer(scene, mode));
}

ShortText format_gain(double gain) {
    ShortText words = {"no difference"};
    if (isnan(gain))
        return format_ratio(gain);
    if (gain != 1)
        g_snprintf(words.text, sizeof words.text, "%s %s", format_ratio(fmax(gain, 1 / gain)).text,
                   gain > 1 ? "faster" : "slower");
    return words;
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

// A recording may be older than the rival, which then passes its place on to its own rival.
static int recorded_rival(const Scene *scene, int mode) {
    if (!scene->record || !scene->record->recorded || mode < 0 || scene->rungs[mode])
        return mode;
    int next = lesson_rival(scene->lesson, mode);
    return next >= 0 && next != scene->mode && scene->rungs[next] ? next : mode;
}

// Its label, and the knobs in which it differs from the screen.
static void describe_baseline(Tile *tile, const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    const Record *baseline = scene->baseline;
    g_autoptr(GString) words =
        g_string_new(baseline->mode == scene->mode ? "" : lesson->modes[baseline->mode].label);
    for (int k = 0; scene->record && k < lesson->knob_count; k++)
        if (knob_is_recorded(lesson, baseline->mode, k) &&
            baseline->settings.value[k] != scene->record->settings.value[k])
            g_string_append_printf(words, "%s%s %s", words->len > 0 ? ", " : "", lesson->knobs[k].name,
                                   knob_shown(&lesson->knobs[k], baseline->settings.value[k]).text);
    TILE_PRINT(tile->note, "%s", words->len > 0 ? words->str : lesson->modes[baseline->mode].label);
    tile->note_may_elide = true;
}

// A difference can be real, and still too small to call a gain.
static bool is_within_spreads(const Record *one, const Record *other) {
    double gain = speedup_over(one, other);
    return !(fmax(gain, 1 / gain) - 1 >
             record_figure(one, figure_spread) + record_figure(other, figure_spread));
}

Tile rival_tile(const Scene *scene, int mode) {
    mode = recorded_rival(scene, mode);
    const Record *rival = scene->baseline ? scene->baseline : mode >= 0 ? scene->rungs[mode] : NULL;
    double gain = gain_over(scene, rival);
    g_autofree char *label =
        g_strdup_printf("%s %s", gain == 1 ? "from" : "than",
                        scene->baseline || mode < 0 ? "the baseline" : scene->lesson->modes[mode].label);
    Tile tile = {.label = interned(label)};
    TILE_PRINT(tile.value, "%s", format_gain(gain).text);
    // The badge names one machine, so this names the other.
    if (rival && scene->record &&
        (rival->recorded != scene->record->recorded || records_mix_machines(rival, scene->record)))
        tile_note_device(&tile, device_in_brief(rival->device).text);
    else if (scene->baseline)
        describe_baseline(&tile, scene);
    else if (gain == 1)
        TILE_PRINT(tile.note, "%s",
                   is_within_spreads(scene->record, rival) ? "within the noise" : "under 3 %");
    return tile;
}

Tile check_tile(const Scene *scene, const char *what) {
    const Record *record = scene->record;
    Tile tile = {.label = "the result", .ink = record && !record->ok ? INK_BAD : INK_TEXT};
    TILE_PRINT(tile.value, "%s", !record ? "–" : record->ok ? "✓ checked" : "✗ WRONG");
    TILE_PRINT(tile.note, "%s", record ? what : "");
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

Tile copy_share_tile(const Scene *scene) {
    double share = record_figure(scene->record, figure_limit_share);
    Tile tile = {.label = "of the speed of a plain copy"};
    TILE_PRINT(tile.value, "%s", format_percent(share).text);
    if (record_is_cached(scene->record))
        TILE_PRINT(tile.note, "the array stays in a cache");
    else if (share > 1)
        TILE_PRINT(tile.note, "reading alone can beat a copy");
    else if (!isnan(share))
        TILE_PRINT(tile.note, "which is memory's limit");
    return tile;
}

void title_of_change(char title[TITLE_SIZE], const char *change, double gain) {
    if (gain > 1)
        g_snprintf(title, TITLE_SIZE, "%s makes it %s", change, format_gain(gain).text);
    else if (gain == 1)
        g_snprintf(title, TITLE_SIZE, "%s makes no difference here", change);
    else
        g_snprintf(title, TITLE_SIZE, "%s does not pay here: %s", change, format_gain(gain).text);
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
    g_autofree Tile *present = g_new(Tile, count);
    int shown = 0;
    for (int i = 0; i < count; i++)
        if (!tiles[i].absent)
            present[shown++] = tiles[i];
    draw_tiles(canvas, cut_bottom(area, TILE_HEIGHT), present, shown);
    cut_bottom(area, GAP);
}
