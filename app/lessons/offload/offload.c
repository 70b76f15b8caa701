// The offload's row of the lesson table.
#include "app/lessons/offload/offload.h"

static const Knob knobs[OFFLOAD_KNOBS] = {
    [OFFLOAD_OP] = {"op", "square each element, sum them, or take 8 sines and 8 exponentials of each",
                    KNOB_CHOICES("square", "sum", "waves")},
    [OFFLOAD_TYPE] = {"type", "of the elements", .initial = NUMBER_FLOAT,
                      KNOB_CHOICES("int", "float", "double")},
    [OFFLOAD_N] = {"n", "elements", .initial = 0x1p20, .min = 1, .max = 0x1p35,
                   KNOB_STEPS(32, 0x1p10, 0x1p14, 0x1p16, 0x1p18, 0x1p20, 0x1p22, 0x1p24, 0x1p26)},
    [OFFLOAD_FAST_MATH] = {"fast-math", "waves use the GPU's rough sine and exponential; double has none",
                           KNOB_CHOICES("off", "on")},
    [OFFLOAD_PASSES] = {"passes", "times that the job runs on the data during one trip", .initial = 1,
                        .min = 1, .max = 64, KNOB_STEPS(1, 4, 16, 64)},
};

static const Figure *const figures[] = {
    figure_malloc_ms, figure_upload_ms,   figure_download_ms, figure_free_ms,
    figure_max_error, figure_error_bound, figure_threads,     NULL};
static const char *const variations[] = {"n=2^10",
                                         "n=2^14",
                                         "n=2^24",
                                         "op=sum",
                                         "op=sum n=2^24",
                                         "op=waves",
                                         "op=waves fast-math=on",
                                         "op=waves n=2^24",
                                         "op=waves n=2^24 fast-math=on",
                                         "type=int",
                                         "type=int op=sum",
                                         "type=double",
                                         "type=double op=sum",
                                         "type=double op=waves",
                                         "op=waves passes=16",
                                         NULL};

static const char *const test_knobs[] = {"n=1 op=sum type=int",
                                         "n=1009 type=int",
                                         "n=1023 op=waves type=int fast-math=on",
                                         "n=257 op=waves type=double",
                                         "n=16385 op=sum",
                                         "n=16383 op=sum type=int passes=2",
                                         "n=8191 op=sum type=double",
                                         NULL};

Lesson offload_lesson = {
    .name = "offload",
    .label = "Worth it?",
    .place = 5,
    .first_mode = "gpu",
    .knobs = knobs,
    .knob_count = OFFLOAD_KNOBS,
    .ladder_heading = "end to end, lower is better",
    .bench_figures = figures,
    .variations = variations,
    .rung_keys = (const char *const[]){"subject", "keeps: nothing|its buffers|the data", NULL},
    .test_knobs = test_knobs,
    .experiment = &offload_experiment,
    .panels = (const Panel[]){{"crossover", offload_draw}, {0}},
    .title = offload_title,
};
REGISTER_LESSON(offload_lesson)
