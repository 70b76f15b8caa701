// The transfers' row of the lesson table.
#include "app/lessons/transfers/transfers.h"

#include "app/measure/ceilings.h"

static const Knob knobs[TRANSFERS_KNOBS] = {
    [TRANSFERS_N] = {"n", "floats in the array", .initial = 0x1p24, .min = 1, .max = 0x1p40,
                     KNOB_STEPS(0x1p10, 0x1p14, 0x1p18, 0x1p20, 0x1p22, 0x1p24, 0x1p26)},
    [TRANSFERS_PASSES] = {"passes", "times that the kernel runs on the array during one trip", .initial = 1,
                          .min = 1, .max = 64, KNOB_STEPS(1, 2, 4, 8)},
};

static const Figure *const figures[] = {figure_upload_ms,      figure_download_ms, figure_pin_ms,
                                        figure_cpu_held_share, CEILING_FIGURES,    NULL};
static const char *const variations[] = {"n=2^10", "n=2^14",   "n=2^18",   "n=2^20",   "n=2^22",
                                         "n=2^26", "passes=2", "passes=4", "passes=8", NULL};
static const char *const test_knobs[] = {"n=1", "n=1009 passes=3", "n=1023", "n=4097", NULL};

static const Panel panels[] = {
    {"routes", transfers_draw, transfers_steps},
    {"passes", transfers_draw_passes, .title = transfers_passes_title, .sentence = transfers_passes_sentence},
    {"phases", transfers_draw_phases, .title = transfers_phases_title, .sentence = transfers_phases_sentence},
    {"sizes", transfers_draw_sizes, .title = transfers_sizes_title, .sentence = transfers_sizes_sentence},
    {0},
};

static const Word words[] = {
    {"round trip", "An array goes to a GPU, a kernel works on it, and the result comes back.",
     "(round )?trips?"},
    {"buffer", "Memory that holds data on its way to somewhere else."},
    {"cudaMemcpy",
     "The call that copies between the CPU's memory and a GPU's. cudaMemcpyAsync may return before the copy "
     "is done.",
     "cudaMemcpy(Async)?"},
    {"upload, download", "A copy to the GPU, and one back to the CPU.", "(up|down)loads?"},
    {"pass", "One run of the kernel over the whole array. It stands for each kernel that a program runs on "
             "its data."},
    {"peer access", "Permission for one GPU to read and write another's memory."},
    {0},
};

Lesson transfers_lesson = {
    .name = "transfers",
    .label = "Transfers",
    .place = 3,
    .knobs = knobs,
    .knob_count = TRANSFERS_KNOBS,
    .ladder_heading = "time of a round trip",
    .bench_figures = figures,
    .variations = variations,
    .rung_keys =
        (const char *const[]){"route: pageable copies|pinned copies|mapped memory|through the host|direct",
                              NULL},
    .test_knobs = test_knobs,
    .experiment = &transfers_experiment,
    .panels = panels,
    .title = transfers_title,
    .sentence = transfers_sentence,
    .words = words,
};
REGISTER_LESSON(transfers_lesson)
