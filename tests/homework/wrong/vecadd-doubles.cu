// petalscope: vecadd block=256

__global__ void add(const double *a, const double *b, double *c, int n) { // expect: setup
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}
