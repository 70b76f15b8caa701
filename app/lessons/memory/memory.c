// The memory lesson's row of the table.
#include "app/lessons/memory/memory.h"

#include "app/measure/cache.h"

#define COPY(unused) .group = "copies", .gpus = 1, .unused_knobs = (unused)
#define TRANSPOSE .group = "transposes", .gpus = 1, .unused_knobs = 1 << MEMORY_STRIDE | 1 << MEMORY_OFFSET

static const Mode modes[ACCESS_MODES] = {
    [ACCESS_COPY] = {"copy", "coalesced", "neighbouring threads read neighbouring floats",
                     COPY(1 << MEMORY_STRIDE | 1 << MEMORY_OFFSET)},
    [ACCESS_STRIDED] = {"strided", "strided", "threads read a stride apart", COPY(1 << MEMORY_OFFSET)},
    [ACCESS_MISALIGNED] = {"misaligned", "misaligned", "every read is shifted by an offset",
                           COPY(1 << MEMORY_STRIDE)},
    [ACCESS_TEXTURE] = {"texture", "texture", "the same shifted reads, through a texture",
                        COPY(1 << MEMORY_STRIDE)},
    [ACCESS_TRANSPOSE_NAIVE] = {"transpose-naive", "naive", "reads along rows and writes down columns",
                                TRANSPOSE},
    [ACCESS_TRANSPOSE_SHARED] = {"transpose-shared", "shared tile",
                                 "turns a tile in shared memory, so both ends coalesce", TRANSPOSE},
    [ACCESS_TRANSPOSE_PADDED] = {"transpose-padded", "padded tile",
                                 "one spare word a row puts a column in 32 banks", TRANSPOSE},
};

static const Knob knobs[MEMORY_KNOBS] = {
    [MEMORY_N] = {"n", "floats in the array", .initial = 0x1p26, .min = 1, .max = 0x1p35,
                  KNOB_STEPS(0x1p12, 0x1p16, 0x1p18, 0x1p20, 0x1p22, 0x1p24, 0x1p26)},
    [MEMORY_STRIDE] = {"stride", "floats between neighbouring threads' reads", .initial = 4, .min = 1,
                       .max = MAX_STRIDE, KNOB_STEPS(1, 2, 3, 4, 8, 16, 32, 64)},
    [MEMORY_OFFSET] = {"offset", "floats that every read is shifted by", .initial = 1, .max = MAX_OFFSET,
                       KNOB_STEPS(0, 1, 2, 4, 8, 12, 16, 20, 24, 28, 32)},
};

static const char *const figures[] = {"copy_gb_per_s", NULL};
static const char *const variations[] = {"n=2^20",   "n=2^24",    "stride=1",  "stride=2",
                                         "stride=8", "stride=16", "stride=32", "offset=0",
                                         "offset=4", "offset=8",  "offset=32", NULL};

const Lesson memory_lesson = {
    .name = "memory",
    .label = "Memory",
    .key = '6',
    .modes = modes,
    .mode_count = ACCESS_MODES,
    .knobs = knobs,
    .knob_count = MEMORY_KNOBS,
    .ladder_heading = "useful GB/s, higher is better",
    .ladder_rate = "gb_per_s",
    .bench_figures = figures,
    .variations = variations,
    .start = cache_start,
    .poll = memory_poll,
    .stop = cache_stop,
    .draw = memory_draw,
    .title = memory_title,
};
