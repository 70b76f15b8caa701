// The whole trip to the GPU, with a clock on each of its costs.
#include <type_traits>

#include "base/host.h"
#include "kernels/numbers/numbers.cuh"
#include "kernels/offload/offload.h"
#include "kernels/offload/trees.cuh"
#include "kernels/trace/step.cuh"

typedef struct {
    Resources resources;
    void *in, *out; // the pool
    TunedScratch scratch;
    double depth;
} OffloadBuffers;

template <typename T> __global__ void square(const T *in, T *out, size_t n) {
    size_t i = thread_index();
    if (i < n)
        out[i] = in[i] * in[i];
}

template <bool FAST> __device__ float wave(float x) {
    return FAST ? __sinf(x) * __expf(-x) : sinf(x) * expf(-x);
}

template <bool FAST> __device__ double wave(double x) {
    return sin(x) * exp(-x);
}

template <bool FAST, typename T> __device__ T waves_of(T x) {
    T y = 0;
    UNROLL for (int k = 1; k <= WAVES; k++) y += wave<FAST>(k * x);
    return y;
}

template <bool FAST> __device__ int waves_of(int x) {
    return (int)(waves_of<FAST>((float)((unsigned)x >> 8) * 0x1p-24f) * WAVE_INT_SCALE);
}

template <bool FAST, typename T> __global__ void waves(const T *in, T *out, size_t n) {
    size_t i = thread_index();
    if (i < n)
        out[i] = waves_of<FAST>(in[i]);
}

template <typename T> static void launch(OffloadBuffers *c, const Offload *job, const void *in, void *out) {
    typedef typename std::conditional<std::is_same<T, int>::value, unsigned, T>::type Wrapping;
    unsigned blocks = blocks_for(job->n, 256);
    auto heavy = job->fast_math ? waves<true, T> : waves<false, T>;
    note_launch(job->op == OP_SQUARE ? "square" : "waves",
                job->op == OP_SQUARE ? (const void *)square<Wrapping> : (const void *)heavy, 256);
    if (job->op == OP_SUM)
        c->depth = launch_tuned(&c->resources, (const T *)in, job->n, 512, &c->scratch,
                                (typename Accumulator<T>::Type *)out);
    else if (job->op == OP_SQUARE)
        square<<<blocks, 256, 0, c->resources.stream>>>((const Wrapping *)in, (Wrapping *)out, job->n);
    else
        heavy<<<blocks, 256, 0, c->resources.stream>>>((const T *)in, (T *)out, job->n);
}

static size_t in_bytes(const Offload *job) {
    return job->n * number_size(job->type);
}

static size_t out_bytes(const Offload *job) {
    return job->op != OP_SUM ? in_bytes(job) : job->type == NUMBER_FLOAT ? 4 : 8;
}

static bool prepare(OffloadBuffers *c, const Offload *job, Error *error) {
    return tuned_scratch_open(&c->resources, &c->scratch, error) &&
           resources_own(&c->resources, OWNED_DEVICE, &c->in, in_bytes(job), error) &&
           resources_own(&c->resources, OWNED_DEVICE, &c->out, in_bytes(job) + 8, error);
}

static void *open_buffers(const Offload *job, Error *error) {
    OffloadBuffers *c = (OffloadBuffers *)resources_open(sizeof *c, 4.0 * (double)in_bytes(job), 0,
                                                         error); // the pool, and one trip
    return resources_if_ready(c, c && prepare(c, job, error));
}

static bool reset(void *resources, const Offload *job, Error *error) {
    OffloadBuffers *c = (OffloadBuffers *)resources;
    if (job->mode == OFFLOAD_RESIDENT)
        fill_inputs<<<blocks_for(job->n, 256), 256, 0, c->resources.stream>>>(c->in, job->type, job->inputs,
                                                                              job->n);
    else
        CUDA_TRY(cudaMemsetAsync(c->in, 0xff, in_bytes(job), c->resources.stream));
    CUDA_TRY(cudaMemsetAsync(c->out, 0xff, out_bytes(job), c->resources.stream));
    double ignored;
    return stopwatch_start(&c->resources, error) && stopwatch_stop(&c->resources, &ignored, error);
}

static bool download(OffloadBuffers *c, Offload *job, const void *out, Error *error) {
    double bits = 0;
    step_on(c->resources.stream, SPAN_TO_CPU, "download");
    CUDA_TRY(cudaMemcpyAsync(job->op == OP_SUM ? &bits : job->out, out, out_bytes(job), cudaMemcpyDefault,
                             c->resources.stream));
    if (!step_wait(c->resources.stream, error))
        return false;
    job->sum = sum_of_bits(job->type, &bits, c->depth);
    return true;
}

static double lap(double *clock) {
    double before = *clock;
    *clock = host_now_ms();
    return *clock - before;
}

static bool compute(OffloadBuffers *c, Offload *job, void *in, void *out, double *clock, double ms[COSTS],
                    Error *error) {
    cudaStream_t s = c->resources.stream;
    if (job->mode != OFFLOAD_RESIDENT) {
        step_on(s, SPAN_TO_GPU, "upload");
        CUDA_TRY(cudaMemcpyAsync(in, job->in, in_bytes(job), cudaMemcpyDefault, s));
        if (!step_wait(s, error))
            return false;
        ms[COST_UPLOAD] = lap(clock);
    }
    step_on(s, SPAN_KERNEL, "kernel");
    BY_TYPE(job->type, launch)(c, job, in, out);
    if (!step_wait(s, error))
        return false;
    ms[COST_KERNEL] = lap(clock);
    if (job->mode == OFFLOAD_RESIDENT)
        return true;
    bool fetched = download(c, job, out, error);
    ms[COST_DOWNLOAD] = lap(clock);
    return fetched;
}

static bool trip(void *resources, Offload *job, double ms[COSTS], Error *error) {
    OffloadBuffers *c = (OffloadBuffers *)resources;
    memset(ms, 0, COSTS * sizeof *ms);
    double start = host_now_ms(), clock = start;
    bool done;
    if (job->mode == OFFLOAD_GPU) {
        void *in = NULL, *out = NULL;
        step_host(SPAN_HOST_CALL, "cudaMalloc");
        done = cuda_ok(cudaMalloc(&in, in_bytes(job)), "cudaMalloc", error) &&
               cuda_ok(cudaMalloc(&out, out_bytes(job)), "cudaMalloc", error);
        ms[COST_MALLOC] = lap(&clock);
        done = done && compute(c, job, in, out, &clock, ms, error);
        step_host(SPAN_HOST_CALL, "cudaFree");
        CUDA_RELEASE(cudaFree(in));
        CUDA_RELEASE(cudaFree(out));
        ms[COST_FREE] = lap(&clock);
    } else {
        done = compute(c, job, c->in, c->out, &clock, ms, error);
    }
    step_end();
    ms[COST_WHOLE] = clock - start;
    return done;
}

static bool fetch(void *resources, Offload *job, Error *error) {
    return download((OffloadBuffers *)resources, job, ((OffloadBuffers *)resources)->out, error);
}

const OffloadKernels offload_kernels = {open_buffers, reset, trip, fetch};
