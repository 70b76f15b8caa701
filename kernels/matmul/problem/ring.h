// One rank's part of a multiply on a ring: its rows of C are its rows of A times each block of B in turn.
// Only the rungs and petalscope-mpi call MPI, so this builds without it.
#pragma once

#include "kernels/matmul/problem/matrices.h"

C_API_BEGIN

// Block 0 is the rank's own and never changes. The other two take turns at receiving.
enum { RING_BLOCKS = 3 };

typedef struct {
    SpanKind kind;
    double start_ms, end_ms; // since the run began
} RingSpan;

typedef struct {
    int n, rank, ranks;
    int *first, *rows; // for each rank
    int most_rows;
    float *a, *b[RING_BLOCKS], *c; // on the host
    void *gpu;                     // a RingOnGpu, or NULL
    double began_ms;
    struct _GArray *spans; // RingSpans, of the last run
} RingShare;

// What a rung's adapter registers as its code.
typedef struct {
    // Gives the share its matrices, in the kind of memory that the rung needs.
    bool (*allocate)(RingShare *share, const Mode *mode, Error *error);
    void (*release)(RingShare *share);

    // Calls the rung, which returns once C is on the host.
    bool (*run)(RingShare *share, Error *error);

    // Optional, and outside the clock. Adds the spans of what the run did on the GPU.
    bool (*add_spans)(RingShare *share, Error *error);
} RingRung;

// ring_on_cpu.c
bool ring_allocate_on_cpu(RingShare *share, const Mode *mode, Error *error);
void ring_release_on_cpu(RingShare *share);

// For the host's own work, which has just ended.
void ring_add_span_since(RingShare *share, SpanKind kind, double since_ms);

C_API_END
