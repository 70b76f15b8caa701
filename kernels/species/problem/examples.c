// The pictures that the lesson embeds, and the check of their embeddings. One thread measures at a time.
#include "kernels/painter/painter.h"
#include "kernels/species/problem/species.h"

enum { EXAMPLES = 2 };

static int example_at(int place_in_batch) {
    return __builtin_parity((unsigned)place_in_batch);
}

static const uint8_t *pixels_of(int example) {
    static uint8_t pixels[EXAMPLES][PICTURE_BYTES];
    static bool painted[EXAMPLES];
    if (!painted[example])
        painter_paint((uint32_t)example, PICTURE_SIDE, pixels[example]);
    painted[example] = true;
    return pixels[example];
}

const uint8_t *example_pixels(int place_in_batch) {
    return pixels_of(example_at(place_in_batch));
}

// The reference is slow, so it is kept.
static const Embedding *true_embedding(const Weights *weights, int example) {
    static struct {
        bool known;
        uint32_t checksum;
        Embedding embedding;
    } kept[EXAMPLES];
    if (!kept[example].known || kept[example].checksum != weights->checksum)
        reference_embed(weights, pixels_of(example), &kept[example].embedding);
    kept[example].known = true;
    kept[example].checksum = weights->checksum;
    return &kept[example].embedding;
}

// Between vectors of length 1, half the squared distance is 1 − cosine. It also sees a wrong length.
Check check_examples(const Weights *weights, const Embedding *found, int count) {
    const double bound = 1e-3;
    double worst = 0;
    for (int place = 0; place < count; place++) {
        const Embedding *exact = true_embedding(weights, example_at(place));
        double error = 0;
        for (int i = 0; i < TOKEN_WIDTH; i++)
            error += pow(found[place].values[i] - exact->values[i], 2) / 2;
        if (isnan(error) || error > worst)
            worst = error;
    }
    return (Check){worst <= bound, worst, bound};
}
