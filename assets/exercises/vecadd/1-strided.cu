// petalscope: vecadd block=256 tile=2048
// Each thread takes 8 neighbouring elements, so the threads of a warp are 8 apart.
__global__ void add(const float *a, const float *b, float *c, int n) {
    int first = (blockIdx.x * blockDim.x + threadIdx.x) * 8;
    for (int i = first; i < first + 8 && i < n; i++)
        c[i] = a[i] + b[i];
}
