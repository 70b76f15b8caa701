// Copies and transposes that differ only in which address each thread touches. The index functions here are
// the kernels' own, and the screen draws a warp's addresses with them too.
#pragma once

#include <math.h>

#include "kernels/numbers/numbers.h"
#include "kernels/rungs/problem.h"

C_API_BEGIN

typedef enum {
    ACCESS_COPY,
    ACCESS_STRIDED,
    ACCESS_MISALIGNED,
    ACCESS_TEXTURE,
    ACCESS_TRANSPOSE_NAIVE,
    ACCESS_TRANSPOSE_SHARED,
    ACCESS_TRANSPOSE_PADDED,
    ACCESS_MODES
} AccessMode;

enum { MAX_STRIDE = 64, MAX_OFFSET = 64, TRANSPOSE_TILE = 64 };

typedef struct {
    AccessMode mode;
    size_t count; // floats read and written
    int stride, offset;
    int rows, columns; // of a transpose's input
} Access;

// A strided copy reads every stride-th of n floats. A transpose takes the squarest matrix that holds them.
static inline Access access_of(AccessMode mode, size_t n, int stride, int offset) {
    Access access = {mode, n, mode == ACCESS_STRIDED ? stride : 1,
                     mode == ACCESS_MISALIGNED || mode == ACCESS_TEXTURE ? offset : 0};
    access.columns = (int)ceil(sqrt((double)n));
    access.rows = (int)((n + access.columns - 1) / access.columns);
    access.count = mode >= ACCESS_TRANSPOSE_NAIVE ? (size_t)access.rows * access.columns
                                                  : (n + access.stride - 1) / access.stride;
    return access;
}

SHARED size_t copy_source(size_t i, int stride, int offset) {
    return i * stride + offset;
}

SHARED size_t row_major(int row, int column, int columns) {
    return (size_t)row * columns + column;
}

// Where a thread's element of the input goes. Threads of a warp differ in x.
SHARED size_t naive_target(int x, int y, int rows) {
    return row_major(x, y, rows);
}

SHARED int tile_pitch(AccessMode mode) {
    return mode == ACCESS_TRANSPOSE_PADDED ? TRANSPOSE_TILE + 1 : TRANSPOSE_TILE;
}

// The word of the shared tile that thread (x, y) reads back, and where in the output it goes.
SHARED int tile_source(int x, int y, int pitch) {
    return x * pitch + y;
}

SHARED size_t tile_target(int x, int y, int left, int top, int rows) {
    return row_major(left + y, top + x, rows);
}

// It works each value out from its position, with none of the index functions under test. Past the last
// element, the poison must still be there.
SHARED bool output_is_right(float found, size_t i, Access a) {
    size_t source =
        a.mode >= ACCESS_TRANSPOSE_NAIVE ? i % a.rows * a.columns + i / a.rows : a.offset + i * a.stride;
    return i < a.count ? found == random_float(source) : isnan(found);
}

typedef struct {
    void *(*open)(size_t n, Error *error);

    // Poisons the output. It comes before the others.
    bool (*prepare)(void *resources, Access access, Error *error);
    bool (*timed)(void *resources, Access access, double *ms, Error *error);
    bool (*traced)(void *resources, Access access, Error *error);

    // Every element, and that nothing was written past the last.
    bool (*check)(void *resources, Access access, bool *ok, Error *error);
} MemoryKernels;

GPU_ONLY extern const MemoryKernels memory_kernels;

C_API_END
