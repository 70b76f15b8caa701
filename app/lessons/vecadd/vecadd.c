// Vector add's row of the lesson table.
#include "app/lessons/vecadd/vecadd.h"

#include "app/measure/cache.h"
#include "app/measure/ceilings.h"

static const char *without_paging(const Machine *machine) {
    return machine->gpu.pages_on_demand
               ? NULL
               : "this system cannot page managed memory on demand, as under WSL and on Jetson";
}

#define MANAGED .group = "managed memory", .gpus = 1, .why_unavailable = without_paging, UNCHUNKED
#define UNCHUNKED .unused_knobs = (1 << VECADD_KNOB_STREAMS | 1 << VECADD_KNOB_CHUNKS)

static const Mode modes[VECADD_MODES] = {
    [VECADD_CPU_INIT] = {"cpu-init", "CPU init", "the CPU fills a and b, so the kernel faults them in",
                         MANAGED},
    [VECADD_GPU_INIT] = {"gpu-init", "GPU init", "a kernel fills a and b, so they start on the GPU", MANAGED},
    [VECADD_PREFETCH] = {"prefetch", "prefetch", "cudaMemPrefetchAsync moves pages before they are needed",
                         MANAGED},
    [VECADD_ONE_STREAM] = {"one-stream", "one stream", "upload, add and download, one after another",
                           .group = "explicit copies", .gpus = 1, UNCHUNKED},
    [VECADD_STREAMS] = {"streams", "several streams", "chunks on several streams, so that the three overlap",
                        .group = "explicit copies", .gpus = 1},
};

static const Knob knobs[VECADD_KNOBS] = {
    [VECADD_KNOB_N] = {"n", "floats in each array", .initial = 0x1p24, .min = 1, .max = 0x1p40,
                       KNOB_STEPS(0x1p10, 0x1p14, 0x1p18, 0x1p20, 0x1p22, 0x1p24, 0x1p25, 0x1p26, 0x1p28)},
    [VECADD_KNOB_STREAMS] = {"streams", "streams that take the chunks in turn", .initial = 4, .min = 1,
                             .max = VECADD_MAX_STREAMS, KNOB_STEPS(1, 2, 3, 4, 8, 16)},
    [VECADD_KNOB_CHUNKS] = {"chunks", "pieces that the arrays are cut into", .initial = 8, .min = 1,
                            .max = 1024, KNOB_STEPS(1, 2, 4, 8, 16, 32, 64, 256)},
    [VECADD_KNOB_WORK] = {"work", "additions for each element", .initial = 1, .min = 1,
                          .max = VECADD_MAX_WORK, KNOB_STEPS(1, 256, 1024, 4096, 8192)},
};

static const char *const figures[] = {"init_ms",
                                      "read_ms",
                                      "to_gpu_ms",
                                      "to_cpu_ms",
                                      "overlap_ms",
                                      "both_ways_ms",
                                      "gpu_faults",
                                      "cpu_faults",
                                      "migrated_to_gpu_bytes",
                                      "migrated_to_cpu_bytes",
                                      CEILING_FIGURES,
                                      NULL};

static const char *const variations[] = {"n=2^14",
                                         "n=2^18",
                                         "n=2^20",
                                         "n=2^22",
                                         "n=2^26",
                                         "streams=1",
                                         "streams=2",
                                         "streams=8",
                                         "chunks=1",
                                         "chunks=2",
                                         "chunks=4",
                                         "chunks=16",
                                         "chunks=32",
                                         "chunks=256",
                                         "work=1024",
                                         "work=4096",
                                         "work=8192",
                                         "work=4096 streams=1",
                                         "work=4096 streams=2",
                                         "work=4096 chunks=2",
                                         "work=4096 chunks=4",
                                         NULL};

const Lesson vecadd_lesson = {
    .name = "vecadd",
    .label = "Vector add",
    .key = '2',
    .modes = modes,
    .mode_count = VECADD_MODES,
    .knobs = knobs,
    .knob_count = VECADD_KNOBS,
    .ladder_heading = "end to end, lower is better",
    .bench_figures = figures,
    .variations = variations,
    .steps = TIMELINE_STEPS,
    .start = cache_start,
    .poll = vecadd_poll,
    .stop = cache_stop,
    .draw = vecadd_draw,
    .title = vecadd_title,
};
