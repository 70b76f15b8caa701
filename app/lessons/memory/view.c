// The memory lesson's main panel: the picture that the rung's head names, over three figures.
#include "app/lessons/memory/view.h"

static bool fills_a_warp(const Record *record, Touch touch) {
    WarpAccess access = warp_touch(record, touch);
    return warp_active_lanes(&access) == WARP_LANES;
}

// NULL where the rung names none, or the array is too small for its words to hold.
static const Drawing *drawing_of(const Scene *scene) {
    static const Drawing *const drawings[] = {&sectors_drawing, &stride_drawing, &cache_drawing,
                                              &texture_drawing, &column_drawing, &tile_drawing,
                                              &banks_drawing};
    if (!fills_a_warp(scene->record, TOUCH_READ) || !fills_a_warp(scene->record, TOUCH_WRITE))
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(drawings); i++)
        if (mode_has(scene_mode(scene), "picture", drawings[i]->name))
            return drawings[i];
    return NULL;
}

Steps memory_steps(const Scene *scene) {
    return drawing_of(scene) ? drawing_of(scene)->steps : (Steps){0};
}

void memory_title(const Scene *scene, char title[TITLE_SIZE]) {
    if (drawing_of(scene))
        drawing_of(scene)->title(scene, title);
    else
        g_strlcpy(title, "Which addresses does a warp touch?", TITLE_SIZE);
}

void memory_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    if (drawing_of(scene) && drawing_of(scene)->sentence)
        drawing_of(scene)->sentence(scene, sentence);
}

// A strided copy moves fewer floats than its rival, so it can end sooner and still be slower.
static Tile speed_tile(const Scene *scene) {
    if (scene_rival(scene) < 0 && !scene->baseline)
        return copy_rate_tile(scene);
    Tile tile = rival_tile(scene, scene_rival(scene));
    if (!*tile.note && scene->record && move_of_record(scene->record).stride > 1)
        TILE_PRINT(tile.note, "for each float that it copies");
    return tile;
}

// A conflict has a whole number of ways. The GPU also counts turns lost to other traffic, a fraction more.
static Tile tile_of_counter(const Scene *scene, const Counter *counter) {
    if (!counter)
        return time_tile(scene, "in the kernel");
    bool rounded = counter->figure == figure_load_bank_ways;
    Tile tile = counted_tile(scene, counter->label, rounded ? format_count : counter->format,
                             scene_counter(scene, scene_rival(scene), counter->figure),
                             scene_counter(scene, scene->mode, counter->figure));
    if (rounded && record_counted_by_gpu(scene_counted_record(scene, scene->mode)))
        g_strlcat(tile.note, ", rounded", sizeof tile.note);
    if (counter->figure == figure_dram_bytes &&
        bytes_a_float(scene, scene->mode, figure_dram_bytes) < USEFUL_BYTES)
        tile.label = "through GPU memory; some stay cached";
    else if (counter->figure == figure_dram_bytes && drawing_of(scene) == &column_drawing)
        tile.label = "through GPU memory: the cache merges most";
    return tile;
}

// A second counter takes the place of a check that has passed. A column's partly written sectors
// show in the bytes that GPU memory moves.
static Tile last_tile(const Scene *scene) {
    const Counter *second = drawing_of(scene) == &column_drawing ? counter_named("dram_bytes")
                                                                 : mode_counter(scene_mode(scene), 1);
    bool counted = second && !isnan(scene_counter(scene, scene->mode, second->figure));
    return counted && scene->record->ok ? tile_of_counter(scene, second) : check_tile(scene, "every element");
}

void memory_draw(Canvas *canvas, Rect area, const Scene *scene) {
    const Tile tiles[] = {tile_of_counter(scene, mode_counter(scene_mode(scene), 0)), speed_tile(scene),
                          last_tile(scene)};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (!drawing_of(scene))
        requests_draw(canvas, area, scene);
    else if (!draw_why_no_warp(canvas, area, scene))
        drawing_of(scene)->draw(canvas, draw_panel(canvas, area, NULL), scene);
}
