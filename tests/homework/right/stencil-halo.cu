// petalscope: stencil block=16x16
#include <algorithm>
#define R 2
__constant__ int weights[5] = {1, 1, 1, 1, 1};

template <typename T> __host__ __device__ inline T clamped(T v, T low, T high) { return v < low ? low : v > high ? high : v; }

__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height) {
    __shared__ unsigned char tile[16 + 2 * R][16 + 2 * R];
    int left = blockIdx.x * 16, top = blockIdx.y * 16;
    for (int y = threadIdx.y; y < 16 + 2 * R; y += 16)
        for (int x = threadIdx.x; x < 16 + 2 * R; x += 16)
            tile[y][x] = in[clamped(top + y - R, 0, height - 1) * width + std::min(std::max(left + x - R, 0), width - 1)];
    __syncthreads();
    int x = left + threadIdx.x, y = top + threadIdx.y, total = 0;
    if (x >= width || y >= height) return;
    for (int dy = 0; dy < 5; dy++)
        for (int dx = 0; dx < 5; dx++) total += weights[dx] * tile[threadIdx.y + dy][threadIdx.x + dx];
    out[y * width + x] = static_cast<unsigned char>(floorf(total / 25.0f));
}
