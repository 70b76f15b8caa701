// Vector add in managed memory, where a page moves to whichever processor touches it.
#include "kernels/vecadd/problem/managed.cuh"

#include "kernels/device/resources.cuh"

typedef struct {
    Resources resources;
    size_t capacity;
    Allocator allocator;
    float *arrays[VECADD_ARRAYS];
    int read; // what the rung returned
} ManagedBuffers;

static bool is_within_cap(size_t n, Error *error) {
    size_t free_bytes, total;
    double bytes = VECADD_ARRAYS * sizeof(float) * (double)n;
    if (!device_enter(error))
        return false;
    CUDA_TRY(cudaMemGetInfo(&free_bytes, &total));
    return managed_memory_allows(bytes, (double)free_bytes) ||
           refuse(error,
                  "this size needs %.2f GiB of managed memory; the cap is 1 GiB, and a quarter of the %.1f "
                  "GiB free",
                  bytes / 0x1p30, (double)free_bytes / 0x1p30);
}

void managed_addresses(const void *buffers, uint64_t addresses[VECADD_ARRAYS]) {
    for (int i = 0; i < VECADD_ARRAYS; i++)
        addresses[i] = (uint64_t)((const ManagedBuffers *)buffers)->arrays[i];
}

void managed_free_arrays(void *context) {
    ManagedBuffers *buffers = (ManagedBuffers *)context;
    for (float *&array : buffers->arrays)
        release_with(buffers->allocator, &array);
}

static void *open_buffers(const Run *run, Error *error) {
    size_t n = addition_size(run);
    if (!addition_is_brief(run, error) || !is_within_cap(n, error))
        return NULL;
    double bytes = VECADD_ARRAYS * sizeof(float) * (double)n;
    ManagedBuffers *buffers = (ManagedBuffers *)resources_open(sizeof *buffers, bytes, bytes, error);
    if (!buffers)
        return NULL;
    buffers->capacity = n;
    buffers->resources.on_close = managed_free_arrays;
    return buffers;
}

// Pages stay where they were last used, so a second run on the same ones would show no lesson.
static bool reset(void *context, const Run *run, Error *error) {
    ManagedBuffers *buffers = (ManagedBuffers *)context;
    managed_free_arrays(buffers);
    if (!addition_is_brief(run, error) || !is_within_cap(buffers->capacity, error))
        return false;
    buffers->allocator = ((const ManagedRung *)run->code)->allocator;
    for (float *&array : buffers->arrays)
        if (!allocate_with(buffers->allocator, &array, buffers->capacity, error))
            return false;
    return true;
}

static bool call_rung(void *context, const Run *run, Error *) {
    ManagedBuffers *buffers = (ManagedBuffers *)context;
    const ManagedRung *rung = (const ManagedRung *)run->code;
    float **arrays = buffers->arrays;
    bool cpu_fills = run->settings.value[VECADD_KNOB_FILL] == FILL_ON_CPU;
    buffers->read = rung->call(arrays[ARRAY_A], arrays[ARRAY_B], arrays[ARRAY_C], addition_size(run),
                               addition_work(run), cpu_fills, buffers->resources.stream);
    return true;
}

static bool check(void *buffers, const Run *run, Check *result, Error *) {
    result->ok =
        sums_are_right(((ManagedBuffers *)buffers)->arrays[ARRAY_C], addition_size(run), addition_work(run));
    return true;
}

// A prefetch before the fill only makes pages, as the fill would. One after it moves the data.
static const Phase phases[] = {
    {"prefetch a, b, c", SPAN_HOST_CALL, VECADD_INIT},
    {"initialise a, b", SPAN_CPU_WORK, VECADD_INIT}, // or a kernel, if it launches one
    {"prefetch a, b, c", SPAN_HOST_CALL, VECADD_PREFETCH},
    {"add", SPAN_KERNEL, VECADD_ADD},
    {"prefetch c", SPAN_HOST_CALL, VECADD_READ},
    {"read c", SPAN_CPU_WORK, VECADD_READ},
    {}};

const Problem addition_in_managed_memory = {.timing = TIMED_END_TO_END,
                                            .name = "add",
                                            .buffer_knobs = 1 << VECADD_KNOB_N,
                                            .open = open_buffers,
                                            .close = resources_close,
                                            .reset = reset,
                                            .run = call_rung,
                                            .check = check,
                                            .phases = phases};
