// Opens the network on the GPU, and runs a rung on it.
#include "kernels/species/problem/on_gpu.cuh"

static __global__ void do_nothing() {
}

static void forget_passes(void *buffers) {
    for (KeptPass *pass = ((GpuNetwork *)buffers)->passes, *next; pass; pass = next) {
        next = pass->next;
        if (pass->graph)
            CUDA_RELEASE(cudaGraphExecDestroy(pass->graph));
        delete pass;
    }
}

static bool prepare(GpuNetwork *gpu, const Weights *weights, size_t most_pictures, Error *error) {
    Resources *resources = &gpu->resources;
    resources->on_close = forget_passes;
    gpu->weights = weights;
    cudaFuncAttributes code;
    CUDA_TRY(cudaFuncGetAttributes(&code, do_nothing));
    gpu->has_tensor_cores = code.ptxVersion >= 80;
    return tensor_cores_prepare(resources, &gpu->tensor_cores, error) && upload_weights(gpu, error) &&
           resources_allocate(resources, OWNED_DEVICE, &gpu->pixels, most_pictures * PICTURE_BYTES, error) &&
           resources_allocate(resources, OWNED_DEVICE, &gpu->tokens, most_pictures * TOKENS * VALUES_A_TOKEN,
                              error) &&
           resources_allocate(resources, OWNED_DEVICE, &gpu->moments, most_pictures * TOKENS, error) &&
           resources_allocate(resources, OWNED_DEVICE, &gpu->embeddings, most_pictures, error);
}

// The halves take less room than the floats that they come from.
GpuNetwork *gpu_network_open(const Weights *weights, int most_pictures, Error *error) {
    double bytes = 2.0 * (double)weights_bytes(weights->layer_count) +
                   most_pictures * (PICTURE_BYTES + (double)sizeof(float) * TOKENS * VALUES_A_TOKEN);
    GpuNetwork *gpu = (GpuNetwork *)resources_open(sizeof *gpu, bytes, 0, error);
    return (GpuNetwork *)resources_if_ready(gpu, gpu && prepare(gpu, weights, most_pictures, error));
}

KeptPass *gpu_network_pass(GpuNetwork *gpu, const void *code, int batch) {
    for (KeptPass *pass = gpu->passes; pass; pass = pass->next)
        if (pass->code == code && pass->batch == batch)
            return pass;
    gpu->passes = new KeptPass{code, batch, NULL, {}, gpu->passes};
    return gpu->passes;
}

bool gpu_network_run(GpuNetwork *gpu, const void *code, int batch, Error *error) {
    KeptPass *pass = gpu_network_pass(gpu, code, batch);
    if (!pass->graph) // a graph repeats the launches that are in the log
        pass->log.count = 0;
    Error failure = {""};
    Queue queue = {gpu->resources.stream,
                   gpu->resources.multiprocessors,
                   gpu->tensor_cores.has_wgmma,
                   gpu->tensor_cores.gave_up,
                   false,
                   &pass->log,
                   &failure};
    ((GpuForward *)code)(queue, *gpu, batch, pass->graph);
    if (!*failure.text)
        return cuda_ok(cudaGetLastError(), "the forward pass", error);
    if (pass->graph) // it lacks some of its launches
        CUDA_RELEASE(cudaGraphExecDestroy(pass->graph));
    pass->graph = NULL;
    return fail(error, "%s", failure.text);
}
