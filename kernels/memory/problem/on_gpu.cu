#include "kernels/memory/problem/move.cuh"
#include "kernels/numbers/numbers.cuh"

enum { GUARD = 64 }; // floats after the output, which must stay as they are

typedef struct {
    Resources resources;
    size_t capacity;
    float *in, *out;
    unsigned long long *mistakes;
    cudaTextureObject_t texture;
} MoveBuffers;

static void destroy_texture(void *buffers) {
    if (((MoveBuffers *)buffers)->texture)
        CUDA_RELEASE(cudaDestroyTextureObject(((MoveBuffers *)buffers)->texture));
}

static bool allocate(MoveBuffers *buffers, size_t n, Error *error) {
    Resources *resources = &buffers->resources;
    resources->on_close = destroy_texture;
    size_t capacity = buffers->capacity =
        n + (size_t)sqrt((double)n) + 1 + MAX_OFFSET + GUARD; // a matrix's last row is whole
    if (!resources_allocate(resources, OWNED_DEVICE, &buffers->in, capacity, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &buffers->out, capacity, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &buffers->mistakes, 1, error))
        return false;
    fill_inputs<<<blocks_for(capacity, 256), 256, 0, resources->stream>>>(buffers->in, NUMBER_FLOAT,
                                                                          INPUTS_RANDOM, capacity);
    CUDA_TRY(cudaGetLastError());
    return true;
}

static void *open_buffers(const Run *run, Error *error) {
    double n = run->settings.value[MEMORY_N];
    MoveBuffers *buffers = (MoveBuffers *)resources_open(sizeof *buffers, 2.0 * sizeof(float) * n, 0, error);
    return resources_if_ready(buffers, buffers && allocate(buffers, (size_t)n, error));
}

static bool open_texture(MoveBuffers *buffers, const MoveRung *rung, Move move, Error *error) {
    int device, widest;
    CUDA_TRY(cudaGetDevice(&device));
    CUDA_TRY(cudaDeviceGetAttribute(&widest, cudaDevAttrMaxTexture1DLinearWidth, device));
    if (move.count + move.offset > (size_t)widest)
        return refuse(error, "a texture holds at most %d floats on this GPU", widest);
    if (buffers->texture)
        return true;
    buffers->texture = rung->make_texture(buffers->in, min(buffers->capacity, (size_t)widest));
    CUDA_TRY(cudaGetLastError());
    return buffers->texture || fail(error, "the rung made no texture");
}

static bool reset(void *context, const Run *run, Error *error) {
    MoveBuffers *buffers = (MoveBuffers *)context;
    Move move = move_of(run->mode, &run->settings);
    CUDA_TRY(
        cudaMemsetAsync(buffers->out, 0xff, (move.count + GUARD) * sizeof(float), buffers->resources.stream));
    const MoveRung *rung = (const MoveRung *)run->code;
    return !rung->make_texture || open_texture(buffers, rung, move, error);
}

static bool call_rung(void *context, const Run *run, Error *) {
    MoveBuffers *buffers = (MoveBuffers *)context;
    const MoveRung *rung = (const MoveRung *)run->code;
    rung->call(buffers->in, buffers->texture, buffers->out, move_of(run->mode, &run->settings),
               buffers->resources.stream);
    return true;
}

__global__ void count_mistakes(const float *out, Move move, unsigned long long *mistakes) {
    size_t i = thread_index();
    if (i < move.count + GUARD && !output_is_right(out[i], i, move))
        atomicAdd(mistakes, 1);
}

static bool check(void *context, const Run *run, Check *result, Error *error) {
    MoveBuffers *buffers = (MoveBuffers *)context;
    cudaStream_t stream = buffers->resources.stream;
    Move move = move_of(run->mode, &run->settings);
    unsigned long long mistakes = 1;
    CUDA_TRY(cudaMemsetAsync(buffers->mistakes, 0, sizeof mistakes, stream));
    count_mistakes<<<blocks_for(move.count + GUARD, 256), 256, 0, stream>>>(buffers->out, move,
                                                                            buffers->mistakes);
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaMemcpyAsync(&mistakes, buffers->mistakes, sizeof mistakes, cudaMemcpyDeviceToHost, stream));
    CUDA_TRY(cudaStreamSynchronize(stream));
    result->ok = mistakes == 0;
    return true;
}

const Problem move_on_gpu = {.timing = TIMED_KERNELS,
                             .name = "kernel",
                             .buffer_knobs = 1 << MEMORY_N,
                             .fits_smaller_sizes = true,
                             .open = open_buffers,
                             .close = resources_close,
                             .reset = reset,
                             .run = call_rung,
                             .check = check};
