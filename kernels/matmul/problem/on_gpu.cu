#include "kernels/matmul/problem/on_gpu.cuh"
#include "kernels/trace/step.cuh"

static size_t device_bytes(const GpuMatrices *m) {
    return sizeof(float) * m->padded * m->padded;
}

static bool allocate(GpuMatrices *m, Matrix *matrix, Error *error) {
    if (!resources_allocate(&m->resources, OWNED_PINNED, &matrix->host, (size_t)m->n * m->n, error) ||
        !resources_own(&m->resources, OWNED_DEVICE, (void **)&matrix->device, device_bytes(m), error))
        return false;
    CUDA_TRY(cudaMemsetAsync(matrix->device, 0, device_bytes(m), m->resources.stream));
    return true;
}

static void *open_matrices(const Run *run, Error *error) {
    int n = matrix_side(run), padded = ceil_div(n, PADDING_STEP) * PADDING_STEP;
    double bytes = 3.0 * sizeof(float) * padded * padded;
    GpuMatrices *m = (GpuMatrices *)resources_open(sizeof *m, bytes, bytes, error);
    if (!m)
        return NULL;
    m->n = n;
    m->padded = padded;
    bool ready = allocate(m, &m->a, error) && allocate(m, &m->b, error) && allocate(m, &m->c, error);
    if (ready) {
        matrix_fill(m->a.host, MATRIX_A, n, 0, n);
        matrix_fill(m->b.host, MATRIX_B, n, 0, n);
    }
    return resources_if_ready(m, ready);
}

static cudaError_t upload(const GpuMatrices *m, Matrix matrix) {
    size_t row = m->n * sizeof(float), padded_row = m->padded * sizeof(float);
    return cudaMemcpy2DAsync(matrix.device, padded_row, matrix.host, row, row, m->n, cudaMemcpyDefault,
                             m->resources.stream);
}

static cudaError_t download(const GpuMatrices *m, Matrix matrix) {
    size_t row = m->n * sizeof(float), padded_row = m->padded * sizeof(float);
    return cudaMemcpy2DAsync(matrix.host, row, matrix.device, padded_row, row, m->n, cudaMemcpyDefault,
                             m->resources.stream);
}

static bool reset(void *buffers, const Run *, Error *error) {
    GpuMatrices *m = (GpuMatrices *)buffers;
    CUDA_TRY(cudaMemsetAsync(m->c.device, POISON & 0xff, device_bytes(m), m->resources.stream));
    return step_wait(m->resources.stream, error);
}

static bool launch(void *buffers, const Run *run, Error *error) {
    return ((const GpuRung *)run->code)->launch(*(GpuMatrices *)buffers, run, error);
}

static bool round_trip(void *buffers, const Run *run, Error *error) {
    GpuMatrices *m = (GpuMatrices *)buffers;
    cudaStream_t stream = m->resources.stream;
    step_on(stream, SPAN_TO_GPU, "A");
    CUDA_TRY(upload(m, m->a));
    step_on(stream, SPAN_TO_GPU, "B");
    CUDA_TRY(upload(m, m->b));
    step_of_rung(SPAN_KERNEL, "multiply");
    step_uses_stream(stream); // a library's launches are not seen
    if (!launch(m, run, error))
        return false;
    step_on(stream, SPAN_TO_CPU, "C");
    CUDA_TRY(download(m, m->c));
    return step_wait(stream, error);
}

static bool check_on_host(void *buffers, const Run *, Check *check, Error *) {
    const GpuMatrices *m = (GpuMatrices *)buffers;
    *check = product_verdict(product_check(m->c.host, m->n, 0, m->n));
    return true;
}

static bool download_and_check(void *buffers, const Run *run, Check *check, Error *error) {
    GpuMatrices *m = (GpuMatrices *)buffers;
    CUDA_TRY(download(m, m->c));
    return step_wait(m->resources.stream, error) && check_on_host(m, run, check, error);
}

const Problem multiply_on_gpu = {.timing = TIMED_END_TO_END,
                                 .name = "multiply",
                                 .buffer_knobs = 1 << MATMUL_N,
                                 .open = open_matrices,
                                 .close = resources_close,
                                 .reset = reset,
                                 .run = round_trip,
                                 .check = check_on_host};

const Problem multiply_kernel_alone = {
    .timing = TIMED_KERNELS, .name = "multiply", .reset = reset, .run = launch, .check = download_and_check};
