// What a rank holds on the GPU, and the events that time its work there.
#pragma once

#include "kernels/device/resources.cuh"
#include "kernels/matmul/problem/cublas_library.cuh"
#include "kernels/matmul/problem/ring.h"

typedef struct {
    Resources resources;
    float *a, *b[RING_BLOCKS], *c; // NULL where the host's are mapped
    cudaStream_t copies;
    cudaEvent_t uploaded[RING_BLOCKS], multiplied[RING_BLOCKS];
    cublasHandle_t handle;
    struct _GArray *marks; // two for each span, kept from run to run
    unsigned marks_used;
} RingOnGpu;

// The head's `memory:` says what the host's matrices are: pageable, pinned or mapped.
bool ring_allocate_on_gpu(RingShare *share, const Mode *mode, Error *error);
void ring_release_on_gpu(RingShare *share);

// Comes before and after the work of a span. An error is left for cudaGetLastError.
void ring_mark(RingShare *share, SpanKind kind, cudaStream_t stream);

bool ring_add_gpu_spans(RingShare *share, Error *error);
