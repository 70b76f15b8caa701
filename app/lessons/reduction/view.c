// The reduction's main panel: the picture of a rung's cause, over three figures.
#include "app/lessons/reduction/view.h"

// A record may lack what its rung's own picture needs. It then gets the next that it has the figures for.
static Cause cause_of(const Scene *scene) {
    const Mode *mode = scene_mode(scene);
    const Record *record = scene->record;
    bool awaits_total = record && !record->complete && !record->recorded;
    if (mode->gpus == 0 && (awaits_total || record_series(record, figure_running_total)->rows > 0))
        return (Cause){.draw = sum_draw_total, sum_total_steps};
    if (mode->gpus > 0 && mode_has(mode, "adds", "one by one"))
        return (Cause){.draw = sum_draw_queue, sum_queue_steps};
    if (mode_has(mode, "needs", "library"))
        return (Cause){.draw = sum_draw_launches, sum_launches_steps};
    if (mode_has(mode, "adds", "in tiles"))
        return record_figure(record, figure_input_loads) >= 1
                   ? (Cause){.draw = sum_draw_loads, sum_loads_steps}
                   : (Cause){.draw = sum_draw_rates};
    if (block_step_count(record) > 0)
        return (Cause){.draw = sum_draw_block, sum_block_steps};
    if (record_series(record, figure_tree)->rows > 0)
        return (Cause){.draw = sum_draw_tree, sum_tree_steps};
    return (Cause){.draw = sum_draw_rates};
}

Steps sum_cause_steps(const Scene *scene) {
    Cause cause = cause_of(scene);
    return cause.steps ? cause.steps(scene) : (Steps){0};
}

// One total on the GPU rounds as one on the CPU does, but its rung may have cut the array short.
static bool is_saved_by_a_smaller_n(const Scene *scene) {
    const Record *loop = sum_rival_record(scene);
    return mode_has(scene_mode(scene), "adds", "one by one") &&
           rounding_spoils(record_figure(loop, figure_relative_error)) &&
           record_figure(scene->record, figure_n_used) < record_figure(loop, figure_n_used);
}

// The check passes code that loses no element. Rounding can spoil the sum all the same.
static Tile result_tile(const Scene *scene) {
    double error = record_figure(scene->record, figure_relative_error);
    if (scene->record && scene->record->ok && rounding_spoils(error)) {
        Tile tile = {.label = "rounding spoils it", .value = "✗ wrong sum", .ink = INK_BAD};
        TILE_PRINT(tile.note, "the code is right, but not the type");
        return tile;
    }
    g_autofree char *note = adds_ints(scene)
                                ? g_strdup("exact, in 64 bits")
                                : g_strdup_printf("relative error %s", format_scientific(error).text);
    Tile tile = check_tile(scene, note);
    if (scene->record && scene->record->ok && is_saved_by_a_smaller_n(scene))
        tile.label = "right only because n is smaller";
    return tile;
}

static Tile addition_tile(const Scene *scene) {
    double ms = record_figure(scene->record, figure_median_ms) / record_figure(scene->record, figure_n_used);
    Tile tile = {.label = "for each addition", .note = "on average", .value = "–"};
    if (ms < 0.001)
        TILE_PRINT(tile.value, "%s ns", format_precise(ms * 1e6).text);
    else if (!isnan(ms))
        TILE_PRINT(tile.value, "%s", format_ms(ms).text);
    return tile;
}

// A picture shows one step of one block, or single threads. This says how the counter differs from that.
static Tile explained_counter_tile(const Scene *scene) {
    Tile tile = counter_tile(scene);
    const Counter *counter = mode_counter(scene_mode(scene), 0);
    const Record *before = scene_counted_record(scene, lesson_rival(scene->lesson, scene->mode));
    double n_before = record_figure(before, figure_n_used);
    g_autofree char *label = NULL;
    if (n_before < record_figure(scene->record, figure_n_used))
        label = g_strdup_printf("%s; %s was at n = %s", tile.label,
                                counter->format(record_figure(before, counter->figure)).text,
                                format_binary(n_before).text);
    else if (counter->figure == figure_bank_conflict_ways)
        label = g_strdup("turns at a bank, mean of all steps");
    else if (cause_of(scene).draw == sum_draw_block)
        label = g_strconcat(tile.label, ", in all", NULL);
    else if (cause_of(scene).draw == sum_draw_queue)
        label = g_strconcat(tile.label, " of 32 threads", NULL);
    else
        return tile;
    tile.label = interned(label);
    return tile;
}

static Tile doubles_tile(const Scene *scene) {
    double error = series_at(record_series(scene->record, figure_by_type), NUMBER_DOUBLE, TYPE_ERROR);
    Tile tile = {.label = "relative error with doubles", .note = "which keep many more digits"};
    TILE_PRINT(tile.value, "%s", format_scientific(error).text);
    return tile;
}

static void draw_figures(Canvas *canvas, Rect *area, const Scene *scene) {
    const Mode *mode = scene_mode(scene);
    bool spoiled = rounding_spoils(record_figure(scene->record, figure_relative_error));
    Tile tiles[3];
    int count = 0;
    if (cause_of(scene).draw == sum_draw_launches && sum_launches_were_seen(scene))
        tiles[count++] = sum_launches_tile(scene);
    else if (mode_counter(mode, 0))
        tiles[count++] = explained_counter_tile(scene);
    tiles[count++] = scene->baseline                        ? rival_tile(scene, -1)
                     : mode_has(mode, "adds", "one by one") ? addition_tile(scene)
                     : mode->gpus == 0                      ? time_tile(scene, "for the whole array")
                                                            : copy_share_tile(scene);
    tiles[count++] = result_tile(scene);
    if (count < 3 && spoiled && record_series(scene->record, figure_by_type)->rows > 0)
        tiles[count++] = doubles_tile(scene);
    draw_tile_row(canvas, area, scene, tiles, count);
}

void sum_draw_cause(Canvas *canvas, Rect area, const Scene *scene) {
    Cause cause = cause_of(scene);
    draw_figures(canvas, &area, scene);
    if (draw_why_empty(canvas, area, scene, scene->record || cause.draw == sum_draw_queue))
        return;
    draw_note(canvas, &area, scene->record);
    cause.draw(canvas, draw_panel(canvas, area, NULL), scene);
}
