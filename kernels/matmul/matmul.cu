// The buffers for one GPU's multiplies.
#include "base/host.h"
#include "kernels/matmul/gemm.cuh"
#include "kernels/trace/step.cuh"

enum { SMALLEST_TILE = 32 };

typedef struct {
    Resources resources;
    int n, padded;
    float *host[3], *device[3]; // A, B and C
    unsigned *order, *host_order;
    TileOrder *picture_source;
} Multiplier;

static size_t order_count(const Multiplier *m) {
    return 1 + (size_t)(m->padded / SMALLEST_TILE) * (m->padded / SMALLEST_TILE);
}

static size_t device_bytes(const Multiplier *m) {
    return sizeof(float) * m->padded * m->padded;
}

static bool allocate(Multiplier *m, Error *error) {
    for (int i = 0; i < 3; i++) {
        if (!resources_allocate(&m->resources, OWNED_PINNED, &m->host[i], (size_t)m->n * m->n, error) ||
            !resources_own(&m->resources, OWNED_DEVICE, (void **)&m->device[i], device_bytes(m), error))
            return false;
        CUDA_TRY(cudaMemsetAsync(m->device[i], 0, device_bytes(m), m->resources.stream));
    }
    matrix_fill(m->host[0], MATRIX_A, m->n, 0, m->n);
    matrix_fill(m->host[1], MATRIX_B, m->n, 0, m->n);
    return resources_allocate(&m->resources, OWNED_DEVICE, &m->order, order_count(m), error) &&
           resources_allocate(&m->resources, OWNED_PAGEABLE, &m->host_order, order_count(m), error) &&
           resources_allocate(&m->resources, OWNED_DEVICE, &m->picture_source, 1, error);
}

static void *open_multiplier(int n, Error *error) {
    int padded = ceil_div(n, PADDING_STEP) * PADDING_STEP;
    double bytes = 3.0 * sizeof(float) * padded * padded;
    Multiplier *m = (Multiplier *)resources_open(sizeof *m, bytes, bytes, error);
    if (!m)
        return NULL;
    m->n = n;
    m->padded = padded;
    return resources_if_ready(m, allocate(m, error));
}

static cudaError_t copy_matrix(const Multiplier *m, int which, bool up) {
    size_t row = m->n * sizeof(float), padded_row = m->padded * sizeof(float);
    return up ? cudaMemcpy2DAsync(m->device[which], padded_row, m->host[which], row, row, m->n,
                                  cudaMemcpyDefault, m->resources.stream)
              : cudaMemcpy2DAsync(m->host[which], row, m->device[which], padded_row, row, m->n,
                                  cudaMemcpyDefault, m->resources.stream);
}

static bool reset(void *resources, Error *error) {
    Multiplier *m = (Multiplier *)resources;
    CUDA_TRY(cudaMemsetAsync(m->device[2], 0xff, device_bytes(m), m->resources.stream));
    return step_wait(m->resources.stream, error);
}

static dim3 launch_ours(const Multiplier *m, Gemm gemm, unsigned *order) {
    GemmCall call = {m->device[0],       m->device[1], m->device[2],
                     m->padded,          order,        m->resources.multiprocessors,
                     m->resources.stream};
    return gemm == GEMM_TENSOR  ? launch_tensor(call)
           : gemm == GEMM_TUNED ? launch_tuned_gemm(call)
                                : launch_simple(call, gemm);
}

static bool launch(const Multiplier *m, Gemm gemm, Error *error) {
    note_launch(NULL, NULL, 0);
    if (gemm == GEMM_CUBLAS)
        return cublas_multiply(m->device[0], m->device[1], m->device[2], m->n, m->n, m->n, m->padded, false,
                               m->resources.stream, error);
    launch_ours(m, gemm, NULL);
    return true;
}

static bool trip(void *resources, Gemm gemm, double *ms, Error *error) {
    Multiplier *m = (Multiplier *)resources;
    cudaStream_t s = m->resources.stream;
    double start = host_now_ms();
    step_on(s, SPAN_TO_GPU, "A");
    CUDA_TRY(copy_matrix(m, 0, true));
    step_on(s, SPAN_TO_GPU, "B");
    CUDA_TRY(copy_matrix(m, 1, true));
    step_on(s, SPAN_KERNEL, "multiply");
    if (!launch(m, gemm, error))
        return false;
    step_on(s, SPAN_TO_CPU, "C");
    CUDA_TRY(copy_matrix(m, 2, false));
    bool done = step_wait(s, error);
    *ms = host_now_ms() - start;
    return done;
}

static bool time_kernel(void *resources, Gemm gemm, double *ms, Error *error) {
    Multiplier *m = (Multiplier *)resources;
    return stopwatch_start(&m->resources, error) && launch(m, gemm, error) &&
           stopwatch_stop(&m->resources, ms, error);
}

static const float *product(const void *resources) {
    return ((const Multiplier *)resources)->host[2];
}

static bool watch(void *resources, Gemm gemm, TileOrder *order, Error *error) {
    Multiplier *m = (Multiplier *)resources;
    CUDA_TRY(cudaMemsetAsync(m->order, 0, order_count(m) * sizeof *m->order, m->resources.stream));
    dim3 tile = launch_ours(m, gemm, m->order);
    CUDA_TRY(cudaMemcpyAsync(m->host_order, m->order, order_count(m) * sizeof *m->order, cudaMemcpyDefault,
                             m->resources.stream));
    if (!step_wait(m->resources.stream, error))
        return false;
    tile_order_sample(order, m->host_order + 1, m->padded / (int)tile.y, m->padded / (int)tile.x);
    order->tile_rows = (int)tile.y;
    order->tile_columns = (int)tile.x;
    return true;
}

__global__ void paint_tiles(const TileOrder *order, uint8_t *rgb) {
    paint_order(order, (int)threadIdx.x, (int)blockIdx.x, &rgb[3 * thread_index()]);
}

static bool paint(void *resources, const TileOrder *order, void *device_rgb, uint8_t *host_rgb,
                  Error *error) {
    Multiplier *m = (Multiplier *)resources;
    const int side = ORDER_PICTURE_SIDE;
    CUDA_TRY(
        cudaMemcpyAsync(m->picture_source, order, sizeof *order, cudaMemcpyDefault, m->resources.stream));
    paint_tiles<<<side, side, 0, m->resources.stream>>>(m->picture_source, (uint8_t *)device_rgb);
    CUDA_TRY(cudaMemcpyAsync(host_rgb, device_rgb, 3 * side * side, cudaMemcpyDefault,
                             m->resources.stream)); // for screenshots
    return step_wait(m->resources.stream, error);
}

const MatmulKernels matmul_kernels = {open_multiplier, reset, trip,  time_kernel,
                                      product,         watch, paint, time_peak};
