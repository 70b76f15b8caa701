// petalscope: vecadd block=256
float plus(float x, float y) { return x + y; }

__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        c[i] = plus(a[i], b[i]); // expect: compile
}
