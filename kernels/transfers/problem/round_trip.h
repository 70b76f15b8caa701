// The transfers' problems: an array goes to the GPU and comes back reversed, or goes to another GPU and back.
#pragma once

#include "kernels/rungs/problem.h"

C_API_BEGIN

enum { TRANSFERS_N, TRANSFERS_PASSES, TRANSFERS_KNOBS };

// The slots of the phases. Between GPUs, "up" is the way there and "down" the way back.
enum { TRIP_UP = 1, TRIP_KERNEL, TRIP_DOWN };

static inline size_t trip_size(const Run *run) {
    return (size_t)run->settings.value[TRANSFERS_N];
}

// How many times the kernel runs on the array during one trip.
static inline int trip_passes(const Run *run) {
    return (int)run->settings.value[TRANSFERS_PASSES];
}

// Its kernel reads and writes the host's memory, and nothing is copied.
static inline bool route_is_mapped(const Mode *mode) {
    return mode_has(mode, "route", "mapped memory");
}

SHARED float reversal_input(size_t i) {
    return (float)(hash32((uint32_t)i) >> 8);
}

static inline bool reversal_is_right(const float *out, size_t n) {
    size_t right = 0;
    for (size_t i = 0; i < n; i++)
        right += out[i] == reversal_input(n - 1 - i);
    return right == n;
}

// Element i sets out as hash32(i), and the other GPU adds one.
static inline bool ping_pong_is_right(const uint32_t *array, size_t n) {
    size_t right = 0;
    for (size_t i = 0; i < n; i++)
        right += array[i] == hash32((uint32_t)i) + 1;
    return right == n;
}

extern const Problem reversal_round_trip;

// These two run on its buffers. The first is the same trip, whose phases are the time that the CPU spends in
// each call. The second leaves out the copies, and so leaves no result to check.
GPU_ONLY extern const Problem reversal_on_cpu_clock, reversal_kernels_alone;

// With the next GPU, or with the same one where there is no other.
extern const Problem ping_pong_round_trip;

// link.cu. n floats, a multiple of four, go one way between the GPU and the memory that the rung allocates.
// The first one's buffers serve both, at any size up to their own.
GPU_ONLY extern const Problem link_upload, link_download;

// pinning.cu. Pins and unpins ordinary memory, as much as a round trip's two arrays take.
GPU_ONLY extern const Problem pinning_both_arrays;

C_API_END
