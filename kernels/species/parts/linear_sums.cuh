// What comes before and after the product in a linear layer, while a warp has its 16 rows of sums in
// registers. Doing it here is what fusing means: it needs no launch of its own, and no trip to memory.
#pragma once

#include "kernels/species/parts/network.cuh"

enum Ending { STORE, STORE_GELU, ADD_TO_TOKENS };

struct LinearOutput {
    Matrix<half> matrix;
    const float *bias; // may be NULL
    Moments *moments;  // may be NULL
};

// A tensor core gives a lane 2 of each 8 outputs. So each 32 rows of the weights are stored in this order,
// which makes those 4 pairs 8 neighbours. A lane can then load and store 16 bytes at a time.
SHARED int output_of_weight_row(int row) {
    return row / 32 * 32 + row % 8 / 2 * 8 + row % 32 / 8 * 2 + row % 2;
}

// Which of a lane's sums is the i-th of its 8 neighbours, in that group of 32 columns and in its upper or
// lower row.
__device__ __forceinline__ int sum_index(int group, int lower, int i) {
    return 16 * group + i / 2 * 4 + 2 * lower + i % 2;
}

struct alignas(16) EightHalves {
    half2 pairs[4];
};

// A lane's upper row, and its first column.
struct Corner {
    int row, column;
};

__device__ __forceinline__ Corner corner_of_lane(int block_top, int block_left) {
    return {block_top + (int)(threadIdx.x / 32 * 16 + threadIdx.x % 32 / 4),
            block_left + (int)(threadIdx.x % 4 * 8)};
}

__device__ __forceinline__ float deviation_of(const Moments &moments) {
    float sum = 0, squares = 0;
    UNROLL for (float2 part : moments.parts) {
        sum += part.x;
        squares += part.y;
    }
    float mean = sum * (1.0f / TOKEN_WIDTH);
    return sqrtf(fmaxf(squares * (1.0f / TOKEN_WIDTH) - mean * mean, 0) + NORM_EPSILON);
}

// The sums start as all that is to be added to the product, which loads while the first tiles do. They will
// be divided by the row's deviation, so the bias goes in multiplied by it.
template <Ending ENDING, int COUNT>
__device__ __forceinline__ void start_sums(float (&sums)[COUNT], float (&deviation)[2], LinearOutput out,
                                           Corner corner) {
    UNROLL for (int lower = 0; lower < 2; lower++) {
        int row = min(corner.row + 8 * lower, out.matrix.rows - 1);
        deviation[lower] =
            ENDING != ADD_TO_TOKENS && out.moments ? deviation_of(Moments(out.moments[row])) : 1;
        UNROLL for (int group = 0; group < COUNT / 16; group++) {
            int column = corner.column + 32 * group;
            alignas(16) float bias[8] = {};
            if (out.bias) {
                *(float4 *)&bias[0] = __ldg((const float4 *)&out.bias[column]);
                *(float4 *)&bias[4] = __ldg((const float4 *)&out.bias[column + 4]);
            }
            EightHalves x = {};
            if (ENDING == ADD_TO_TOKENS)
                *(uint4 *)&x = *(const uint4 *)&out.matrix.values[row * out.matrix.columns + column];
            UNROLL for (int i = 0; i < 8; i++) {
                float token = __half2float(i % 2 ? x.pairs[i / 2].y : x.pairs[i / 2].x);
                sums[sum_index(group, lower, i)] =
                    ENDING == ADD_TO_TOKENS ? bias[i] + token : bias[i] * deviation[lower];
            }
        }
    }
}

__device__ __forceinline__ float fast_gelu(float x) {
    float tanh;
    asm("tanh.approx.f32 %0, %1;" : "=f"(tanh) : "f"(gelu_argument(x)));
    return fmaf(0.5f * x, tanh, 0.5f * x);
}

// Four lanes share a row.
template <int COUNT>
__device__ __forceinline__ void write_moments(const float (&sums)[COUNT], int lower, LinearOutput out,
                                              Corner corner) {
    int row = corner.row + 8 * lower;
    UNROLL for (int part = 0; part < COUNT / 32; part++) {
        float sum = 0, squares = 0;
        UNROLL for (int i = 0; i < 16; i++) {
            float value = sums[sum_index(2 * part + i / 8, lower, i % 8)];
            sum += value;
            squares += value * value;
        }
        UNROLL for (int distance = 1; distance < 4; distance *= 2) {
            sum += __shfl_xor_sync(0xffffffff, sum, distance);
            squares += __shfl_xor_sync(0xffffffff, squares, distance);
        }
        if (threadIdx.x % 4 == 0 && row < out.matrix.rows)
            out.moments[row].parts[corner.column / 64 + part] = make_float2(sum, squares);
    }
}

template <Ending ENDING, int COUNT>
__device__ __forceinline__ void end_sums(const float (&sums)[COUNT], const float (&deviation)[2],
                                         LinearOutput out, Corner corner) {
    UNROLL for (int lower = 0; lower < 2; lower++) {
        int row = corner.row + 8 * lower;
        float scale = ENDING == ADD_TO_TOKENS ? 1 : __fdividef(1, deviation[lower]);
        UNROLL for (int group = 0; group < COUNT / 16; group++) {
            EightHalves eight;
            UNROLL for (int i = 0; i < 8; i += 2) {
                float x = sums[sum_index(group, lower, i)] * scale,
                      y = sums[sum_index(group, lower, i + 1)] * scale;
                eight.pairs[i / 2] = ENDING == STORE_GELU ? __floats2half2_rn(fast_gelu(x), fast_gelu(y))
                                                          : __floats2half2_rn(x, y);
            }
            if (row < out.matrix.rows)
                *(uint4 *)&out.matrix.values[row * out.matrix.columns + corner.column + 32 * group] =
                    *(uint4 *)&eight;
        }
        if (ENDING == ADD_TO_TOKENS && out.moments)
            write_moments(sums, lower, out, corner);
    }
}
