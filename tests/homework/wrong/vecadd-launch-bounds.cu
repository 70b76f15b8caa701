// petalscope: vecadd block=512
const int THREADS = 256;
__global__ void __launch_bounds__(THREADS, 2) add(const float *a, const float *b, float *c, int n) { // expect: setup
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}
