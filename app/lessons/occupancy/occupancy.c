// The occupancy lesson's row of the lesson table.
#include "app/lessons/occupancy/view.h"

static const Knob knobs[OCCUPANCY_KNOBS] = {
    [OCCUPANCY_N] = {"n", "floats in the array", .initial = 0x1p26, .min = 1, .max = 0x1p30,
                     KNOB_STEPS(0x1p16, 0x1p20, 0x1p24, 2e7, 0x1p26, 0x1p28)},
    [OCCUPANCY_BLOCK] = {"block", "threads in a block", .initial = 128, .only_steps = true,
                         KNOB_STEPS(32, 64, 128, 256, 512, 1024)},
    [OCCUPANCY_SHARED] = {"shared", "the shared memory that each block asks for", " KiB", .initial = 48,
                          .max = 256, KNOB_STEPS(0, 16, 24, 32, 48, 64, 96, 160)},
};

static const Figure *const figures[] = {figure_n_used,          figure_copy_gb_per_s,    figure_blocks,
                                        figure_resident_blocks, figure_most_blocks_seen, NULL};
static const char *const variations[] = {"n=2^20",   "n=20000000", "block=32",  "block=256", "block=1024",
                                         "shared=0", "shared=24",  "shared=96", NULL};
static const char *const test_knobs[] = {"n=1", "n=1009 block=32", "n=4095 block=1024 shared=0", "n=8195",
                                         NULL};

static const Cause causes[] = {
    {"chip", chip_draw, chip_steps}, {"scheduler", scheduler_draw_pair, scheduler_steps}, {0}};

static void draw_main(Canvas *canvas, Rect area, const Scene *scene) {
    Tile proof = counter_tile(scene);
    if (mode_counter(scene_mode(scene), 0) == counter_named("achieved_occupancy"))
        proof.label = "occupancy, mean over the run"; // so a little under that of the picture's moment
    if (g_str_equal(proof.value, "1"))
        proof.label = "warp started";
    if (open_cause_panel(canvas, &area, scene, proof, "every float"))
        draw_cause(canvas, area, scene, causes);
}

static Steps main_steps(const Scene *scene) {
    return cause_steps(causes, scene);
}

static const Panel panels[] = {
    {"cause", draw_main, main_steps},
    {"waves", waves_draw, waves_steps, waves_title, waves_sentence},
    {"scheduler", scheduler_draw_panel, scheduler_steps, scheduler_title, scheduler_sentence},
    {"limits", limits_draw, .title = limits_title, .sentence = limits_sentence},
    {"sweep", knob_sweep_draw, .title = knob_sweep_title, .sentence = knob_sweep_sentence},
    {0},
};

Lesson occupancy_lesson = {
    .name = "occupancy",
    .label = "Occupancy",
    .place = 9,
    .knobs = knobs,
    .knob_count = OCCUPANCY_KNOBS,
    .ladder_heading = "GB/s, higher is better",
    .ladder_rate = figure_gb_per_s,
    .bench_figures = figures,
    .variations = variations,
    .runner_knobs = "n=4096",
    .test_knobs = test_knobs,
    .rung_keys = (const char *const[]){"picture: chip|scheduler", "blocks: as n needs", NULL},
    .experiment = &occupancy_experiment,
    .panels = panels,
    .title = occupancy_title,
    .sentence = occupancy_sentence,
    .words = occupancy_words,
};
REGISTER_LESSON(occupancy_lesson)
