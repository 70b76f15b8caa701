// petalscope: transpose block=32x32
__global__ void transpose(const float *in, float *out, int rows, int cols) {
    __syncthread(); // expect: compile
}
