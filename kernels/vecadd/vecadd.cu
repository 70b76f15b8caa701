// The add kernel, and the buffers that both ladders use.
#include "kernels/trace/step.cuh"
#include "kernels/vecadd/vecadd.cuh"

__device__ __forceinline__ float add_repeatedly(float a, float b, int work) {
    float once = a + b, sum = once;
    for (int again = 1; again < work; again++)
        sum += once;
    return sum;
}

// A thread takes four elements, which makes each load 16 bytes wide.
__global__ void add(const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c, size_t n,
                    int work) {
    size_t i = 4 * thread_index();
    if (i + 4 <= n) {
        float4 x = *(const float4 *)&a[i], y = *(const float4 *)&b[i];
        *(float4 *)&c[i] = make_float4(add_repeatedly(x.x, y.x, work), add_repeatedly(x.y, y.y, work),
                                       add_repeatedly(x.z, y.z, work), add_repeatedly(x.w, y.w, work));
    } else {
        for (; i < n; i++)
            c[i] = add_repeatedly(a[i], b[i], work);
    }
}

void launch_add(const float *a, const float *b, float *c, size_t n, int work, cudaStream_t stream) {
    note_launch("add", (const void *)add, 256);
    add<<<blocks_for(n, 4 * 256), 256, 0, stream>>>(a, b, c, n, work);
}

void fill_on_cpu(float *a, float *b, size_t n) {
    for (size_t i = 0; i < n; i++) {
        a[i] = input_a(i);
        b[i] = input_b(i);
    }
}

static void *open_vectors(size_t n, bool managed, Error *error) {
    if (managed && !managed_allowed(n, error))
        return NULL;
    double bytes = 3.0 * sizeof(float) * (double)n;
    Vectors *v = (Vectors *)resources_open(sizeof *v, bytes, bytes, error);
    if (!v)
        return NULL;
    v->n = n;
    v->managed = managed;
    v->resources.on_close = managed ? managed_release : NULL;
    return resources_if_ready(v, managed || copies_prepare(v, error));
}

static bool reset(void *resources, Error *error) {
    Vectors *v = (Vectors *)resources;
    return v->managed ? managed_reset(v, error) : copies_reset(v, error);
}

static bool run_once(void *resources, VecaddRun run, double ms[VECADD_PHASES], Error *error) {
    Vectors *v = (Vectors *)resources;
    bool done = v->managed ? managed_run(v, run, ms, error) : copies_run(v, run, ms, error);
    step_end();
    return done;
}

static bool check(const void *resources, VecaddRun run) {
    return sums_are_right(((const Vectors *)resources)->c, run.n, run.work);
}

static void addresses(const void *resources, uint64_t starts[VECADD_ARRAYS]) {
    const Vectors *v = (const Vectors *)resources;
    starts[0] = (uint64_t)v->a;
    starts[1] = (uint64_t)v->b;
    starts[2] = (uint64_t)v->c;
}

static double fill_ms(const void *resources) {
    return ((const Vectors *)resources)->fill_ms;
}

const VecaddKernels vecadd_kernels = {
    open_vectors,         reset, run_once, check, addresses, managed_release, fill_ms, copies_time_kernel,
    copies_time_both_ways};
