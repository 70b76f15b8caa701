#include "app/screen/counters.h"

static const Record *recorded_counters(const Scene *scene, int mode) {
    const Settings *shown = scene->record ? &scene->record->settings : &scene->settings;
    const Record *recorded = recording_nearest(scene->setup->recording, scene->lesson, mode, shown);
    return record_counted_by_gpu(recorded) && record_is_at(recorded, shown) ? recorded : NULL;
}

const Record *scene_counted_record(const Scene *scene, int mode) {
    if (!scene->record || mode < 0 || mode >= scene->first_hidden)
        return NULL;
    bool refused = *record_text(scene->record, figure_counters_missing) && !scene->record->recorded;
    if (refused && recorded_counters(scene, scene->mode))
        return recorded_counters(scene, mode);
    const Record *peer = scene_peer(scene, mode);
    const char *by = record_text(peer, figure_counted_by);
    return *by && g_str_equal(by, record_text(scene->record, figure_counted_by)) ? peer : NULL;
}

double scene_counter(const Scene *scene, int mode, const Figure *figure) {
    return record_figure(scene_counted_record(scene, mode), figure);
}

Tile counted_tile(const Scene *scene, const char *label, ShortText (*format)(double), double before,
                  double now) {
    const Record *counted = scene_counted_record(scene, scene->mode);
    Tile tile = {
        .label = label, .ink = INK_ACCENT, .absent = isnan(now) && scene->record && scene->record->recorded};
    if (isnan(before) || isnan(now))
        TILE_PRINT(tile.value, "%s", format(now).text);
    else
        TILE_PRINT(tile.value, "%s → %s", format(before).text, format(now).text);
    g_autofree char *recorded_on =
        counted && scene->record && counted->recorded != scene->record->recorded
            ? g_strconcat(device_in_brief(counted->device).text, ", recorded", NULL)
            : NULL;
    if (isnan(now))
        TILE_PRINT(tile.note, "%s",
                   scene->record && scene->record->complete ? "not counted: K says why" : "");
    else if (recorded_on)
        tile_note_device(&tile, recorded_on);
    else
        TILE_PRINT(tile.note, "counted by %s",
                   record_counted_by_gpu(counted) ? COUNTED_BY_GPU : COUNTED_BY_RUNNER);
    return tile;
}

Tile counter_tile(const Scene *scene) {
    const Counter *counter = mode_counter(scene_mode(scene), 0);
    if (!counter)
        return (Tile){.label = ""};
    return counted_tile(scene, counter->label, counter->format,
                        scene_counter(scene, lesson_rival(scene->lesson, scene->mode), counter->figure),
                        scene_counter(scene, scene->mode, counter->figure));
}
