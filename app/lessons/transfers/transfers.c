// The transfers' row of the lesson table.
#include "app/lessons/transfers/transfers.h"

#include "app/measure/cache.h"
#include "app/measure/ceilings.h"

static const Mode modes[ROUTES] = {
    [ROUTE_PAGEABLE] = {"pageable", "pageable", "copies from ordinary memory, which the driver stages",
                        "host and GPU", .gpus = 1},
    [ROUTE_PINNED] = {"pinned", "pinned", "copies from pinned memory, which the GPU reads itself",
                      "host and GPU", .gpus = 1},
    [ROUTE_MAPPED] = {"mapped", "mapped", "no copy: the kernel reads and writes host memory", "host and GPU",
                      .gpus = 1},
    [ROUTE_PEER_BUFFERED] = {"peer-buffered", "through the host", "ping-pong through a buffer on the host",
                             "two GPUs", .gpus = 2},
    [ROUTE_PEER_DIRECT] = {"peer-direct", "direct", "ping-pong with cudaMemcpyDefault, GPU to GPU",
                           "two GPUs", .gpus = 2},
};

static const Knob knobs[TRANSFERS_KNOBS] = {
    [TRANSFERS_N] = {"n", "floats in the array", .initial = 0x1p24, .min = 1, .max = 0x1p40,
                     KNOB_STEPS(0x1p10, 0x1p14, 0x1p18, 0x1p20, 0x1p22, 0x1p24, 0x1p26)},
};

static const char *const figures[] = {"upload_ms", "download_ms", "pin_ms", CEILING_FIGURES, NULL};
static const char *const variations[] = {"n=2^10", "n=2^14", "n=2^18", "n=2^20", "n=2^22", "n=2^26", NULL};

const Lesson transfers_lesson = {
    .name = "transfers",
    .label = "Transfers",
    .key = '3',
    .modes = modes,
    .mode_count = ROUTES,
    .knobs = knobs,
    .knob_count = TRANSFERS_KNOBS,
    .ladder_heading = "round trip, lower is better",
    .bench_figures = figures,
    .variations = variations,
    .start = cache_start,
    .poll = transfers_poll,
    .stop = cache_stop,
    .draw = transfers_draw,
    .title = transfers_title,
};
