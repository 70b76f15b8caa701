// petalscope: reduction block=128
__global__ void sum(const float *in, float *out, int n) {
    __shared__ float total = 0; // expect: compile
}
