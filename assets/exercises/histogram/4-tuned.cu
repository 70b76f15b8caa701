// petalscope: histogram block=1024 tile=262144
// Each lane has a copy of the bins in a bank of its own, and one load brings a thread 16 bytes.
__global__ void count(const unsigned char *in, unsigned *bins, int n) {
    __shared__ unsigned copies[256][32];
    int t = threadIdx.x, lane = t % 32;
    for (int bin = t / 32; bin < 256; bin += 32)
        copies[bin][lane] = 0;
    __syncthreads();
    for (int i = blockIdx.x * 1024 + t; i < n / 16; i += gridDim.x * 1024) {
        uint4 piece = ((const uint4 *)in)[i];
        unsigned words[4] = {piece.x, piece.y, piece.z, piece.w};
        for (int k = 0; k < 16; k++)
            atomicAdd(&copies[words[k / 4] >> k % 4 * 8 & 255][lane], 1);
    }
    if (blockIdx.x == 0 && t < n % 16) // the bytes after the last whole piece
        atomicAdd(&copies[in[n - 1 - t]][lane], 1);
    __syncthreads();
    if (t < 256) {
        unsigned sum = 0;
        for (int k = 0; k < 32; k++)
            sum += copies[t][(t + k) % 32];
        atomicAdd(&bins[t], sum);
    }
}
