// petalscope rung
// place:   30
// label:   prefetch
// summary: cudaMemPrefetchAsync moves pages before they are needed
// why:     A fault stalls the kernel and moves a little at a time. A prefetch moves everything
//          at the link's full rate.
// group:   managed memory
// ignores: streams chunks
// needs:   paging
// adapter: managed
// pages:   prefetched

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

// A prefetch says where an array will be needed. The driver then puts all its pages there
// at once, and neither processor has to fault on them.
int vector_add(float *a, float *b, float *c, size_t n, int work, cudaStream_t stream) {
    cudaMemLocation cpu = {cudaMemLocationTypeHost, 0};
    cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
    cudaGetDevice(&gpu.id);

    nvtxRangePushA("prefetch a, b, c");
    cudaMemPrefetchAsync(a, n * sizeof(float), gpu, 0, stream);
    cudaMemPrefetchAsync(b, n * sizeof(float), gpu, 0, stream);
    cudaMemPrefetchAsync(c, n * sizeof(float), gpu, 0, stream);
    nvtxRangePop();

    nvtxRangePushA("initialise a, b");
    fill<<<(n + 255) / 256, 256, 0, stream>>>(a, b, n);
    cudaStreamSynchronize(stream);
    nvtxRangePop();

    nvtxRangePushA("add");
    add<<<(n + 1023) / 1024, 256, 0, stream>>>(a, b, c, n, work);
    cudaStreamSynchronize(stream);
    nvtxRangePop();

    nvtxRangePushA("prefetch c");
    cudaMemPrefetchAsync(c, n * sizeof(float), cpu, 0, stream);
    cudaStreamSynchronize(stream);
    nvtxRangePop();

    nvtxRangePushA("read c");
    int nonzero = 0;
    for (size_t i = 0; i < n; i++)
        nonzero += c[i] != 0;
    nvtxRangePop();
    return nonzero;
}
