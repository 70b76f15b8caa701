// Embeds the user's pictures with the rung for the CPU. All that it keeps is a pointer to the weights.
#include <glib.h>
#include <string.h>

#include "base/team.h"
#include "kernels/species/problem/species.h"

static void *open_embedder(const Weights *weights, G_GNUC_UNUSED int most_pictures, Error *error) {
    if (!blas_why_unavailable())
        return g_memdup2(&weights, sizeof(void *));
    refuse(error, "%s", blas_why_unavailable());
    return NULL;
}

typedef struct {
    const Weights *weights;
    const uint8_t *pixels;
    int count;
    Embedding *embeddings;
    float *last_qkv;
} Pictures;

static void embed_one(void *context, int index) {
    const Pictures *pictures = context;
    CpuForward *forward = (CpuForward *)rung_code_of("kernels/species/cpu.c")->code;
    g_autofree CpuTokens *tokens = g_new(CpuTokens, 1);
    forward(pictures->weights, pictures->pixels + (size_t)index * PICTURE_BYTES, tokens,
            pictures->embeddings[index].values);
    if (pictures->last_qkv && index == pictures->count - 1)
        memcpy(pictures->last_qkv, tokens->qkv, sizeof tokens->qkv);
}

// OpenBLAS shares only the products among the cores. A core for each picture shares all the work.
static bool embed_pictures(void *state, const uint8_t *pixels, int count, Embedding *embeddings,
                           float *last_qkv, G_GNUC_UNUSED Error *error) {
    Pictures pictures = {*(const Weights **)state, pixels, count, embeddings, last_qkv};
    if (count == 1) {
        embed_one(&pictures, 0);
        return true;
    }
    int threads = blas_threads(0);
    Team *team = team_create(MIN(count, threads));
    blas_threads(1);
    team_run(team, count, embed_one, &pictures);
    blas_threads(threads);
    team_destroy(team);
    return true;
}

const Embedder cpu_embedder = {open_embedder, g_free, embed_pictures};
