// Embeds the user's pictures with the best rung that this GPU can run.
#include <mutex>
#include <vector>

#include "kernels/species/problem/on_gpu.cuh"

static void *open_embedder(const Weights *weights, int most_pictures, Error *error) {
    return gpu_network_open(weights, most_pictures, error);
}

template <typename T>
static bool download_last_qkv(GpuNetwork *gpu, int count, float *last_qkv, Error *error) {
    std::vector<T> stored(TOKENS * QKV_WIDTH);
    const T *last = tokens_of<T>(*gpu, count).qkv.values + (count - 1) * stored.size();
    if (!resources_download(&gpu->resources, stored.data(), last, stored.size(), error))
        return false;
    for (size_t i = 0; i < stored.size(); i++)
        last_qkv[i] = (float)stored[i];
    return true;
}

static bool embed_pictures(void *state, const uint8_t *pixels, int count, Embedding *embeddings,
                           float *last_qkv, Error *error) {
    static std::mutex turns;
    std::lock_guard<std::mutex> own_turn(turns);
    GpuNetwork *gpu = (GpuNetwork *)state;
    Resources *resources = &gpu->resources;
    const RungCode *rung =
        rung_code_of(gpu->has_tensor_cores ? "kernels/species/tuned.cu" : "kernels/species/float.cu");
    if (!device_enter(error))
        return false;
    CUDA_TRY(cudaMemcpyAsync(gpu->pixels, pixels, (size_t)count * PICTURE_BYTES, cudaMemcpyHostToDevice,
                             resources->stream));
    return gpu_network_run(gpu, rung->code, count, error) &&
           resources_download(resources, embeddings, gpu->embeddings, count, error) &&
           no_wait_expired(resources, &gpu->tensor_cores, error) &&
           (!last_qkv || (gpu->has_tensor_cores ? download_last_qkv<half>
                                                : download_last_qkv<float>)(gpu, count, last_qkv, error));
}

const Embedder gpu_embedder = {open_embedder, resources_close, embed_pictures};
