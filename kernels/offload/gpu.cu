// The whole trip to the GPU, with a clock on each of its costs.
#include <type_traits>

#include "kernels/host/host.h"
#include "kernels/numbers/numbers.cuh"
#include "kernels/offload/offload.h"
#include "kernels/reduction/trees.cuh"
#include "kernels/trace/step.cuh"

typedef struct {
    Rig rig;
    void *in, *out; // the pool
    TunedScratch scratch;
    double depth;
} Courier;

// [gpu gpu-pooled gpu-resident]
template <typename T> __global__ void square(const T *in, T *out, size_t n) {
    size_t i = thread_index();
    if (i < n)
        out[i] = in[i] * in[i];
}

// [/gpu gpu-pooled gpu-resident]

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

template <typename T> static void launch(Courier *c, const Offload *job, const void *in, void *out) {
    typedef typename std::conditional<std::is_same<T, int>::value, unsigned, T>::type Wrapping;
    unsigned blocks = blocks_for(job->n, 256);
    auto heavy = job->fast_math ? waves<true, T> : waves<false, T>;
    note_launch(job->op == OP_SQUARE ? "square" : "waves",
                job->op == OP_SQUARE ? (const void *)square<Wrapping> : (const void *)heavy, 256);
    if (job->op == OP_SUM)
        c->depth = launch_tuned(&c->rig, (const T *)in, job->n, 512, &c->scratch,
                                (typename Accumulator<T>::Type *)out);
    else if (job->op == OP_SQUARE)
        square<<<blocks, 256, 0, c->rig.stream>>>((const Wrapping *)in, (Wrapping *)out, job->n);
    else
        heavy<<<blocks, 256, 0, c->rig.stream>>>((const T *)in, (T *)out, job->n);
}

static size_t in_bytes(const Offload *job) {
    return job->n * number_size(job->type);
}

static size_t out_bytes(const Offload *job) {
    return job->op != OP_SUM ? in_bytes(job) : job->type == NUMBER_FLOAT ? 4 : 8;
}

static bool prepare(Courier *c, const Offload *job, Fault *fault) {
    return tuned_scratch_open(&c->rig, &c->scratch, fault) &&
           rig_own(&c->rig, OWNED_DEVICE, &c->in, in_bytes(job), fault) &&
           rig_own(&c->rig, OWNED_DEVICE, &c->out, in_bytes(job) + 8, fault);
}

static void *open_courier(const Offload *job, Fault *fault) {
    Courier *c =
        (Courier *)rig_open(sizeof *c, 4.0 * (double)in_bytes(job), 0, fault); // the pool, and one trip
    return rig_if_ready(c, c && prepare(c, job, fault));
}

static bool reset(void *rig, const Offload *job, Fault *fault) {
    Courier *c = (Courier *)rig;
    if (job->mode == OFFLOAD_RESIDENT)
        fill_inputs<<<blocks_for(job->n, 256), 256, 0, c->rig.stream>>>(c->in, job->type, job->inputs,
                                                                        job->n);
    else
        CUDA_TRY(cudaMemsetAsync(c->in, 0xff, in_bytes(job), c->rig.stream));
    CUDA_TRY(cudaMemsetAsync(c->out, 0xff, out_bytes(job), c->rig.stream));
    double ignored;
    return stopwatch_start(&c->rig, fault) && stopwatch_stop(&c->rig, &ignored, fault);
}

static bool download(Courier *c, Offload *job, const void *out, Fault *fault) {
    double bits = 0;
    step_on(c->rig.stream, SPAN_TO_CPU, "download");
    CUDA_TRY(cudaMemcpyAsync(job->op == OP_SUM ? &bits : job->out, out, out_bytes(job), cudaMemcpyDefault,
                             c->rig.stream));
    if (!step_wait(c->rig.stream, fault))
        return false;
    job->sum = sum_of_bits(job->type, &bits, c->depth);
    return true;
}

static double lap(double *clock) {
    double before = *clock;
    *clock = host_now_ms();
    return *clock - before;
}

static bool compute(Courier *c, Offload *job, void *in, void *out, double *clock, double ms[COSTS],
                    Fault *fault) {
    cudaStream_t s = c->rig.stream;
    if (job->mode != OFFLOAD_RESIDENT) {
        step_on(s, SPAN_TO_GPU, "upload");
        // [gpu gpu-pooled]
        CUDA_TRY(cudaMemcpyAsync(in, job->in, in_bytes(job), cudaMemcpyDefault, s));
        // [/gpu gpu-pooled]
        if (!step_wait(s, fault))
            return false;
        ms[COST_UPLOAD] = lap(clock);
    }
    step_on(s, SPAN_KERNEL, "kernel");
    BY_TYPE(job->type, launch)(c, job, in, out);
    if (!step_wait(s, fault))
        return false;
    ms[COST_KERNEL] = lap(clock);
    if (job->mode == OFFLOAD_RESIDENT)
        return true;
    bool fetched = download(c, job, out, fault);
    ms[COST_DOWNLOAD] = lap(clock);
    return fetched;
}

static bool trip(void *rig, Offload *job, double ms[COSTS], Fault *fault) {
    Courier *c = (Courier *)rig;
    memset(ms, 0, COSTS * sizeof *ms);
    double start = host_now_ms(), clock = start;
    bool done;
    if (job->mode == OFFLOAD_GPU) {
        void *in = NULL, *out = NULL;
        // [gpu]
        step_host(SPAN_HOST_CALL, "cudaMalloc");
        done = cuda_ok(cudaMalloc(&in, in_bytes(job)), "cudaMalloc", fault) &&
               cuda_ok(cudaMalloc(&out, out_bytes(job)), "cudaMalloc", fault);
        ms[COST_MALLOC] = lap(&clock);
        done = done && compute(c, job, in, out, &clock, ms, fault);
        step_host(SPAN_HOST_CALL, "cudaFree");
        CUDA_RELEASE(cudaFree(in));
        CUDA_RELEASE(cudaFree(out));
        // [/gpu]
        ms[COST_FREE] = lap(&clock);
    } else {
        // [gpu-pooled]
        done = compute(c, job, c->in, c->out, &clock, ms, fault);
        // [/gpu-pooled]
    }
    step_end();
    ms[COST_WHOLE] = clock - start;
    return done;
}

static bool fetch(void *rig, Offload *job, Fault *fault) {
    return download((Courier *)rig, job, ((Courier *)rig)->out, fault);
}

const OffloadKernels offload_kernels = {open_courier, reset, trip, fetch};
