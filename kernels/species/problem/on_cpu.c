// The lesson's problem on the CPU.
#include <glib.h>
#include <string.h>

#include "kernels/network/model.h"
#include "kernels/species/problem/species.h"

typedef struct {
    const Weights *weights;
    CpuTokens tokens;
    Embedding embeddings[MOST_PICTURES_AT_ONCE];
} CpuNetwork;

static void *open_buffers(G_GNUC_UNUSED const Run *run, Error *error) {
    if (blas_why_unavailable()) {
        refuse(error, "%s", blas_why_unavailable());
        return NULL;
    }
    const Weights *weights = model_weights(error);
    if (!weights)
        return NULL;
    CpuNetwork *network = g_new(CpuNetwork, 1);
    network->weights = weights;
    return network;
}

// All ones is a NaN.
static bool reset(void *buffers, G_GNUC_UNUSED const Run *run, G_GNUC_UNUSED Error *error) {
    CpuNetwork *network = buffers;
    memset(network->embeddings, 0xff, sizeof network->embeddings);
    return true;
}

static bool call_rung(void *buffers, const Run *run, G_GNUC_UNUSED Error *error) {
    CpuNetwork *network = buffers;
    for (int i = 0; i < batch_size(run); i++)
        ((CpuForward *)run->code)(network->weights, example_pixels(i), &network->tokens,
                                  network->embeddings[i].values);
    return true;
}

static bool check(void *buffers, const Run *run, Check *result, G_GNUC_UNUSED Error *error) {
    const CpuNetwork *network = buffers;
    *result = check_examples(network->weights, network->embeddings, batch_size(run));
    return true;
}

const Problem species_on_cpu = {.timing = TIMED_ON_CPU,
                                .fits_smaller_sizes = true,
                                .open = open_buffers,
                                .close = g_free,
                                .reset = reset,
                                .run = call_rung,
                                .check = check};
