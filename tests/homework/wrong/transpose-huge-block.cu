
/* petalscope: transpose block=64x64 */ // expect: setup
__global__ void transpose(const float *in, float *out, int rows, int cols) {}
