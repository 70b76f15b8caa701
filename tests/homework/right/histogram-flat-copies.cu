// petalscope: histogram block=256 tile=8192
const int COPIES(2);

__global__ void count(const unsigned char *in, unsigned *bins, int n) {
    __shared__ unsigned copies[COPIES][256];
    for (int i = threadIdx.x; i < COPIES * 256; i += 256)
        copies[0][i] = 0; // walks on into the second row
    __syncthreads();
    for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256)
        atomicAdd(&copies[threadIdx.x % COPIES][in[i]], 1);
    __syncthreads();
    atomicAdd(bins + threadIdx.x, copies[0][threadIdx.x] + copies[1][threadIdx.x]);
}
