// The stencil's row of the lesson table, and its main panel.
#include "app/lessons/stencil/view.h"
#include "ui/widgets/warp.h"

static const Knob knobs[STENCIL_KNOBS] = {
    [STENCIL_N] = {"n", "pixels along each side of the picture", .initial = 8192, .min = 1, .max = 32768,
                   KNOB_STEPS(256, 512, 1024, 2048, 4096, 8192, 16384)},
};

static const Figure *const figures[] = {figure_n_used, figure_copy_gb_per_s, figure_differing_pixels, NULL};

static const char *why_unavailable(const Mode *mode, const Machine *machine) {
    return mode_has(mode, "adapter", "npp") && machine->gpu_count > 0 && npp_why_unavailable
               ? npp_why_unavailable()
               : NULL;
}

static const Requirement requirements[] = {
    {"NPP", "live stencil npp; the recording stands in", "install the toolkit's libnpp", .mode = "npp"}, {0}};

static const Cause causes[] = {{"reads", loads_draw_reads, loads_steps},
                               {"window", sums_draw_window, sums_steps},
                               {"weights", weights_draw, weights_steps},
                               {"tile", loads_draw_tile, loads_tile_steps},
                               {"two passes", sums_draw_two_passes, sums_steps},
                               {"patch", loads_draw_patch, loads_patch_steps},
                               {"library", npp_draw},
                               {0}};

// The GPU counts whole warps, and a warp is 32 threads.
static Tile proof_tile(const Scene *scene) {
    const Counter *counter = mode_counter(scene_mode(scene), 0);
    const Figure *figure = counter ? counter->figure : NULL;
    const char *label = figure == figure_global_loads   ? "global loads for each pixel"
                        : figure == figure_shared_loads ? "shared loads for each pixel"
                        : figure == figure_instructions ? "instructions for each pixel"
                                                        : NULL;
    return label ? counter_per_element_tile(scene, 2, WARP_LANES, label) : counter_tile(scene);
}

static void draw_main(Canvas *canvas, Rect area, const Scene *scene) {
    bool is_exact = !(record_figure(scene->record, figure_differing_pixels) > 0) || !scene->record->ok;
    if (!open_cause_panel(canvas, &area, scene, proof_tile(scene),
                          is_exact ? "every pixel, exactly" : "every pixel, to within 1"))
        return;
    flower_draw_beside(canvas, &area, scene);
    draw_cause(canvas, area, scene, causes);
}

static Steps main_steps(const Scene *scene) {
    return cause_steps(causes, scene);
}

static const Panel panels[] = {
    {"cause", draw_main, main_steps},
    {"flower", flower_draw_panel, .title = flower_title, .sentence = flower_sentence, .shows_pictures = true},
    SIZES_PANEL,
    {0},
};

Lesson stencil_lesson = {
    .name = "stencil",
    .label = "Stencil",
    .place = 10,
    .first_mode = "naive",
    .knobs = knobs,
    .knob_count = STENCIL_KNOBS,
    .ladder_heading = "GB/s, higher is better",
    .ladder_rate = figure_gb_per_s,
    .bench_figures = figures,
    .variations = (const char *const[]){"n=512", "n=2048", NULL},
    .runner_knobs = "n=64",
    .test_knobs = (const char *const[]){"n=1", "n=3", "n=16", "n=37", "n=80", NULL},
    .rung_keys = (const char *const[]){"picture: reads|window|weights|tile|two passes|patch|library", NULL},
    .why_unavailable = why_unavailable,
    .requirements = requirements,
    .experiment = &stencil_experiment,
    .panels = panels,
    .title = stencil_title,
    .sentence = stencil_sentence,
    .words = stencil_words,
};
REGISTER_LESSON(stencil_lesson)
