// petalscope: vecadd block=256
__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        asm volatile("add.f32 %0, %1, %2;" : "=f"(c[i]) : "f"(a[i]), "f"(b[i])); // expect: unsupported
}
