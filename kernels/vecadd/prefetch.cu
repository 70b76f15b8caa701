// petalscope rung
// place:   30
// label:   prefetch
// summary: cudaMemPrefetchAsync moves pages before they are needed
// why:     A prefetch tells the driver where a whole array is needed, so the kernel never has
//          to stop and ask.
// group:   managed memory
// ignores: streams chunks
// needs:   paging
// adapter: managed
// pages:   prefetched

// A prefetch says where an array will be needed. The driver puts all its pages there in one
// go, so nothing has to fault on them. CUDA 12 takes (array, bytes, device, stream) instead.
void prefetch_to_gpu(float *a, float *b, float *c, size_t n, cudaStream_t stream) {
    cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
    cudaGetDevice(&gpu.id);
    cudaMemPrefetchAsync(a, n * sizeof(float), gpu, 0, stream);
    cudaMemPrefetchAsync(b, n * sizeof(float), gpu, 0, stream);
    cudaMemPrefetchAsync(c, n * sizeof(float), gpu, 0, stream);
    cudaStreamSynchronize(stream); // only so that the prefetch can be timed by itself
}

void prefetch_to_cpu(float *c, size_t n, cudaStream_t stream) {
    cudaMemLocation cpu = {cudaMemLocationTypeHost, 0};
    cudaMemPrefetchAsync(c, n * sizeof(float), cpu, 0, stream);
    cudaStreamSynchronize(stream);
}

// Both processors can use managed memory. Each page moves to the one that touches it.
float *allocate(size_t n) {
    float *array = NULL;
    cudaMallocManaged(&array, n * sizeof(float));
    return array;
}

void release(float *array) {
    cudaFree(array);
}

void fill_on_cpu(float *a, float *b, size_t n) {
    for (size_t i = 0; i < n; i++) {
        a[i] = input_a(i); // any numbers will do
        b[i] = input_b(i);
    }
}

__global__ void fill_on_gpu(float *a, float *b, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        a[i] = input_a(i); // any numbers will do
        b[i] = input_b(i);
    }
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

// Reading one float of each 4 KiB page is enough to bring all of c to the CPU.
int read_on_cpu(const float *c, size_t n) {
    int nonzero = 0;
    for (size_t i = 0; i < n; i += 1024)
        nonzero += c[i] != 0;
    return nonzero;
}

// Prefetch just before the GPU first needs the arrays. They come from allocate.
int vector_add(float *a, float *b, float *c, size_t n, int work, bool cpu_fills,
               cudaStream_t stream) {
    if (cpu_fills) {
        nvtxRangePushA("initialise a, b");
        fill_on_cpu(a, b, n);
        nvtxRangePop();
    }

    nvtxRangePushA("prefetch a, b, c");
    prefetch_to_gpu(a, b, c, n, stream);
    nvtxRangePop();

    if (!cpu_fills) {
        nvtxRangePushA("initialise a, b");
        fill_on_gpu<<<(n + 255) / 256, 256, 0, stream>>>(a, b, n);
        cudaStreamSynchronize(stream);
        nvtxRangePop();
    }

    nvtxRangePushA("add");
    add<<<(n + 1023) / 1024, 256, 0, stream>>>(a, b, c, n, work);
    cudaStreamSynchronize(stream);
    nvtxRangePop();

    nvtxRangePushA("prefetch c");
    prefetch_to_cpu(c, n, stream);
    nvtxRangePop();

    nvtxRangePushA("read c");
    int nonzero = read_on_cpu(c, n);
    nvtxRangePop();
    return nonzero;
}
