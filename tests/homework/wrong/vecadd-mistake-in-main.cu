// petalscope: vecadd block=256
__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}
int main() {
    add<<<1, 1>>>(a, b, c, 1); // expect: compile
}
