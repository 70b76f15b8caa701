// The stencil's problem: the 5 × 5 mean of each pixel of an n × n picture, rounded down, with edges clamped.
#pragma once

#include "kernels/rungs/problem.h"

C_API_BEGIN

enum { STENCIL_N, STENCIL_KNOBS };
enum { WINDOW_SIDE = 5, HALO = WINDOW_SIDE / 2 };

static inline int blur_side(const Run *run) {
    return (int)run->settings.value[STENCIL_N];
}

// pictures.c. The input is a flower, repeated, under grain that differs at every pixel. No pixel is 0, so no
// mean is either, and 0 can poison the output.
uint8_t blur_input_at(int x, int y);
void blur_fill_input(uint8_t *in, int side);

// The right result, for one row.
void blur_row(const uint8_t *in, int side, int y, uint8_t *row);

// Its `error` is the number of pixels that differ. A library may round otherwise, so it may be off by one.
Check blur_check(const Mode *mode, const uint8_t *in, const uint8_t *out, int side);

// A CPU rung's code.
typedef void BlurOnCpu(const uint8_t *in, uint8_t *out, int width, int height);

extern const Problem blur_on_cpu;
extern const Problem blur_on_gpu;

// The top left corner of the last result, `shown` pixels square, in RGB8. On the GPU a kernel writes it to
// `device_rgb`, from where the window takes it by interop.
void blur_corner_on_cpu(const void *buffers, const Run *run, int shown, uint8_t *rgb);
GPU_ONLY bool blur_corner_on_gpu(void *buffers, const Run *run, int shown, void *device_rgb,
                                 uint8_t *host_rgb, Error *error);

// NULL where NPP is there.
GPU_ONLY const char *npp_why_unavailable(void);

// The CPU runner's notes say how often a block in the middle of the picture loads each pixel from global
// memory. Its region is all that it loads, its tile all that it stores, and a patch all that its first thread
// stores.
enum {
    REGION_COLUMNS,
    REGION_ROWS,
    TILE_COLUMNS,
    TILE_ROWS,
    PATCH_COLUMNS,
    PATCH_ROWS,
    REGION_LOADS,
    REGION_FIELDS
};

// After those fields come the counts, row after row, for each of these groups of threads.
typedef enum { BY_ONE_THREAD, BY_TWO_THREADS, BY_ONE_WARP, BY_THE_BLOCK, THREAD_GROUPS } ThreadGroup;

// A large region loses its middle: only its first rows and columns are kept, and the last few.
enum { KEPT_COLUMNS = 42, KEPT_ROWS = 20, KEPT_AT_THE_END = 5 };

// The place in the region of a row or column that was kept.
static inline int kept_place(int index, int kept, int all) {
    return index < kept - KEPT_AT_THE_END ? index : all - kept + index;
}

C_API_END
