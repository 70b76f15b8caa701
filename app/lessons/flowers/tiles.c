// The flowers' figures, as the screen gives them.
#include "app/lessons/flowers/part.h"
#include "app/lessons/flowers/views.h"

bool flowers_is_of_service(const Record *record) {
    return !isnan(record_figure(record, figure_late));
}

double flowers_load_per_s(const Record *record) {
    bool held_back = flowers_is_of_service(record) && record->settings.value[FLOWERS_RATE] > 0;
    return held_back ? NAN : record_figure(record, figure_per_s);
}

static double share_of_requests(const Record *record, const Figure *outcome) {
    return record_figure(record, outcome) / record_figure(record, figure_requests);
}

double flowers_missed_share(const Scene *scene) {
    return share_of_requests(scene->record, figure_unknown) + share_of_requests(scene->record, figure_wrong);
}

// A recording's latencies are held against the deadline as it is now.
double flowers_late_share(const Scene *scene) {
    if (flowers_is_of_service(scene->record) && !scene->record->recorded)
        return share_of_requests(scene->record, figure_late);
    const Series *latencies = record_series(scene->record, figure_latencies);
    double late = 0;
    for (int i = 0; i < latencies->rows; i++)
        late += series_at(latencies, i, 0) > scene->settings.value[FLOWERS_DEADLINE];
    return late / latencies->rows;
}

// A late answer is not right, whatever it said.
static double right_share(const Scene *scene) {
    double late = flowers_late_share(scene);
    if (scene->record && !scene->record->recorded)
        return share_of_requests(scene->record, figure_right);
    return (1 - flowers_missed_share(scene)) * (isnan(late) ? 1 : 1 - late);
}

Tile flowers_right_tile(const Scene *scene) {
    double right = right_share(scene);
    Tile tile = {.label = "right, in time", .ink = right < 0.95 ? INK_BAD : INK_TEXT};
    TILE_PRINT(tile.value, "%s", format_percent(right).text);
    TILE_PRINT(tile.note, "%s wrong, %s unknown",
               format_brief(record_figure(scene->record, figure_wrong)).text,
               format_brief(record_figure(scene->record, figure_unknown)).text);
    return tile;
}

Tile flowers_late_tile(const Scene *scene) {
    double late = flowers_late_share(scene);
    Tile tile = {.label = "late", .ink = late > 0 ? INK_BAD : INK_TEXT};
    TILE_PRINT(tile.value, "%s", format_percent(late).text);
    TILE_PRINT(
        tile.note, "over the deadline of %s",
        knob_shown(&scene->lesson->knobs[FLOWERS_DEADLINE], scene->settings.value[FLOWERS_DEADLINE]).text);
    return tile;
}

static Tile before_and_after(const char *label, double before, double after) {
    Tile tile = {.label = isnan(after) ? NULL : label};
    if (isnan(before))
        TILE_PRINT(tile.value, "%s", format_number(after).text);
    else
        TILE_PRINT(tile.value, "%s → %s", format_number(before).text, format_number(after).text);
    return tile;
}

// The counters cover every kernel of a request, and not only those of the part beside them.
static Tile counter_tile_of_request(const Scene *scene) {
    Tile tile = counter_tile(scene);
    g_autoptr(GString) label = g_string_new(tile.label);
    g_string_replace(label, " by warps", "", 1); // this lesson comes before warps are taught
    tile.label = interned(g_string_append(label, ", all stages")->str);
    return tile;
}

static Tile frames_tile(const Change *change) {
    Tile tile =
        before_and_after("frames a second meanwhile", record_figure(change->before, figure_frames_per_s),
                         record_figure(change->after, figure_frames_per_s));
    TILE_PRINT(tile.note, "the timed requests are not shown, so they need none");
    return tile;
}

Tile flowers_proof_tile(const Scene *scene) {
    Change change = flowers_change(scene);
    if (change.part == PART_FILTER || change.part == PART_GAPS || change.part == PART_MATCH)
        return counter_tile_of_request(scene);
    if (change.part == PART_PHOTOS)
        return before_and_after("photos matched", record_figure(change.before, figure_matched_photos),
                                record_figure(change.after, figure_matched_photos));
    if (change.part == PART_DRAWING)
        return frames_tile(&change);
    if (change.part == PART_LAUNCHING)
        return before_and_after("answers a second under load", flowers_load_per_s(change.before),
                                flowers_load_per_s(change.after));
    return (Tile){0};
}
