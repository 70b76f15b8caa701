#include "kernels/matmul/problem/on_gpu.cuh"
#include "kernels/trace/step.cuh"

static size_t device_bytes(const GpuMatrices *m, Matrix matrix) {
    return matrix.entry_bytes * m->padded * m->padded;
}

static bool allocate(GpuMatrices *m, Matrix *matrix, size_t entry_bytes, Error *error) {
    matrix->entry_bytes = entry_bytes;
    if (!resources_own(&m->resources, OWNED_PINNED, &matrix->host, entry_bytes * m->n * m->n, error) ||
        !resources_own(&m->resources, OWNED_DEVICE, &matrix->device, device_bytes(m, *matrix), error))
        return false;
    CUDA_TRY(cudaMemsetAsync(matrix->device, 0, device_bytes(m, *matrix), m->resources.stream));
    return true;
}

static void fill(Matrix matrix, int which, int n) {
    if (matrix.entry_bytes == sizeof(float))
        matrix_fill((float *)matrix.host, which, n, 0, n);
    else
        matrix_fill_halves((uint16_t *)matrix.host, which, n);
}

static void *open_matrices(const Run *run, Error *error) {
    int n = matrix_side(run), padded = ceil_div(n, PADDING_STEP) * PADDING_STEP;
    size_t input_bytes = takes_halves(run->mode) ? sizeof(half) : sizeof(float);
    double bytes = (double)(2 * input_bytes + sizeof(float)) * padded * padded;
    GpuMatrices *m = (GpuMatrices *)resources_open(sizeof *m, bytes, bytes, error);
    if (!m)
        return NULL;
    m->n = n;
    m->padded = padded;
    bool ready = allocate(m, &m->a, input_bytes, error) && allocate(m, &m->b, input_bytes, error) &&
                 allocate(m, &m->c, sizeof(float), error) &&
                 tensor_cores_prepare(&m->resources, &m->tensor_cores, error);
    if (ready) {
        fill(m->a, MATRIX_A, n);
        fill(m->b, MATRIX_B, n);
    }
    return resources_if_ready(m, ready);
}

static cudaError_t upload(const GpuMatrices *m, Matrix matrix) {
    size_t row = m->n * matrix.entry_bytes, padded_row = m->padded * matrix.entry_bytes;
    return cudaMemcpy2DAsync(matrix.device, padded_row, matrix.host, row, row, m->n, cudaMemcpyDefault,
                             m->resources.stream);
}

static cudaError_t download(const GpuMatrices *m, Matrix matrix) {
    size_t row = m->n * matrix.entry_bytes, padded_row = m->padded * matrix.entry_bytes;
    return cudaMemcpy2DAsync(matrix.host, row, matrix.device, padded_row, row, m->n, cudaMemcpyDefault,
                             m->resources.stream);
}

// Only the kernel with wgmma uses the spare room.
static bool allocate_spare(GpuMatrices *m, const Mode *mode, Error *error) {
    if (m->spare || !m->tensor_cores.has_wgmma || !mode_has(mode, "spare", "yes"))
        return true;
    size_t bytes = 2 * device_bytes(m, m->b);
    return device_has_room((double)bytes, error) &&
           resources_own(&m->resources, OWNED_DEVICE, (void **)&m->spare, bytes, error);
}

static bool reset(void *buffers, const Run *run, Error *error) {
    GpuMatrices *m = (GpuMatrices *)buffers;
    if (!allocate_spare(m, run->mode, error))
        return false;
    CUDA_TRY(cudaMemsetAsync(m->c.device, POISON & 0xff, device_bytes(m, m->c), m->resources.stream));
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

static bool check_on_host(void *buffers, const Run *run, Check *check, Error *error) {
    GpuMatrices *m = (GpuMatrices *)buffers;
    const float *c = (const float *)m->c.host;
    *check = takes_halves(run->mode) ? half_product_verdict(c, m->n)
                                     : product_verdict(product_check(c, m->n, 0, m->n));
    return no_wait_expired(&m->resources, &m->tensor_cores, error);
}

static bool download_and_check(void *buffers, const Run *run, Check *check, Error *error) {
    GpuMatrices *m = (GpuMatrices *)buffers;
    CUDA_TRY(download(m, m->c));
    return step_wait(m->resources.stream, error) && check_on_host(m, run, check, error);
}

const char *matmul_tensor_instruction(const void *buffers) {
    return tensor_instruction(&((const GpuMatrices *)buffers)->tensor_cores);
}

// The driver keeps buffers for a problem, so each type of input is a problem of its own.
static constexpr Problem there_and_back = {.timing = TIMED_END_TO_END,
                                           .name = "multiply",
                                           .buffer_knobs = 1 << MATMUL_N,
                                           .open = open_matrices,
                                           .close = resources_close,
                                           .reset = reset,
                                           .run = round_trip,
                                           .check = check_on_host};
const Problem multiply_on_gpu = there_and_back, multiply_half_on_gpu = there_and_back;

const Problem multiply_kernel_alone = {
    .timing = TIMED_KERNELS, .name = "multiply", .reset = reset, .run = launch, .check = download_and_check};
