#include "kernels/memory/memory.h"
#include "kernels/numbers/numbers.cuh"
#include "kernels/trace/step.cuh"

enum { THREADS = 256, EACH = 4, TILE = TRANSPOSE_TILE, TILE_ROWS = THREADS / 32, GUARD = 64 };

typedef struct {
    Resources resources;
    size_t capacity;
    float *in, *out;
    unsigned long long *mistakes;
    cudaTextureObject_t texture;
} CopyBuffers;

// A thread moves four floats a block apart, so that enough loads are in flight.
__device__ __forceinline__ size_t element(int k) {
    return ((size_t)blockIdx.x * EACH + k) * THREADS + threadIdx.x;
}

__global__ void copy(const float *in, float *out, size_t n, int stride, int offset) {
    float held[EACH];
    UNROLL for (int k = 0; k < EACH; k++) if (element(k) < n) held[k] =
        in[copy_source(element(k), stride, offset)];
    UNROLL for (int k = 0; k < EACH; k++) if (element(k) < n) out[element(k)] = held[k];
}

__global__ void copy_through_texture(cudaTextureObject_t in, float *out, size_t n, int offset) {
    float held[EACH];
    UNROLL for (int k = 0; k < EACH; k++) held[k] =
        tex1Dfetch<float>(in, (int)copy_source(element(k), 1, offset));
    UNROLL for (int k = 0; k < EACH; k++) if (element(k) < n) out[element(k)] = held[k];
}

__global__ void transpose_naive(const float *__restrict__ in, float *__restrict__ out, int rows,
                                int columns) {
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    for (int y = threadIdx.y; y < TILE; y += TILE_ROWS)
        for (int x = threadIdx.x; x < TILE; x += 32)
            if (left + x < columns && top + y < rows)
                out[naive_target(left + x, top + y, rows)] = in[row_major(top + y, left + x, columns)];
}

#define EACH_XY_OF_TILE                                                                \
    UNROLL for (int j = 0, y = threadIdx.y; j < TILE / TILE_ROWS; j++, y += TILE_ROWS) \
        UNROLL for (int i = 0, x = threadIdx.x; i < TILE / 32; i++, x += 32)

template <int PITCH>
__global__ void transpose_tiled(const float *__restrict__ in, float *__restrict__ out, int rows,
                                int columns) {
    __shared__ float tile[TILE * PITCH];
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    EACH_XY_OF_TILE {
        bool inside = left + x < columns && top + y < rows;
        tile[y * PITCH + x] = inside ? in[row_major(top + y, left + x, columns)] : 0;
    }
    __syncthreads();
    EACH_XY_OF_TILE {
        if (top + x < rows && left + y < columns)
            out[tile_target(x, y, left, top, rows)] = tile[tile_source(x, y, PITCH)];
    }
}

static void launch(const CopyBuffers *m, Access a) {
    cudaStream_t s = m->resources.stream;
    unsigned blocks = blocks_for(a.count, THREADS * EACH);
    dim3 tiles(ceil_div(a.columns, TILE), ceil_div(a.rows, TILE)), threads(32, TILE_ROWS);
    const void *const kernels[ACCESS_MODES] = {(const void *)copy,
                                               (const void *)copy,
                                               (const void *)copy,
                                               (const void *)copy_through_texture,
                                               (const void *)transpose_naive,
                                               (const void *)transpose_tiled<TILE>,
                                               (const void *)transpose_tiled<TILE + 1>};
    note_launch(a.mode >= ACCESS_TRANSPOSE_NAIVE ? "the transpose" : "the copy", kernels[a.mode], THREADS);
    if (a.mode == ACCESS_TEXTURE)
        copy_through_texture<<<blocks, THREADS, 0, s>>>(m->texture, m->out, a.count, a.offset);
    else if (a.mode == ACCESS_TRANSPOSE_NAIVE)
        transpose_naive<<<tiles, threads, 0, s>>>(m->in, m->out, a.rows, a.columns);
    else if (a.mode == ACCESS_TRANSPOSE_SHARED)
        transpose_tiled<TILE><<<tiles, threads, 0, s>>>(m->in, m->out, a.rows, a.columns);
    else if (a.mode == ACCESS_TRANSPOSE_PADDED)
        transpose_tiled<TILE + 1><<<tiles, threads, 0, s>>>(m->in, m->out, a.rows, a.columns);
    else
        copy<<<blocks, THREADS, 0, s>>>(m->in, m->out, a.count, a.stride, a.offset);
}

static void drop_texture(void *resources) {
    if (((CopyBuffers *)resources)->texture)
        CUDA_RELEASE(cudaDestroyTextureObject(((CopyBuffers *)resources)->texture));
}

static bool allocate(CopyBuffers *m, Error *error) {
    m->resources.on_close = drop_texture;
    if (!resources_allocate(&m->resources, OWNED_DEVICE, &m->in, m->capacity, error) ||
        !resources_allocate(&m->resources, OWNED_DEVICE, &m->out, m->capacity, error) ||
        !resources_allocate(&m->resources, OWNED_DEVICE, &m->mistakes, 1, error))
        return false;
    fill_inputs<<<blocks_for(m->capacity, 256), 256, 0, m->resources.stream>>>(m->in, NUMBER_FLOAT,
                                                                               INPUTS_RANDOM, m->capacity);
    CUDA_TRY(cudaGetLastError());
    return true;
}

static void *open_buffers(size_t n, Error *error) {
    CopyBuffers *m = (CopyBuffers *)resources_open(sizeof *m, 2.0 * sizeof(float) * (double)n, 0, error);
    if (m)
        m->capacity = n + (size_t)sqrt((double)n) + 1 + MAX_OFFSET + GUARD; // a matrix's last row is whole
    return resources_if_ready(m, m && allocate(m, error));
}

static bool bind_texture(CopyBuffers *m, Access access, Error *error) {
    int device, widest;
    CUDA_TRY(cudaGetDevice(&device));
    CUDA_TRY(cudaDeviceGetAttribute(&widest, cudaDevAttrMaxTexture1DLinearWidth, device));
    if (access.count + access.offset > (size_t)widest)
        return refuse(error, "a texture holds at most %d floats on this GPU", widest);
    if (m->texture)
        return true;
    cudaResourceDesc memory = {};
    memory.resType = cudaResourceTypeLinear;
    memory.res.linear = {m->in, cudaCreateChannelDesc<float>(),
                         min(m->capacity, (size_t)widest) * sizeof(float)};
    cudaTextureDesc plain = {};
    CUDA_TRY(cudaCreateTextureObject(&m->texture, &memory, &plain, NULL));
    return true;
}

static bool prepare(void *resources, Access access, Error *error) {
    CopyBuffers *m = (CopyBuffers *)resources;
    CUDA_TRY(cudaMemsetAsync(m->out, 0xff, (access.count + GUARD) * sizeof(float), m->resources.stream));
    return access.mode != ACCESS_TEXTURE || bind_texture(m, access, error);
}

static bool timed(void *resources, Access access, double *ms, Error *error) {
    CopyBuffers *m = (CopyBuffers *)resources;
    if (!stopwatch_start(&m->resources, error))
        return false;
    launch(m, access);
    return stopwatch_stop(&m->resources, ms, error);
}

static bool traced(void *resources, Access access, Error *error) {
    CopyBuffers *m = (CopyBuffers *)resources;
    step_on(m->resources.stream, SPAN_KERNEL, access.mode >= ACCESS_TRANSPOSE_NAIVE ? "transpose" : "copy");
    launch(m, access);
    return step_wait(m->resources.stream, error);
}

__global__ void count_mistakes(const float *out, Access a, unsigned long long *mistakes) {
    size_t i = thread_index();
    if (i < a.count + GUARD && !output_is_right(out[i], i, a))
        atomicAdd(mistakes, 1);
}

static bool check(void *resources, Access access, bool *ok, Error *error) {
    CopyBuffers *m = (CopyBuffers *)resources;
    unsigned long long mistakes = 1;
    CUDA_TRY(cudaMemsetAsync(m->mistakes, 0, sizeof mistakes, m->resources.stream));
    count_mistakes<<<blocks_for(access.count + GUARD, 256), 256, 0, m->resources.stream>>>(m->out, access,
                                                                                           m->mistakes);
    CUDA_TRY(cudaGetLastError());
    CUDA_TRY(cudaMemcpyAsync(&mistakes, m->mistakes, sizeof mistakes, cudaMemcpyDeviceToHost,
                             m->resources.stream));
    CUDA_TRY(cudaStreamSynchronize(m->resources.stream));
    *ok = mistakes == 0;
    return true;
}

const MemoryKernels memory_kernels = {open_buffers, prepare, timed, traced, check};
