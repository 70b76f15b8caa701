// The histogram's problem: count n bytes into 256 bins.
#pragma once

#include "kernels/painter/grey_flower.h"
#include "kernels/rungs/problem.h"

C_API_BEGIN

enum { HISTOGRAM_INPUT, HISTOGRAM_N, HISTOGRAM_KNOBS };
enum { BIN_COUNT = 256, EQUAL_BYTE = 150 };

typedef enum { BYTES_RANDOM, BYTES_FLOWER, BYTES_EQUAL, BYTE_INPUTS } ByteInput;

static inline ByteInput count_input(const Run *run) {
    return (ByteInput)run->settings.value[HISTOGRAM_INPUT];
}

static inline int count_size(const Run *run) {
    return (int)run->settings.value[HISTOGRAM_N];
}

// `flower` is grey_flower(), or its copy on the GPU. The picture repeats for as long as n asks.
SHARED uint8_t input_byte(ByteInput input, const uint8_t *flower, int i) {
    return input == BYTES_RANDOM   ? (uint8_t)(hash32((uint32_t)i / 4) >> i % 4 * 8)
           : input == BYTES_FLOWER ? flower[i % GREY_FLOWER_BYTES]
                                   : (uint8_t)EQUAL_BYTE;
}

// The right counts, from the CPU. One thread asks at a time.
const unsigned *true_counts(ByteInput input, int n);

// A CPU rung's code.
typedef void CountOnCpu(const uint8_t *in, unsigned *bins, int n);

extern const Problem count_on_cpu;
extern const Problem count_on_gpu;

C_API_END
