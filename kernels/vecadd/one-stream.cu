// petalscope rung
// place:   40
// label:   one-stream
// summary: upload, add and download, one after another
// why:     Plain copies from pinned memory need no paging. But a stream is a queue, and does
//          one thing at a time.
// group:   explicit copies
// ignores: streams chunks fill
// adapter: copies
// rival:   streams

__global__ void add(const float *__restrict__ a, const float *__restrict__ b,
                    float *__restrict__ c, size_t n, int work); // below

// Each call only joins the stream's queue, and returns at once. a, b and c are from cudaMalloc.
void queue_add(const float *host_a, const float *host_b, float *host_c, float *a, float *b,
               float *c, size_t n, int work, cudaStream_t stream) {
    nvtxRangePushA("a");
    cudaMemcpyAsync(a, host_a, n * sizeof(float), cudaMemcpyHostToDevice, stream);
    nvtxRangePop();

    nvtxRangePushA("b");
    cudaMemcpyAsync(b, host_b, n * sizeof(float), cudaMemcpyHostToDevice, stream);
    nvtxRangePop();

    nvtxRangePushA("add");
    add<<<(n + 1023) / 1024, 256, 0, stream>>>(a, b, c, n, work);
    nvtxRangePop();

    nvtxRangePushA("c");
    cudaMemcpyAsync(host_c, c, n * sizeof(float), cudaMemcpyDeviceToHost, stream);
    nvtxRangePop();
}

// A stream is a queue of work for the GPU. cudaStreamDestroy frees it.
cudaStream_t create_stream() {
    cudaStream_t stream = NULL;
    cudaStreamCreate(&stream);
    return stream;
}

// The host's arrays are pinned. Only then can a copy run while the CPU goes on.
float *allocate(size_t n) {
    float *array = NULL;
    cudaMallocHost(&array, n * sizeof(float));
    return array;
}

void release(float *array) {
    cudaFreeHost(array);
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

// A stream keeps its order, so each of the four starts when the one before it has ended.
void vector_add(const float *host_a, const float *host_b, float *host_c, float *a, float *b,
                float *c, size_t n, int work, cudaStream_t stream) {
    queue_add(host_a, host_b, host_c, a, b, c, n, work, stream);
    cudaStreamSynchronize(stream);
}
