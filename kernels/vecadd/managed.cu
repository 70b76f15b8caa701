// Vector add in managed memory, where a page moves to whichever processor touches it.
#include <string.h>

#include "base/host.h"
#include "kernels/vecadd/vecadd.cuh"

bool managed_allowed(size_t n, Error *error) {
    size_t free_bytes, total;
    double bytes = 3.0 * sizeof(float) * (double)n;
    if (!device_enter(error))
        return false;
    CUDA_TRY(cudaMemGetInfo(&free_bytes, &total));
    return managed_memory_allows(bytes, (double)free_bytes) ||
           refuse(error,
                  "this size needs %.2f GiB of managed memory; the cap is 1 GiB, and a quarter of the %.1f "
                  "GiB free",
                  bytes / 0x1p30, (double)free_bytes / 0x1p30);
}

void managed_release(void *vectors) {
    Vectors *v = (Vectors *)vectors;
    CUDA_RELEASE(cudaFree(v->a));
    CUDA_RELEASE(cudaFree(v->b));
    CUDA_RELEASE(cudaFree(v->c));
    v->a = v->b = v->c = NULL;
}

// Pages stay where they were last used, so a second run on the same ones would show no lesson.
bool managed_reset(Vectors *v, Error *error) {
    managed_release(v);
    if (!managed_allowed(v->n, error))
        return false;
    CUDA_TRY(cudaMallocManaged(&v->a, v->n * sizeof(float)));
    CUDA_TRY(cudaMallocManaged(&v->b, v->n * sizeof(float)));
    CUDA_TRY(cudaMallocManaged(&v->c, v->n * sizeof(float)));
    return true;
}

__global__ void fill(float *a, float *b, size_t n) {
    size_t i = thread_index();
    if (i < n) {
        a[i] = input_a(i);
        b[i] = input_b(i);
    }
}

static cudaError_t prefetch(const float *array, size_t n, int device, cudaStream_t stream) {
#if CUDART_VERSION >= 13000
    cudaMemLocation place = {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
                             device};
    return cudaMemPrefetchAsync(array, n * sizeof(float), place, 0, stream);
#else
    return cudaMemPrefetchAsync(array, n * sizeof(float), device, stream);
#endif
}

static bool initialise(Vectors *v, VecaddRun run, Error *error) {
    float *a = v->a, *b = v->b, *c = v->c;
    size_t n = run.n;
    cudaStream_t stream = v->resources.stream;
    if (run.mode == VECADD_CPU_INIT) {
        step_host(SPAN_CPU_WORK, "initialise a, b", {ARRAY_A | ARRAY_B, 0, n});
        fill_on_cpu(a, b, n);
        return true;
    }
    if (run.mode == VECADD_PREFETCH) {
        int gpu;
        CUDA_TRY(cudaGetDevice(&gpu));
        step_host(SPAN_HOST_CALL, "prefetch a, b, c", {ARRAY_A | ARRAY_B | ARRAY_C, 0, n});
        CUDA_TRY(prefetch(a, n, gpu, stream));
        CUDA_TRY(prefetch(b, n, gpu, stream));
        CUDA_TRY(prefetch(c, n, gpu, stream));
    }
    step_on(stream, SPAN_KERNEL, "initialise a, b", {ARRAY_A | ARRAY_B, 0, n});
    fill<<<blocks_for(n, 256), 256, 0, stream>>>(a, b, n);
    return step_wait(stream, error);
}

static uint32_t read_on_cpu(const float *c, size_t n) {
    uint32_t digest = 0, bits;
    for (size_t i = 0; i < n; i++)
        digest ^= *(uint32_t *)memcpy(&bits, &c[i], sizeof bits);
    return digest;
}

bool managed_run(Vectors *v, VecaddRun run, double ms[VECADD_PHASES], Error *error) {
    float *a = v->a, *b = v->b, *c = v->c;
    size_t n = run.n;
    cudaStream_t stream = v->resources.stream;
    double start = host_now_ms();
    if (!initialise(v, run, error))
        return false;
    double initialised = host_now_ms();
    step_on(stream, SPAN_KERNEL, "add", {ARRAY_C, 0, n});
    launch_add(a, b, c, n, run.work, stream);
    if (!step_wait(stream, error))
        return false;
    double added = host_now_ms();
    if (run.mode == VECADD_PREFETCH) {
        step_host(SPAN_HOST_CALL, "prefetch c");
        CUDA_TRY(prefetch(c, n, cudaCpuDeviceId, stream));
        CUDA_TRY(cudaStreamSynchronize(stream));
    }
    step_host(SPAN_CPU_WORK, "read c");
    v->digest = read_on_cpu(c, n);
    double read = host_now_ms();
    ms[VECADD_WHOLE] = read - start;
    ms[VECADD_INIT] = initialised - start;
    ms[VECADD_ADD] = added - initialised;
    ms[VECADD_READ] = read - added;
    return true;
}
