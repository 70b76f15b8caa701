// The reduction's row of the lesson table.
#include "app/lessons/reduction/reduction.h"

#include "app/measure/cache.h"

#define TREE .gpus = 1, .unused_knobs = 1 << REDUCTION_ADD
#define BLOCKLESS .unused_knobs = (1 << REDUCTION_ADD | 1 << REDUCTION_BLOCK)

static const Mode modes[REDUCE_MODES] = {
    [REDUCE_CPU] = {"cpu", "C loop", "one accumulator on one CPU core", BLOCKLESS},
    [REDUCE_ATOMIC] = {"atomic", "atomics", "one atomic addition for each element", .gpus = 1},
    [REDUCE_GLOBAL] = {"global", "global tree", "each block adds in a tree, in global memory", TREE},
    [REDUCE_INTERLEAVED] = {"interleaved", "interleaved", "the same tree in shared memory", TREE},
    [REDUCE_STRIDED] = {"strided", "strided", "neighbouring threads do the additions", TREE},
    [REDUCE_SEQUENTIAL] = {"sequential", "sequential", "neighbouring threads use neighbouring cells", TREE},
    [REDUCE_SHUFFLE] = {"shuffle", "warp shuffle", "a warp adds in its registers, with no barrier", TREE},
    [REDUCE_TUNED] = {"tuned", "tuned", "many wide loads a thread, and one launch", TREE},
    [REDUCE_CUB] = {"cub", "CUB", "NVIDIA's library, as the peer", .gpus = 1, BLOCKLESS},
};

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

static const char *const figures[] = {"n_used",      "relative_error", "exact_error",
                                      "error_bound", "copy_gb_per_s",  NULL};
static const char *const variations[] = {"n=2^16",
                                         "n=2^20",
                                         "n=2^24",
                                         "n=2^28",
                                         "block=64",
                                         "block=1024",
                                         "add=cas",
                                         "type=int",
                                         "type=double",
                                         "type=double add=cas",
                                         "type=double n=2^20",
                                         NULL};

const Lesson reduction_lesson = {
    .name = "reduction",
    .label = "Reduction",
    .key = '4',
    .modes = modes,
    .mode_count = REDUCE_MODES,
    .first_mode = REDUCE_INTERLEAVED,
    .first_mode_no_gpu = REDUCE_INTERLEAVED,
    .knobs = knobs,
    .knob_count = REDUCTION_KNOBS,
    .ladder_heading = "GB/s, higher is better",
    .ladder_rate = "gb_per_s",
    .bench_figures = figures,
    .variations = variations,
    .steps = TREE_LEVELS,
    .start = cache_start,
    .poll = reduction_poll,
    .stop = cache_stop,
    .draw = reduction_draw,
    .title = reduction_title,
};
