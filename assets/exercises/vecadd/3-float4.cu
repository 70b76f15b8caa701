// petalscope: vecadd block=256 tile=1024
// A thread moves four floats in one instruction.
__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = (blockIdx.x * blockDim.x + threadIdx.x) * 4;
    if (i + 3 < n) {
        float4 x = *(const float4 *)(a + i);
        float4 y = *(const float4 *)(b + i);
        float4 sum = make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
        *(float4 *)(c + i) = sum;
    } else {
        for (; i < n; i++) // the last few
            c[i] = a[i] + b[i];
    }
}
