// petalscope: matmul block=16x16
__global__ void multiply(const float *a, const float *b, float *c, int n) { // expect: compile
    __shared__ float tile[128][128];
    tile[threadIdx.y][threadIdx.x] = 0;
}
