// Attention's own figures.
#pragma once

#include "app/record/figures.h"

FIGURE(tflop_per_s, "TFLOP/s", "the operations of the two products, 4 n² × 64 for each head, over the time");
FIGURE(memory_bytes, "bytes", "the GPU memory for Q, K, V, the output and any stored scores");
FIGURE(heads_at_once, "", "the heads whose scores are in memory at the same time");
FIGURE(largest_score, "", "the largest score in the rows that were checked; exp overflows a float above 88");
