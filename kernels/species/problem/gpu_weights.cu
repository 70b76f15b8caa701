// Puts the weights on the GPU: as floats, as halves, and as halves with a norm folded in.
#include "kernels/species/parts/linear_sums.cuh"
#include "kernels/species/parts/plain_kernels.cuh"
#include "kernels/species/problem/on_gpu.cuh"

// A block of one warp takes a row of the halves.
static __global__ void round_weights(const float *weights, int inputs, half *halves) {
    const float *row = &weights[output_of_weight_row((int)blockIdx.x) * inputs];
    for (int i = (int)threadIdx.x; i < inputs; i += 32)
        halves[blockIdx.x * inputs + i] = __float2half(row[i]);
}

// The norm's gain multiplies each weight, and its bias goes through the weights into theirs. A row of weights
// that adds up to 0 does not see the tokens' mean, so taking off its own mean does the rest.
static __global__ void fold_norm(const float *weights, const float *bias, const NormWeights *norm,
                                 half *halves, float *new_bias) {
    int output = output_of_weight_row((int)blockIdx.x);
    const float *row = &weights[output * TOKEN_WIDTH];
    float sum = 0, of_bias = 0;
    for (int i = (int)threadIdx.x; i < TOKEN_WIDTH; i += 32) {
        sum += row[i] * norm->gain[i];
        of_bias += row[i] * norm->bias[i];
    }
    float mean = sum_over_warp(sum) / TOKEN_WIDTH;
    of_bias = sum_over_warp(of_bias);
    for (int i = (int)threadIdx.x; i < TOKEN_WIDTH; i += 32)
        halves[blockIdx.x * TOKEN_WIDTH + i] = __float2half(row[i] * norm->gain[i] - mean);
    if (threadIdx.x == 0)
        new_bias[output] = bias[output] + of_bias;
}

// The room that is left, in two allocations.
typedef struct {
    half *halves;
    float *biases;
    cudaStream_t stream;
} Room;

static Linear rounded(Room *room, const float *weights, const float *bias, int outputs, int inputs) {
    Linear linear = {weights, room->halves, bias};
    round_weights<<<outputs, 32, 0, room->stream>>>(weights, inputs, room->halves);
    room->halves += outputs * inputs;
    return linear;
}

static Linear folded(Room *room, const NormWeights *norm, const float *weights, const float *bias,
                     int outputs) {
    Linear linear = {NULL, room->halves, room->biases};
    fold_norm<<<outputs, 32, 0, room->stream>>>(weights, bias, norm, room->halves, room->biases);
    room->halves += outputs * TOKEN_WIDTH;
    room->biases += outputs;
    return linear;
}

bool upload_weights(GpuNetwork *gpu, Error *error) {
    Resources *resources = &gpu->resources;
    size_t layers = gpu->weights->layer_count, bytes = weights_bytes((int)layers);
    const size_t FOLDED = QKV_WIDTH + HIDDEN_WIDTH;
    size_t halves = (PADDED_PATCH + layers * (2 * FOLDED + TOKEN_WIDTH + HIDDEN_WIDTH)) * TOKEN_WIDTH;
    Weights *floats;
    Room room = {NULL, NULL, resources->stream};
    if (!resources_own(resources, OWNED_DEVICE, (void **)&floats, bytes, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &room.halves, halves, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &room.biases, layers * FOLDED, error))
        return false;
    CUDA_TRY(cudaMemcpyAsync(floats, gpu->weights, bytes, cudaMemcpyHostToDevice, resources->stream));

    Network *network = &gpu->network;
    network->patch = rounded(&room, floats->patch, NULL, TOKEN_WIDTH, PADDED_PATCH);
    network->start = floats->start;
    network->last_norm = &floats->last_norm;
    network->layer_count = (int)layers;
    for (size_t i = 0; i < layers; i++) {
        const LayerWeights *w = &floats->layers[i];
        network->layers[i] = {&w->norm1,
                              &w->norm2,
                              rounded(&room, w->qkv, w->qkv_bias, QKV_WIDTH, TOKEN_WIDTH),
                              rounded(&room, w->mix, w->mix_bias, TOKEN_WIDTH, TOKEN_WIDTH),
                              rounded(&room, w->up, w->up_bias, HIDDEN_WIDTH, TOKEN_WIDTH),
                              rounded(&room, w->down, w->down_bias, TOKEN_WIDTH, HIDDEN_WIDTH),
                              folded(&room, &w->norm1, w->qkv, w->qkv_bias, QKV_WIDTH),
                              folded(&room, &w->norm2, w->up, w->up_bias, HIDDEN_WIDTH)};
    }
    CUDA_TRY(cudaGetLastError());
    return true;
}
