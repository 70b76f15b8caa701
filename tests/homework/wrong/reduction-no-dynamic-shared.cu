// petalscope: reduction block=64
__global__ void sum(const float *in, float *out, int n) {
    extern __shared__ float cells[];
    cells[threadIdx.x] = 0; // expect: out-of-bounds
}
