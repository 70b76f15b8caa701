// petalscope: vecadd block=256
__global__ void vectorAdd(const float *a, const float *b, float *c, int n) { // expect: setup
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}
