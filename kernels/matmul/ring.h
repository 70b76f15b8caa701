// One rank's part of a multiply on a ring: its rows of C are its rows of A times each block of B in turn.
#pragma once

#include "kernels/matmul/matrices.h"
#include "kernels/rungs/problem.h"
#include "kernels/trace/trace.h"

C_API_BEGIN

typedef enum { RING_BLAS, RING_COPY, RING_MAPPED, RING_PINNED, RING_MODES } RingMode;

// Block 0 is the rank's own and never changes. The other two take turns at receiving.
enum { RING_BLOCKS = 3 };

typedef struct {
    RingMode mode;
    int n, rows, most_rows;
    float *a, *c, *blocks[RING_BLOCKS]; // on the host
} RingShare;

typedef struct {
    SpanKind kind;
    double start_ms, end_ms;
} RingSpan;

typedef struct {
    // Allocates the share's host memory too, of the kind that its mode needs.
    void *(*open)(RingShare *share, Error *error);

    // Starts the clock, and uploads A.
    bool (*begin)(void *resources, Error *error);

    // Adds A's columns from `first`, times the block's `count` rows. Only RING_PINNED returns before it is
    // done.
    bool (*multiply)(void *resources, int block, int first, int count, bool add, Error *error);

    // Returns once that block may be overwritten.
    bool (*release)(void *resources, int block, Error *error);

    // Returns once C is on the host. The spans last until the next `begin`.
    bool (*finish)(void *resources, const RingSpan **spans, int *count, Error *error);
} RingKernels;

GPU_ONLY extern const RingKernels ring_kernels;

C_API_END
