// The reduction's row of the lesson table.
#include "app/lessons/reduction/view.h"

static const Knob knobs[REDUCTION_KNOBS] = {
    [REDUCTION_TYPE] = {"type", "what is added; ints add up in 64 bits", .initial = NUMBER_FLOAT,
                        KNOB_CHOICES("int", "float", "double")},
    [REDUCTION_N] = {"n", "elements", .initial = 0x1p26, .min = 1, .max = 0x1p35,
                     KNOB_STEPS(0x1p10, 0x1p16, 0x1p20, 0x1p22, 0x1p24, 0x1p26, 0x1p28)},
    [REDUCTION_BLOCK] = {"block", "threads in a block", .initial = 512, .only_steps = true,
                         KNOB_STEPS(32, 64, 128, 256, 512, 1024)},
    [REDUCTION_ADD] = {"add", "the atomic addition: built in, or a compare-and-swap loop",
                       KNOB_CHOICES("builtin", "cas")},
};

static const Figure *const figures[] = {figure_n_used,      figure_relative_error, figure_exact_error,
                                        figure_error_bound, figure_copy_gb_per_s,  NULL};
static const char *const variations[] = {"n=2^16",   "n=2^20",

                                         "n=2^28",   "block=64",    "block=1024",          "add=cas",
                                         "type=int", "type=double", "type=double add=cas",

                                         NULL};

static const char *const test_knobs[] = {"n=1",
                                         "n=1009 type=int block=32",
                                         "n=1023 type=double block=1024",
                                         "n=4097 block=64",
                                         "n=65 block=32 add=cas type=double",
                                         NULL};

static const Panel panels[] = {
    {"cause", sum_draw_cause, .steps = sum_cause_steps},
    {"tree", sum_draw_tree_panel, .steps = sum_tree_steps, .title = sum_tree_title,
     .sentence = sum_tree_sentence},
    {"types", sum_draw_types_panel, .title = sum_types_title, .sentence = sum_types_sentence},
    {"sizes", sum_draw_sizes_panel, .title = sum_sizes_title, .sentence = sum_sizes_sentence},
    {0},
};

Lesson reduction_lesson = {
    .name = "reduction",
    .label = "Reduction",
    .place = 4,
    .first_mode = "interleaved",
    .knobs = knobs,
    .knob_count = REDUCTION_KNOBS,
    .ladder_heading = "GB/s, higher is better",
    .ladder_rate = figure_gb_per_s,
    .bench_figures = figures,
    .variations = variations,
    .runner_knobs = "n=16384",
    .rung_keys =
        (const char *const[]){"adds: one by one|to the total|in tiles",
                              "tree: in global memory|in shared memory|in registers", "tiles: yes", NULL},
    .test_knobs = test_knobs,
    .complete_old_record = tree_add_to_record,
    .experiment = &reduction_experiment,
    .panels = panels,
    .title = reduction_title,
    .sentence = reduction_sentence,
    .words = reduction_words,
};
REGISTER_LESSON(reduction_lesson)
