// petalscope: matmul block=16x16 tile=64x64
#include <cmath>
const int BM = 64, BK = 8;
static constexpr int TM = 4;

template <int ROWS = TM>
__global__ void multiply(const float *a, const float *b, float *c, int n) {
    __shared__ float as[BM][BK], bs[BK][BM];
    float sums[ROWS][TM] = {};
    int t = threadIdx.y * 16 + threadIdx.x, top = blockIdx.y * BM, left = blockIdx.x * BM;
    for (int k0 = 0; k0 < n; k0 += BK) {
        for (int e = t; e < BM * BK; e += 256) {
            as[e / BK][e % BK] = top + e / BK < n && k0 + e % BK < n ? a[(top + e / BK) * n + k0 + e % BK] : 0;
            bs[e / BM][e % BM] = k0 + e / BM < n && left + e % BM < n ? b[(k0 + e / BM) * n + left + e % BM] : 0;
        }
        __syncthreads();
        for (int k = 0; k < BK; ++k)
            for (int i = 0; i < ROWS; ++i)
                for (int j = 0; j < TM; ++j)
                    sums[i][j] = fmaf(as[threadIdx.y + 16 * i][k], bs[k][threadIdx.x + 16 * j], sums[i][j]);
        __syncthreads();
    }
    for (int i = 0; i < ROWS; ++i)
        for (int j = 0; j < TM; ++j) {
            int row = top + threadIdx.y + 16 * i, col = left + threadIdx.x + 16 * j;
            if (row < n && col < n) c[row * n + col] = sums[i][j];
        }
}
