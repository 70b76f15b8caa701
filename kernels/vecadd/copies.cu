// Vector add with explicit copies from pinned memory.
#include <stdio.h>
#include <string.h>

#include "base/host.h"
#include "kernels/vecadd/vecadd.cuh"

bool copies_prepare(Vectors *v, Error *error) {
    float **pinned[] = {&v->a, &v->b, &v->c}, **on_device[] = {&v->device_a, &v->device_b, &v->device_c};
    for (int i = 0; i < VECADD_ARRAYS; i++)
        if (!resources_allocate(&v->resources, OWNED_PINNED, pinned[i], v->n, error) ||
            !resources_allocate(&v->resources, OWNED_DEVICE, on_device[i], v->n, error))
            return false;
    for (cudaStream_t &stream : v->streams)
        if (!resources_own(&v->resources, OWNED_STREAM, (void **)&stream, 0, error))
            return false;
    double start = host_now_ms();
    fill_on_cpu(v->a, v->b, v->n);
    v->fill_ms = host_now_ms() - start;
    return true;
}

// All ones is a NaN. The host's c is poisoned by a copy, so that no dirty line of it waits in a CPU cache.
bool copies_reset(Vectors *v, Error *error) {
    size_t bytes = v->n * sizeof(float);
    CUDA_TRY(cudaMemsetAsync(v->device_a, 0xff, bytes, v->resources.stream));
    CUDA_TRY(cudaMemsetAsync(v->device_b, 0xff, bytes, v->resources.stream));
    CUDA_TRY(cudaMemsetAsync(v->device_c, 0xff, bytes, v->resources.stream));
    CUDA_TRY(cudaMemcpyAsync(v->c, v->device_c, bytes, cudaMemcpyDeviceToHost, v->resources.stream));
    CUDA_TRY(cudaStreamSynchronize(v->resources.stream));
    return true;
}

static bool queue_whole(Vectors *v, VecaddRun run, Error *error) {
    float *a = v->device_a, *b = v->device_b, *c = v->device_c;
    size_t n = run.n, bytes = n * sizeof(float);
    cudaStream_t s = v->streams[0];
    step_on(s, SPAN_TO_GPU, "a", {ARRAY_A, 0, n});
    CUDA_TRY(cudaMemcpyAsync(a, v->a, bytes, cudaMemcpyDefault, s));
    step_on(s, SPAN_TO_GPU, "b", {ARRAY_B, 0, n});
    CUDA_TRY(cudaMemcpyAsync(b, v->b, bytes, cudaMemcpyDefault, s));
    step_on(s, SPAN_KERNEL, "add", {ARRAY_C, 0, n});
    launch_add(a, b, c, n, run.work, s);
    step_on(s, SPAN_TO_CPU, "c", {ARRAY_C, 0, n});
    CUDA_TRY(cudaMemcpyAsync(v->c, c, bytes, cudaMemcpyDefault, s));
    return true;
}

typedef struct {
    char text[16];
} Name;

static Name chunk_name(const char *what, size_t chunk) {
    Name name;
    snprintf(name.text, sizeof name.text, "%s%u", what, (unsigned)chunk + 1);
    return name;
}

static bool queue_chunks(Vectors *v, VecaddRun run, Error *error) {
    float *a = v->device_a, *b = v->device_b, *c = v->device_c;
    size_t chunk = 4 * (size_t)blocks_for(run.n, 4 * (size_t)run.chunks); // whole float4s
    for (size_t at = 0; at < run.n; at += chunk) {
        size_t n = min(chunk, run.n - at), bytes = n * sizeof(float);
        cudaStream_t s = v->streams[at / chunk % run.streams];
        step_on(s, SPAN_TO_GPU, chunk_name("a", at / chunk).text, {ARRAY_A, at, n});
        CUDA_TRY(cudaMemcpyAsync(a + at, v->a + at, bytes, cudaMemcpyDefault, s));
        step_on(s, SPAN_TO_GPU, chunk_name("b", at / chunk).text, {ARRAY_B, at, n});
        CUDA_TRY(cudaMemcpyAsync(b + at, v->b + at, bytes, cudaMemcpyDefault, s));
        step_on(s, SPAN_KERNEL, "add", {ARRAY_C, at, n});
        launch_add(a + at, b + at, c + at, n, run.work, s);
        step_on(s, SPAN_TO_CPU, chunk_name("c", at / chunk).text, {ARRAY_C, at, n});
        CUDA_TRY(cudaMemcpyAsync(v->c + at, c + at, bytes, cudaMemcpyDefault, s));
    }
    return true;
}

bool copies_run(Vectors *v, VecaddRun run, double ms[VECADD_PHASES], Error *error) {
    bool chunked = run.mode == VECADD_STREAMS;
    double start = host_now_ms();
    if (!(chunked ? queue_chunks : queue_whole)(v, run, error))
        return false;
    step_on(v->streams[0], SPAN_HOST_CALL, "wait");
    CUDA_TRY(cudaGetLastError());
    for (int i = 0; i < (chunked ? run.streams : 1); i++)
        CUDA_TRY(cudaStreamSynchronize(v->streams[i]));
    ms[VECADD_WHOLE] = host_now_ms() - start;
    return true;
}

bool copies_time_kernel(void *vectors, int work, double *ms, Error *error) {
    Vectors *v = (Vectors *)vectors;
    if (!stopwatch_start(&v->resources, error))
        return false;
    launch_add(v->device_a, v->device_b, v->device_c, v->n, work, v->resources.stream);
    return stopwatch_stop(&v->resources, ms, error);
}

bool copies_time_both_ways(void *vectors, double *ms, Error *error) {
    Vectors *v = (Vectors *)vectors;
    size_t bytes = v->n * sizeof(float);
    double start = host_now_ms();
    CUDA_TRY(cudaMemcpyAsync(v->device_a, v->a, bytes, cudaMemcpyHostToDevice, v->streams[0]));
    CUDA_TRY(cudaMemcpyAsync(v->c, v->device_c, bytes, cudaMemcpyDeviceToHost, v->streams[1]));
    CUDA_TRY(cudaMemcpyAsync(v->device_b, v->b, bytes, cudaMemcpyHostToDevice, v->streams[0]));
    CUDA_TRY(cudaStreamSynchronize(v->streams[0]));
    CUDA_TRY(cudaStreamSynchronize(v->streams[1]));
    *ms = host_now_ms() - start;
    return true;
}
