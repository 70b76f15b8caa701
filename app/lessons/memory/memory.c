// The memory lesson's row of the table.
#include "app/lessons/memory/memory.h"

#include "app/measure/cache.h"

static const Knob knobs[MEMORY_KNOBS] = {
    [MEMORY_N] = {"n", "floats in the array", .initial = 0x1p26, .min = 1, .max = 0x1p35,
                  KNOB_STEPS(0x1p12, 0x1p16, 0x1p18, 0x1p20, 0x1p22, 0x1p24, 0x1p26)},
    [MEMORY_STRIDE] = {"stride", "floats between neighbouring threads' reads", .initial = 4, .min = 1,
                       .max = MAX_STRIDE, KNOB_STEPS(1, 2, 3, 4, 8, 16, 32, 64)},
    [MEMORY_OFFSET] = {"offset", "floats that every read is shifted by", .initial = 1, .max = MAX_OFFSET,
                       KNOB_STEPS(0, 1, 2, 4, 8, 12, 16, 20, 24, 28, 32)},
};

static const Figure *const figures[] = {figure_copy_gb_per_s, NULL};
static const char *const variations[] = {"n=2^20",   "n=2^24",    "stride=1",  "stride=2",
                                         "stride=8", "stride=16", "stride=32", "offset=0",
                                         "offset=4", "offset=8",  "offset=32", NULL};

Lesson memory_lesson = {
    .name = "memory",
    .label = "Memory",
    .place = 6,
    .knobs = knobs,
    .knob_count = MEMORY_KNOBS,
    .ladder_heading = "useful GB/s, higher is better",
    .ladder_rate = figure_gb_per_s,
    .bench_figures = figures,
    .variations = variations,
    .start = cache_start,
    .poll = memory_poll,
    .stop = cache_stop,
    .panels = (const Panel[]){{"addresses", memory_draw}, {0}},
    .title = memory_title,
};
REGISTER_LESSON(memory_lesson)
