// The offload's main screen: the rung's idea at the chosen size, beside the chart of all sizes.
#include "app/lessons/offload/offload.h"

enum { WARP_LANES = 32 };

// The counter is in instructions of whole warps.
static double instructions_for_an_element(const Scene *scene, int mode) {
    return scene_counter(scene, mode, figure_instructions) * WARP_LANES / scene->settings.value[OFFLOAD_N];
}

// It says how much work the trip carries, and that the rungs differ in nothing but the trip.
static Tile instructions_tile(const Scene *scene) {
    double before = instructions_for_an_element(scene, lesson_rival(scene->lesson, scene->mode));
    return counted_tile(scene, "instructions an element", format_number, before,
                        instructions_for_an_element(scene, scene->mode));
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

// The title has the comparison with the rival. This is with a CPU rung that the title leaves out.
static Tile other_rival_tile(const Scene *scene) {
    int threads = scene_mode_named(scene, "cpu-threads");
    int mode = lesson_rival(scene->lesson, scene->mode) == threads ? scene_mode_named(scene, "cpu") : threads;
    return scene_peer(scene, mode) || scene->baseline ? rival_tile(scene, mode)
                                                      : time_for_an_element_tile(scene);
}

static void draw_figures(Canvas *canvas, Rect *area, const Scene *scene) {
    bool on_gpu = scene_mode(scene)->gpus > 0;
    double error = record_figure(scene->record, figure_max_error);
    g_autofree char *note = error == 0 ? g_strdup("is exact")
                                       : g_strdup_printf("has an error of %s", format_scientific(error).text);
    const Tile tiles[] = {on_gpu ? instructions_tile(scene) : threads_tile(scene),
                          on_gpu || scene->baseline ? other_rival_tile(scene)
                                                    : time_for_an_element_tile(scene),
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
