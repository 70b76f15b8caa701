// How the problem calls a rung.
#pragma once

#include <cuda_runtime.h>

#include "kernels/memory/problem/move.h"

typedef void MoveCall(const float *in, cudaTextureObject_t texture, float *out, Move move,
                      cudaStream_t stream);

typedef struct {
    MoveCall *call;
    cudaTextureObject_t (*make_texture)(float *in, size_t count); // NULL where it reads none
} MoveRung;
