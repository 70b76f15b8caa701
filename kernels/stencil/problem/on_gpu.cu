#include "kernels/stencil/problem/blur.cuh"

typedef struct {
    Resources resources;
    uint8_t *in, *out, *host_in, *host_out;
    int *weights;
    int filled_side; // the rows' length changes with n, so a smaller picture is laid out anew
} BlurBuffers;

static size_t pixels_of(const Run *run) {
    return (size_t)blur_side(run) * blur_side(run);
}

bool upload_weights(Resources *resources, int **weights, Error *error) {
    int ones[WINDOW_SIDE * WINDOW_SIDE];
    for (int &weight : ones)
        weight = 1;
    if (!resources_allocate(resources, OWNED_DEVICE, weights, sizeof ones / sizeof *ones, error))
        return false;
    CUDA_TRY(cudaMemcpyAsync(*weights, ones, sizeof ones, cudaMemcpyHostToDevice, resources->stream));
    CUDA_TRY(cudaStreamSynchronize(resources->stream));
    return true;
}

static bool allocate(BlurBuffers *buffers, size_t pixels, Error *error) {
    Resources *resources = &buffers->resources;
    return resources_allocate(resources, OWNED_DEVICE, &buffers->in, pixels, error) &&
           resources_allocate(resources, OWNED_DEVICE, &buffers->out, pixels, error) &&
           resources_allocate(resources, OWNED_PAGEABLE, &buffers->host_in, pixels, error) &&
           resources_allocate(resources, OWNED_PAGEABLE, &buffers->host_out, pixels, error) &&
           upload_weights(resources, &buffers->weights, error);
}

static void *open_buffers(const Run *run, Error *error) {
    double bytes = 2.0 * (double)pixels_of(run);
    BlurBuffers *buffers = (BlurBuffers *)resources_open(sizeof *buffers, bytes, bytes, error);
    return resources_if_ready(buffers, buffers && allocate(buffers, pixels_of(run), error));
}

static bool reset(void *context, const Run *run, Error *error) {
    BlurBuffers *buffers = (BlurBuffers *)context;
    cudaStream_t stream = buffers->resources.stream;
    if (buffers->filled_side != blur_side(run)) {
        blur_fill_input(buffers->host_in, blur_side(run));
        CUDA_TRY(
            cudaMemcpyAsync(buffers->in, buffers->host_in, pixels_of(run), cudaMemcpyHostToDevice, stream));
        CUDA_TRY(cudaStreamSynchronize(stream));
        buffers->filled_side = blur_side(run);
    }
    CUDA_TRY(cudaMemsetAsync(buffers->out, 0, pixels_of(run), stream));
    return true;
}

static bool call_rung(void *context, const Run *run, Error *error) {
    BlurBuffers *buffers = (BlurBuffers *)context;
    return ((BlurCall *)run->code)(buffers->in, buffers->out, blur_side(run), blur_side(run),
                                   buffers->weights, buffers->resources.stream, error);
}

static bool check(void *context, const Run *run, Check *result, Error *error) {
    BlurBuffers *buffers = (BlurBuffers *)context;
    if (!resources_download(&buffers->resources, buffers->host_out, buffers->out, pixels_of(run), error))
        return false;
    *result = blur_check(run->mode, buffers->host_in, buffers->host_out, blur_side(run));
    return true;
}

// A block for each row that is shown, and a thread for each of its pixels.
static __global__ void copy_corner(const uint8_t *picture, int side, uint8_t *rgb) {
    for (int channel = 0; channel < 3; channel++)
        rgb[3 * thread_index() + channel] = picture[blockIdx.x * side + threadIdx.x];
}

bool blur_corner_on_gpu(void *context, const Run *run, int shown, void *device_rgb, uint8_t *host_rgb,
                        Error *error) {
    BlurBuffers *buffers = (BlurBuffers *)context;
    copy_corner<<<shown, shown, 0, buffers->resources.stream>>>(buffers->out, blur_side(run),
                                                                (uint8_t *)device_rgb);
    return resources_download(&buffers->resources, host_rgb, (const uint8_t *)device_rgb,
                              (size_t)3 * shown * shown, error);
}

const Problem blur_on_gpu = {.timing = TIMED_KERNELS,
                             .name = "blur",
                             .buffer_knobs = 1 << STENCIL_N,
                             .fits_smaller_sizes = true,
                             .open = open_buffers,
                             .close = resources_close,
                             .reset = reset,
                             .run = call_rung,
                             .check = check,
                             .take_notes = count_reads};
