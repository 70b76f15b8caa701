// The problem's buffers, and how it calls a rung.
#pragma once

#include <cuda_fp16.h>

#include "kernels/attention/problem/attention.h"
#include "kernels/tensor_cores/support.cuh"

enum { CHECKED_ROWS = 16 }; // of each head

// One row of the output, in double precision.
typedef struct {
    int query;
    double largest_score;
    double values[HEAD_SIZE];
} TrueRow;

typedef struct {
    Resources resources;
    int n;
    half *q, *k, *v, *out;
    float *scores; // only for a rung with `scores: stored` in its head
    TensorCoreSupport tensor_cores;
    AttentionFacts facts;

    // For the check.
    TrueRow *true_rows;
    double *row_errors;
    unsigned *not_finite;
} AttentionBuffers;

typedef void AttentionCall(const AttentionBuffers &buffers);

// check.cu. The first comes once, after the inputs are made.
bool attention_prepare_check(AttentionBuffers *buffers, Error *error);
bool attention_check(void *buffers, const Run *run, Check *check, Error *error);
