// petalscope rung
// place:   10
// label:   cpu-init
// summary: the CPU fills a and b, so the kernel faults them in
// why:     Managed memory moves its pages on demand. The kernel stops at each that the CPU
//          still has: a page fault.
// group:   managed memory
// ignores: streams chunks fill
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

// A page is made where it is first touched. This loop puts a and b on the CPU, so the kernel
// will stop at each page that it lacks, until the driver has moved it: a page fault.
void fill_on_cpu(float *a, float *b, size_t n) {
    for (size_t i = 0; i < n; i++) {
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

// There is no copy in this code, yet all three arrays cross the link. They come from allocate.
int vector_add(float *a, float *b, float *c, size_t n, int work, cudaStream_t stream) {
    nvtxRangePushA("initialise a, b");
    fill_on_cpu(a, b, n);
    nvtxRangePop();

    nvtxRangePushA("add");
    add<<<(n + 1023) / 1024, 256, 0, stream>>>(a, b, c, n, work);
    cudaStreamSynchronize(stream);
    nvtxRangePop();

    nvtxRangePushA("read c");
    int nonzero = read_on_cpu(c, n);
    nvtxRangePop();
    return nonzero;
}
