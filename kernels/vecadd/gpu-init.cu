// petalscope rung
// place:   20
// label:   GPU init
// summary: a kernel fills a and b, so they start on the GPU
// why:     A page is placed where it is first touched. Filling a and b on the GPU leaves
//          nothing to move there.
// group:   managed memory
// ignores: streams chunks
// needs:   paging
// adapter: managed
// pages:   start on the GPU

// Both processors can use managed memory. Each page moves to the one that touches it.
float *allocate(size_t n) {
    float *array = NULL;
    cudaMallocManaged(&array, n * sizeof(float));
    return array;
}

void release(float *array) {
    cudaFree(array);
}

// Repeating the addition `work` times makes the kernel slower, but moves no more data.
__device__ float add_repeatedly(float a, float b, int work) {
    float once = a + b;
    float sum = once;
    for (int again = 1; again < work; again++)
        sum += once;
    return sum;
}

// A thread takes four elements, so that each load is 16 bytes wide.
__global__ void add(const float *__restrict__ a, const float *__restrict__ b,
                    float *__restrict__ c, size_t n, int work) {
    size_t i = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (i + 4 <= n) {
        float4 a4 = *(const float4 *)&a[i];
        float4 b4 = *(const float4 *)&b[i];
        float4 c4;
        c4.x = add_repeatedly(a4.x, b4.x, work);
        c4.y = add_repeatedly(a4.y, b4.y, work);
        c4.z = add_repeatedly(a4.z, b4.z, work);
        c4.w = add_repeatedly(a4.w, b4.w, work);
        *(float4 *)&c[i] = c4;
    } else {
        for (; i < n; i++) // the last few
            c[i] = add_repeatedly(a[i], b[i], work);
    }
}

__global__ void fill(float *a, float *b, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        a[i] = input_a(i);
        b[i] = input_b(i);
    }
}

// A kernel touches a and b first, so their pages are made on the GPU and never cross the
// link. Making a page still takes a fault, and the CPU still faults on those of c.
int vector_add(float *a, float *b, float *c, size_t n, int work, cudaStream_t stream) {
    nvtxRangePushA("initialise a, b");
    fill<<<(n + 255) / 256, 256, 0, stream>>>(a, b, n);
    cudaStreamSynchronize(stream);
    nvtxRangePop();

    nvtxRangePushA("add");
    add<<<(n + 1023) / 1024, 256, 0, stream>>>(a, b, c, n, work);
    cudaStreamSynchronize(stream);
    nvtxRangePop();

    nvtxRangePushA("read c");
    int nonzero = 0;
    for (size_t i = 0; i < n; i++)
        nonzero += c[i] != 0;
    nvtxRangePop();
    return nonzero;
}
