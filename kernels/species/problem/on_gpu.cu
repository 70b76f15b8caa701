// The lesson's problem on the GPU. Its buffers hold the largest batch, so turning the knob keeps the weights.
#include "kernels/species/problem/on_gpu.cuh"

#include <vector>

#include "kernels/network/model.h"

static bool upload_examples(GpuNetwork *gpu, Error *error) {
    for (int i = 0; i < MOST_PICTURES_AT_ONCE; i++)
        CUDA_TRY(cudaMemcpyAsync(gpu->pixels + (size_t)i * PICTURE_BYTES, example_pixels(i), PICTURE_BYTES,
                                 cudaMemcpyHostToDevice, gpu->resources.stream));
    return true;
}

static void *open_buffers(const Run *, Error *error) {
    const Weights *weights = model_weights(error);
    GpuNetwork *gpu = weights ? gpu_network_open(weights, MOST_PICTURES_AT_ONCE, error) : NULL;
    return resources_if_ready(gpu, gpu && upload_examples(gpu, error));
}

// All ones is a NaN. The tokens get it too, or a kernel that ran too early would find the last run's values.
static bool reset(void *buffers, const Run *run, Error *error) {
    GpuNetwork *gpu = (GpuNetwork *)buffers;
    cudaStream_t stream = gpu->resources.stream;
    size_t rows = (size_t)batch_size(run) * TOKENS;
    CUDA_TRY(cudaMemsetAsync(gpu->tokens, 0xff, rows * VALUES_A_TOKEN * sizeof(float), stream));
    CUDA_TRY(cudaMemsetAsync(gpu->moments, 0xff, rows * sizeof(Moments), stream));
    CUDA_TRY(cudaMemsetAsync(gpu->embeddings, 0xff, batch_size(run) * sizeof(Embedding), stream));
    CUDA_TRY(cudaStreamSynchronize(stream)); // or the CPU would have a head start with its launches
    return true;
}

static bool call_rung(void *buffers, const Run *run, Error *error) {
    return gpu_network_run((GpuNetwork *)buffers, run->code, batch_size(run), error);
}

static bool check(void *buffers, const Run *run, Check *result, Error *error) {
    GpuNetwork *gpu = (GpuNetwork *)buffers;
    std::vector<Embedding> found(batch_size(run));
    if (!resources_download(&gpu->resources, found.data(), gpu->embeddings, found.size(), error))
        return false;
    *result = check_examples(gpu->weights, found.data(), batch_size(run));
    return no_wait_expired(&gpu->resources, &gpu->tensor_cores, error);
}

const LaunchLog *species_launches(const void *buffers, const Run *run) {
    return &gpu_network_pass((GpuNetwork *)buffers, run->code, batch_size(run))->log;
}

const Problem species_on_gpu = {.timing = TIMED_KERNELS,
                                .name = "forward pass",
                                .fits_smaller_sizes = true,
                                .open = open_buffers,
                                .close = resources_close,
                                .reset = reset,
                                .run = call_rung,
                                .check = check};
