// The rig for one GPU's multiplies.
#include "kernels/host/host.h"
#include "kernels/matmul/gemm.cuh"
#include "kernels/trace/step.cuh"

enum { SMALLEST_TILE = 32 };

typedef struct {
    Rig rig;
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

static bool allocate(Multiplier *m, Fault *fault) {
    for (int i = 0; i < 3; i++) {
        if (!rig_allocate(&m->rig, OWNED_PINNED, &m->host[i], (size_t)m->n * m->n, fault) ||
            !rig_own(&m->rig, OWNED_DEVICE, (void **)&m->device[i], device_bytes(m), fault))
            return false;
        CUDA_TRY(cudaMemsetAsync(m->device[i], 0, device_bytes(m), m->rig.stream));
    }
    matrix_fill(m->host[0], MATRIX_A, m->n, 0, m->n);
    matrix_fill(m->host[1], MATRIX_B, m->n, 0, m->n);
    return rig_allocate(&m->rig, OWNED_DEVICE, &m->order, order_count(m), fault) &&
           rig_allocate(&m->rig, OWNED_PAGEABLE, &m->host_order, order_count(m), fault) &&
           rig_allocate(&m->rig, OWNED_DEVICE, &m->picture_source, 1, fault);
}

static void *open_multiplier(int n, Fault *fault) {
    int padded = ceil_div(n, PADDING_STEP) * PADDING_STEP;
    double bytes = 3.0 * sizeof(float) * padded * padded;
    Multiplier *m = (Multiplier *)rig_open(sizeof *m, bytes, bytes, fault);
    if (!m)
        return NULL;
    m->n = n;
    m->padded = padded;
    return rig_if_ready(m, allocate(m, fault));
}

static cudaError_t copy_matrix(const Multiplier *m, int which, bool up) {
    size_t row = m->n * sizeof(float), padded_row = m->padded * sizeof(float);
    return up ? cudaMemcpy2DAsync(m->device[which], padded_row, m->host[which], row, row, m->n,
                                  cudaMemcpyDefault, m->rig.stream)
              : cudaMemcpy2DAsync(m->host[which], row, m->device[which], padded_row, row, m->n,
                                  cudaMemcpyDefault, m->rig.stream);
}

static bool reset(void *rig, Fault *fault) {
    Multiplier *m = (Multiplier *)rig;
    CUDA_TRY(cudaMemsetAsync(m->device[2], 0xff, device_bytes(m), m->rig.stream));
    return step_wait(m->rig.stream, fault);
}

static dim3 launch_ours(const Multiplier *m, Gemm gemm, unsigned *order) {
    GemmCall call = {m->device[0], m->device[1],           m->device[2], m->padded,
                     order,        m->rig.multiprocessors, m->rig.stream};
    return gemm == GEMM_TENSOR  ? launch_tensor(call)
           : gemm == GEMM_TUNED ? launch_tuned_gemm(call)
                                : launch_simple(call, gemm);
}

static bool launch(const Multiplier *m, Gemm gemm, Fault *fault) {
    note_launch(NULL, NULL, 0);
    if (gemm == GEMM_CUBLAS)
        return cublas_multiply(m->device[0], m->device[1], m->device[2], m->n, m->n, m->n, m->padded, false,
                               m->rig.stream, fault);
    launch_ours(m, gemm, NULL);
    return true;
}

static bool trip(void *rig, Gemm gemm, double *ms, Fault *fault) {
    Multiplier *m = (Multiplier *)rig;
    cudaStream_t s = m->rig.stream;
    double start = host_now_ms();
    step_on(s, SPAN_TO_GPU, "A");
    CUDA_TRY(copy_matrix(m, 0, true));
    step_on(s, SPAN_TO_GPU, "B");
    CUDA_TRY(copy_matrix(m, 1, true));
    step_on(s, SPAN_KERNEL, "multiply");
    if (!launch(m, gemm, fault))
        return false;
    step_on(s, SPAN_TO_CPU, "C");
    CUDA_TRY(copy_matrix(m, 2, false));
    bool done = step_wait(s, fault);
    *ms = host_now_ms() - start;
    return done;
}

static bool time_kernel(void *rig, Gemm gemm, double *ms, Fault *fault) {
    Multiplier *m = (Multiplier *)rig;
    return stopwatch_start(&m->rig, fault) && launch(m, gemm, fault) && stopwatch_stop(&m->rig, ms, fault);
}

static const float *product(const void *rig) {
    return ((const Multiplier *)rig)->host[2];
}

static bool watch(void *rig, Gemm gemm, TileOrder *order, Fault *fault) {
    Multiplier *m = (Multiplier *)rig;
    CUDA_TRY(cudaMemsetAsync(m->order, 0, order_count(m) * sizeof *m->order, m->rig.stream));
    dim3 tile = launch_ours(m, gemm, m->order);
    CUDA_TRY(cudaMemcpyAsync(m->host_order, m->order, order_count(m) * sizeof *m->order, cudaMemcpyDefault,
                             m->rig.stream));
    if (!step_wait(m->rig.stream, fault))
        return false;
    tile_order_sample(order, m->host_order + 1, m->padded / (int)tile.y, m->padded / (int)tile.x);
    order->tile_rows = (int)tile.y;
    order->tile_columns = (int)tile.x;
    return true;
}

__global__ void paint_tiles(const TileOrder *order, uint8_t *rgb) {
    paint_order(order, (int)threadIdx.x, (int)blockIdx.x, &rgb[3 * thread_index()]);
}

static bool paint(void *rig, const TileOrder *order, void *device_rgb, uint8_t *host_rgb, Fault *fault) {
    Multiplier *m = (Multiplier *)rig;
    const int side = ORDER_PICTURE_SIDE;
    CUDA_TRY(cudaMemcpyAsync(m->picture_source, order, sizeof *order, cudaMemcpyDefault, m->rig.stream));
    paint_tiles<<<side, side, 0, m->rig.stream>>>(m->picture_source, (uint8_t *)device_rgb);
    CUDA_TRY(cudaMemcpyAsync(host_rgb, device_rgb, 3 * side * side, cudaMemcpyDefault,
                             m->rig.stream)); // for screenshots
    return step_wait(m->rig.stream, fault);
}

const MatmulKernels matmul_kernels = {open_multiplier, reset, trip,  time_kernel,
                                      product,         watch, paint, time_peak};
