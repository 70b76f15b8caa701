// petalscope: matmul block=16x16
__global__ void multiply(const float *a, const float *b, float *c, int n) {
    int col = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    float row_of_a[n]; // expect: compile
}
