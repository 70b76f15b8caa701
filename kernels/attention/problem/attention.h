// The lesson's problem: softmax(Q Kᵀ / √d) V in FP16, for many heads at once.
#pragma once

#include "kernels/rungs/problem.h"

C_API_BEGIN

enum { ATTENTION_N, ATTENTION_KNOBS };
enum { HEAD_SIZE = 64, LONGEST_SEQUENCE = 16384 };

// 4 sequences with 16 heads each. The CPU runner is slow, so it takes three heads, in two turns.
#ifdef ON_CPU_RUNNER
enum { ATTENTION_HEADS = 3, MOST_HEADS_AT_ONCE = 2 };
#else
enum { ATTENTION_HEADS = 4 * 16, MOST_HEADS_AT_ONCE = ATTENTION_HEADS };
#endif

static inline int sequence_length(const Run *run) {
    return (int)run->settings.value[ATTENTION_N];
}

static inline bool stores_scores(const Mode *mode) {
    return mode_has(mode, "scores", "stored");
}

// Of Q, K, V and the output together.
static inline double input_and_output_bytes(double n) {
    return 4.0 * ATTENTION_HEADS * n * HEAD_SIZE * 2;
}

static inline double score_bytes_of_a_head(double n) {
    return sizeof(float) * n * n;
}

// The stored scores take at most 1 GiB, which is one head of the longest sequence.
static inline int heads_that_fit(int n) {
    int64_t heads = (int64_t)LONGEST_SEQUENCE * LONGEST_SEQUENCE / ((int64_t)n * n);
    return heads < MOST_HEADS_AT_ONCE ? (int)heads : MOST_HEADS_AT_ONCE;
}

// Two products, each with a multiplication and an addition. By custom the softmax is not counted.
static inline double attention_operations(double n) {
    return 4.0 * n * n * HEAD_SIZE * ATTENTION_HEADS;
}

GPU_ONLY extern const Problem attention_on_gpu;

// What its buffers know.
typedef struct {
    double memory_bytes;  // that were allocated for the rung
    double largest_score; // among those of the checked rows
    const char *tensor_instruction;
} AttentionFacts;

GPU_ONLY AttentionFacts attention_facts(const void *buffers);

C_API_END
