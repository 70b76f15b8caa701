// The histogram's row of the lesson table, and its main panel.
#include "app/lessons/histogram/view.h"

static const Knob knobs[HISTOGRAM_KNOBS] = {
    [HISTOGRAM_INPUT] = {"input", "the bytes: random, a flower's pixels, or all equal",
                         KNOB_CHOICES("random", "flower", "equal")},
    [HISTOGRAM_N] = {"n", "bytes in the input", .initial = 0x1p28, .min = 1, .max = 0x1p30,
                     KNOB_STEPS(0x1p12, 0x1p16, 0x1p20, 0x1p24, 0x1p26, 0x1p28)},
};

static const Figure *const figures[] = {figure_n_used, figure_copy_gb_per_s, NULL};

static const Counter counters[] = {{figure_atomic_turns, "turns for a warp's shared atomic", format_mean,
                                    .metric = "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_atom.sum",
                                    .per = "smsp__inst_executed_op_shared_atom.sum"},
                                   {0}};

static const Cause causes[] = {{"inputs", inputs_draw},
                               {"bins", bins_draw},
                               {"queues", queues_draw_global, queues_global_steps},
                               {"copies", queues_draw_private, queues_private_steps},
                               {"few copies", copies_draw, copies_steps},
                               {"banks", lanes_draw, lanes_steps},
                               {0}};

static void draw_main(Canvas *canvas, Rect area, const Scene *scene) {
    const Counter *counter = mode_counter(scene_mode(scene), 0);
    Tile proof = counter && counter->figure == figure_global_atomics
                     ? counter_per_element_tile(scene, 1, 0x1p20, "global atomic requests for each MiB")
                     : counter_tile(scene);
    if (open_cause_panel(canvas, &area, scene, proof, "all 256 bins, exactly"))
        draw_cause(canvas, area, scene, causes);
}

static Steps main_steps(const Scene *scene) {
    return cause_steps(causes, scene);
}

static const Panel panels[] = {
    {"cause", draw_main, main_steps},
    {"inputs", inputs_draw_panel, .title = inputs_title, .sentence = inputs_sentence},
    SIZES_PANEL,
    {0},
};

Lesson histogram_lesson = {
    .name = "histogram",
    .label = "Histogram",
    .place = 11,
    .first_mode = "global",
    .knobs = knobs,
    .knob_count = HISTOGRAM_KNOBS,
    .ladder_heading = "GB/s, higher is better",
    .ladder_rate = figure_gb_per_s,
    .bench_figures = figures,
    .counters = counters,
    .variations = (const char *const[]){"input=flower", "input=equal", "n=2^16", "n=2^24", NULL},
    .runner_knobs = "n=16384",
    .test_knobs = (const char *const[]){"n=1", "n=1009 input=flower", "n=1025 input=equal", "n=4095", NULL},
    .rung_keys = (const char *const[]){"picture: inputs|bins|queues|copies|few copies|banks", NULL},
    .experiment = &histogram_experiment,
    .panels = panels,
    .title = histogram_title,
    .sentence = histogram_sentence,
    .words = histogram_words,
};
REGISTER_LESSON(histogram_lesson)
