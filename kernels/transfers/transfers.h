// Reversing an array on the GPU, by three kinds of host memory; and ping-pong between two GPUs.
#pragma once

#include "kernels/host/fault.h"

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
    void *(*open)(Route route, size_t n, Fault *fault);

    // Poisons the output. It comes before each trip.
    bool (*reset)(void *rig, Fault *fault);
    bool (*trip)(void *rig, double *ms, Fault *fault); // fills TRIP_PHASES

    // Whether every element came back right.
    bool (*check)(void *rig, bool *ok, Fault *fault);
} TripKernels;

extern const TripKernels reverse_kernels;

// One way, at any size up to the rig's; for mapped memory, a kernel reads or writes the host's.
typedef struct {
    void *(*open)(Route route, size_t bytes, Fault *fault);
    bool (*move)(void *rig, bool up, size_t bytes, double *ms, Fault *fault);

    // What pinning and unpinning that much costs on top of an ordinary allocation.
    bool (*time_pinning)(size_t bytes, double *ms, Fault *fault);
} LinkKernels;

extern const LinkKernels link_kernels;

// Its `open` plays against the next GPU, or against the same one where there is no other.
extern const TripKernels ping_pong_kernels;

C_API_END
