#include "app/lessons/flowers/naming/vote.h"

#include <glib.h>
#include <math.h>

static void admit(Nearest *nearest, int photo, float similarity) {
    if (nearest->count == VOTERS && similarity <= nearest->similarities[VOTERS - 1])
        return;
    int at = nearest->count < VOTERS ? nearest->count++ : VOTERS - 1;
    for (; at > 0 && nearest->similarities[at - 1] < similarity; at--) {
        nearest->photos[at] = nearest->photos[at - 1];
        nearest->similarities[at] = nearest->similarities[at - 1];
    }
    nearest->photos[at] = photo;
    nearest->similarities[at] = similarity;
}

// A mean keeps what the photos share, and loses what is each one's own, such as its background.
static double similarity_to_mean(const Embedding *picture, const Nearest *nearest, const KnownPhoto *photos) {
    Embedding sum = {{0}};
    for (int i = 0; i < nearest->count; i++)
        for (int k = 0; k < TOKEN_WIDTH; k++)
            sum.values[k] += photos[nearest->photos[i]].embedding.values[k];
    return similarity_of(picture, &sum) / sqrtf(similarity_of(&sum, &sum));
}

Vote vote_on(const Embedding *picture, const KnownPhoto *photos, int count, int species_count) {
    Vote vote = {NO_SPECIES};
    g_autofree Nearest *of_species = g_new0(Nearest, species_count);
    for (int photo = 0; photo < count; photo++) {
        if (photos[photo].species == NO_SPECIES)
            continue;
        float similarity = similarity_of(picture, &photos[photo].embedding);
        admit(&vote.nearest, photo, similarity);
        admit(&of_species[photos[photo].species], photo, similarity);
    }
    double best = -INFINITY;
    for (int species = 0; species < species_count && vote.nearest.similarities[0] >= LEAST_SIMILARITY;
         species++) {
        double similarity = of_species[species].count > 0
                                ? similarity_to_mean(picture, &of_species[species], photos)
                                : -INFINITY;
        if (similarity > best) {
            best = similarity;
            vote.species = species;
        }
    }
    return vote;
}

void where_it_looked(const float *last_qkv, double shares[PATCHES]) {
    for (int patch = 0; patch < PATCHES; patch++)
        shares[patch] = 0;
    for (int column = 0; column < TOKEN_WIDTH; column += HEAD_WIDTH) {
        double weights[PATCHES], largest = -INFINITY, total = 0;
        for (int patch = 0; patch < PATCHES; patch++) {
            const float *key = &last_qkv[(1 + patch) * QKV_WIDTH + TOKEN_WIDTH + column];
            weights[patch] = 0;
            for (int i = 0; i < HEAD_WIDTH; i++)
                weights[patch] += last_qkv[column + i] * key[i] / sqrt(HEAD_WIDTH);
            largest = fmax(largest, weights[patch]);
        }
        for (int patch = 0; patch < PATCHES; patch++) {
            weights[patch] = exp(weights[patch] - largest);
            total += weights[patch];
        }
        for (int patch = 0; patch < PATCHES; patch++)
            shares[patch] += weights[patch] / total / HEADS;
    }
}
