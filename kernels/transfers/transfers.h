// Reversing an array on the GPU, by three kinds of host memory; and ping-pong between two GPUs.
#pragma once

#include "base/error.h"
#include "kernels/rungs/problem.h"

C_API_BEGIN

typedef enum {
    ROUTE_PAGEABLE,
    ROUTE_PINNED,
    ROUTE_MAPPED,
    ROUTE_PEER_BUFFERED,
    ROUTE_PEER_DIRECT,
    ROUTES
} Route;

// Between GPUs, "up" is the way there and "down" the way back.
enum { TRIP_WHOLE, TRIP_UP, TRIP_KERNEL, TRIP_DOWN, TRIP_PHASES };

static inline float reversal_input(size_t i) {
    return (float)(hash32((uint32_t)i) >> 8);
}

static inline bool reversal_is_right(const float *out, size_t n) {
    size_t right = 0;
    for (size_t i = 0; i < n; i++)
        right += out[i] == reversal_input(n - 1 - i);
    return right == n;
}

// Element i sets out as hash32(i), and the other GPU adds one.
static inline bool ping_pong_is_right(const uint32_t *ball, size_t n) {
    size_t right = 0;
    for (size_t i = 0; i < n; i++)
        right += ball[i] == hash32((uint32_t)i) + 1;
    return right == n;
}

typedef struct {
    void *(*open)(Route route, size_t n, Error *error);

    // Poisons the output. It comes before each trip.
    bool (*reset)(void *resources, Error *error);
    bool (*trip)(void *resources, double *ms, Error *error); // fills TRIP_PHASES

    // Whether every element came back right.
    bool (*check)(void *resources, bool *ok, Error *error);
} TripKernels;

GPU_ONLY extern const TripKernels reverse_kernels;

// One way, at any size up to that of the buffers; for mapped memory, a kernel reads or writes the host's.
typedef struct {
    void *(*open)(Route route, size_t bytes, Error *error);
    bool (*move)(void *resources, bool up, size_t bytes, double *ms, Error *error);

    // What pinning and unpinning that much costs on top of an ordinary allocation.
    bool (*time_pinning)(size_t bytes, double *ms, Error *error);
} LinkKernels;

GPU_ONLY extern const LinkKernels link_kernels;

// Its `open` plays against the next GPU, or against the same one where there is no other.
GPU_ONLY extern const TripKernels ping_pong_kernels;

C_API_END
