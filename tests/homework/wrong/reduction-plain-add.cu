// petalscope: reduction block=256
__global__ void sum(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        *out += in[i]; // expect: race
}
