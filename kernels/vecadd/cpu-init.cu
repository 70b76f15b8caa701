// petalscope rung
// place:   10
// label:   CPU init
// summary: the CPU fills a and b, so the kernel faults them in
// why:     The CPU touches the pages first, so they live in its memory. The kernel then stalls
//          on each one until it has moved.
// group:   managed memory
// ignores: streams chunks
// needs:   paging
// adapter: managed
// rival:   prefetch
// pages:   start on the CPU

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

// There is no copy in this code, yet all three arrays cross the link. Filling a and b puts
// their pages on the CPU, so the kernel faults on them. Then the CPU faults on those of c.
int vector_add(float *a, float *b, float *c, size_t n, int work, cudaStream_t stream) {
    nvtxRangePushA("initialise a, b");
    for (size_t i = 0; i < n; i++) {
        a[i] = input_a(i);
        b[i] = input_b(i);
    }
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
