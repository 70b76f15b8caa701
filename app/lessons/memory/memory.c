// The memory lesson's row of the table.
#include "app/lessons/memory/view.h"

static const Knob knobs[MEMORY_KNOBS] = {
    [MEMORY_N] = {"n", "floats in the array", .initial = 0x1p26, .min = 1, .max = 0x1p35,
                  KNOB_STEPS(0x1p12, 0x1p16, 0x1p18, 0x1p20, 0x1p22, 0x1p24, 0x1p26)},
    [MEMORY_STRIDE] = {"stride", "floats between neighbouring threads' reads", .initial = 4, .min = 1,
                       .max = MAX_STRIDE, KNOB_STEPS(1, 2, 3, 4, 8, 16, 32, 64)},
    [MEMORY_OFFSET] = {"offset", "floats that every read is shifted by", .initial = 1, .max = MAX_OFFSET,
                       KNOB_STEPS(0, 1, 2, 4, 8, 12, 16, 20, 24, 28, 32)},
};

static const Figure *const figures[] = {figure_copy_gb_per_s, NULL};
static const char *const variations[] = {"n=2^20",    "n=2^24",    "stride=1",  "stride=2", "stride=8",
                                         "stride=16", "stride=32", "stride=64", "offset=0", "offset=4",
                                         "offset=8",  "offset=32", NULL};

static const char *const test_knobs[] = {"n=1", "n=1009 stride=7 offset=63", "n=4095 stride=64 offset=0",
                                         "n=4097", NULL};

static const char *const rung_keys[] = {"moves: a matrix",
                                        "picture: sectors|stride|cache|texture|column|tile|banks", NULL};

static const Panel panels[] = {
    {"addresses", memory_draw, .steps = memory_steps},
    {"requests", requests_draw, .title = requests_title, .sentence = requests_sentence},
    {"traffic", traffic_draw, .title = traffic_title, .sentence = traffic_sentence},
    {"sweep", sweep_draw, .title = sweep_title, .sentence = sweep_sentence},
    {0},
};

static double bytes_moved(const Run *run) {
    return 2.0 * sizeof(float) * (double)move_of(run->mode, &run->settings).count;
}

static Sweep sweep(const Mode *mode) {
    int knob = memory_swept_knob(mode);
    return (Sweep){knob, knobs[knob].steps, knobs[knob].step_count, .budget_ms = 8};
}

static bool add_figures(G_GNUC_UNUSED Case *measured, Record *record, G_GNUC_UNUSED Error *error) {
    warp_add_to_record(record);
    return true;
}

static const Experiment experiment = {.bytes = bytes_moved, .sweep = sweep, .add_figures = add_figures};

Lesson memory_lesson = {
    .name = "memory",
    .label = "Memory",
    .place = 6,
    .knobs = knobs,
    .knob_count = MEMORY_KNOBS,
    .ladder_heading = "useful GB/s",
    .ladder_rate = figure_gb_per_s,
    .bench_figures = figures,
    .variations = variations,
    .rung_keys = rung_keys,
    .runner_knobs = "n=16384",
    .test_knobs = test_knobs,
    .experiment = &experiment,
    .complete_old_record = warp_add_to_record,
    .panels = panels,
    .title = memory_title,
    .sentence = memory_sentence,
    .words = memory_words,
};
REGISTER_LESSON(memory_lesson)
