// petalscope: vecadd block=256
__global__ void add(const float *a, const float *b, float *c, int n) {
    unsigned short i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i]; // expect: wrong
}
