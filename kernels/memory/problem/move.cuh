// How the problem calls a rung.
#pragma once

#include <cuda_runtime.h>

#include "kernels/memory/problem/move.h"

typedef void MoveCall(const float *in, cudaTextureObject_t texture, float *out, Move move,
                      cudaStream_t stream);
