// The offload's main screen: the rung's idea at the chosen size, beside the chart of all sizes.
#include "app/lessons/offload/offload.h"
#include "app/record/recording.h"

enum { WARP_LANES = 32 };

// The counter is in instructions of whole warps.
static double instructions_for_an_element(const Scene *scene, int mode) {
    return scene_counter(scene, mode, figure_instructions) * WARP_LANES / scene->settings.value[OFFLOAD_N];
}

// It says how much work the trip carries.
static Tile instructions_tile(const Scene *scene) {
    return counted_tile(scene, "kernel instructions per element", format_number, NAN,
                        instructions_for_an_element(scene, scene->mode));
}

static double share_of_buffers(const Record *record) {
    Costs costs = costs_of(record);
    return costs.whole_ms > 0 ? costs.share[COST_MALLOC] + costs.share[COST_FREE] : NAN;
}

// What the pool saves.
static Tile buffers_tile(const Scene *scene) {
    Tile tile = {.label = "of the trip's time goes to", .note = "cudaMalloc and cudaFree", .ink = INK_ACCENT};
    TILE_PRINT(tile.value, "%s → %s", format_percent(share_of_buffers(peer_named(scene, "gpu"))).text,
               format_percent(share_of_buffers(scene->record)).text);
    return tile;
}

// The same kernel takes another time inside a trip, where it is launched straight after a copy.
static Tile kernel_tile(const Scene *scene) {
    Costs trip = costs_of(peer_named(scene, "gpu"));
    Tile tile = {.label = "to launch and run the kernel", .ink = INK_ACCENT};
    TILE_PRINT(tile.value, "%s", format_ms(record_figure(scene->record, figure_median_ms)).text);
    TILE_PRINT(tile.note, "%s straight after a copy",
               format_ms(trip.whole_ms * trip.share[COST_KERNEL]).text);
    return tile;
}

// The GPU's rungs all run one kernel, so the later ones show what they change in place of its count.
static Tile gpu_tile(const Scene *scene) {
    if (rung_keeps(scene, "nothing") || !peer_named(scene, "gpu"))
        return instructions_tile(scene);
    return rung_keeps(scene, "the data") ? kernel_tile(scene) : buffers_tile(scene);
}

static Tile time_for_an_element_tile(const Scene *scene) {
    Tile tile = {.label = "for each element"};
    TILE_PRINT(
        tile.value, "%s",
        format_ms(record_figure(scene->record, figure_median_ms) / scene->settings.value[OFFLOAD_N]).text);
    return tile;
}

static Tile threads_tile(const Scene *scene) {
    double threads = record_figure(scene->record, figure_threads);
    Tile tile = {.label = threads == 1 ? "thread" : "threads", .ink = INK_ACCENT};
    TILE_PRINT(tile.value, "%s%s", rung_has_threads(scene_mode(scene)) && threads > 1 ? "1 → " : "",
               format_count(threads).text);
    return tile;
}

// The recording's case in which the whole trip beats every core, for a screen on which it does not.
static bool winning_case_tile(const Scene *scene, Tile *tile) {
    Settings settings = lesson_defaults(scene->lesson);
    Error unused;
    if (!lesson_apply(scene->lesson, OFFLOAD_WINNING_KNOBS, &settings, &unused))
        return false;
    const Recording *recording = scene->setup->recording;
    const Record *trip = recording_nearest(recording, scene->lesson, scene->mode, &settings);
    const Record *threads =
        recording_nearest(recording, scene->lesson, scene_mode_named(scene, "cpu-threads"), &settings);
    if (!trip || !threads || !record_is_at(trip, &settings) || !record_is_at(threads, &settings))
        return false;
    double gain = gain_beyond_noise(
        record_figure(threads, figure_median_ms) / record_figure(trip, figure_median_ms), trip, threads);
    *tile = (Tile){.label = "than threaded C on a heavy job", .note = "sines: " OFFLOAD_WINNING_KNOBS};
    TILE_PRINT(tile->value, "%s", format_gain(gain).text);
    if (!scene->record->recorded || records_mix_machines(trip, scene->record))
        TILE_PRINT(tile->note, "waves on %s, recorded", device_in_brief(trip->device).text);
    return gain > 1;
}

// The pool saves a fixed time, which shows best on the smallest array.
static bool small_array_tile(const Scene *scene, Tile *tile) {
    const Record *whole = peer_named(scene, "gpu");
    double gain = costs_in_row(whole, 0).whole_ms / costs_in_row(scene->record, 0).whole_ms;
    *tile = (Tile){.label = "on a tiny array"};
    TILE_PRINT(tile->value, "%s", format_gain(gain_beyond_noise(gain, scene->record, whole)).text);
    TILE_PRINT(tile->note, "against whole trip, at n = %d", OFFLOAD_SMALLEST);
    return gain > 0 && scene->settings.value[OFFLOAD_N] > OFFLOAD_SMALLEST;
}

// The title has the comparison with the rival. This is one that the title leaves out.
static Tile comparison_tile(const Scene *scene) {
    int threads = scene_mode_named(scene, "cpu-threads"), rival = lesson_rival(scene->lesson, scene->mode);
    int other = rival == threads ? scene_mode_named(scene, "cpu") : threads;
    Tile tile;
    if (scene->baseline)
        return rival_tile(scene, -1);
    if (rung_keeps(scene, "nothing") && scene_gain(scene, threads) <= 1 && winning_case_tile(scene, &tile))
        return tile;
    if (rung_keeps(scene, "its buffers") && small_array_tile(scene, &tile))
        return tile;
    return scene_mode(scene)->gpus > 0 && scene_peer(scene, other) ? rival_tile(scene, other)
                                                                   : time_for_an_element_tile(scene);
}

static void draw_figures(Canvas *canvas, Rect *area, const Scene *scene) {
    bool on_gpu = scene_mode(scene)->gpus > 0;
    double error = record_figure(scene->record, figure_max_error);
    g_autofree char *note = error == 0 ? g_strdup("is exact")
                                       : g_strdup_printf("has an error of %s", format_scientific(error).text);
    const Tile tiles[] = {on_gpu ? gpu_tile(scene) : threads_tile(scene), comparison_tile(scene),
                          check_tile(scene, note)};
    draw_tile_row(canvas, area, scene, tiles, G_N_ELEMENTS(tiles));
}

void offload_draw(Canvas *canvas, Rect area, const Scene *scene) {
    draw_figures(canvas, &area, scene);
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect box = draw_panel(canvas, area, NULL), idea = cut_left(&box, box.w * 0.46),
         rule = cut_left(&box, 3 * GAP);
    if (scene_mode(scene)->gpus == 0)
        draw_cores(canvas, idea, scene);
    else if (rung_keeps(scene, "its buffers"))
        draw_pool(canvas, idea, scene);
    else if (rung_keeps(scene, "the data"))
        draw_resident(canvas, idea, scene);
    else
        draw_trip(canvas, idea, scene);
    canvas_fill(canvas, centred(rule, 2, rule.h), 0, INK_GRID);
    draw_crossover_chart(canvas, box, scene);
}

Steps offload_steps(const Scene *scene) {
    if (scene_mode(scene)->gpus == 0)
        return cores_steps(scene);
    bool shows_jobs = rung_keeps(scene, "its buffers") || rung_keeps(scene, "the data");
    return shows_jobs ? (Steps){JOBS_SHOWN, .still = JOBS_SHOWN - 1} : trip_steps(scene);
}
