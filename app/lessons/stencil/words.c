// What the stencil's main screen says: its finding, its reason, and the meaning of its terms.
#include "app/lessons/stencil/view.h"

void stencil_title(const Scene *scene, char title[TITLE_SIZE]) {
    rate_title(scene, "blurs", title);
}

void stencil_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    double patch = series_at(record_series(scene->record, figure_pixel_loads), PATCH_COLUMNS, 0);
    if (mode_has(mode, "picture", "patch") && fmod(record_figure(scene->record, figure_n_used), patch) > 0)
        g_snprintf(sentence, SENTENCE_SIZE,
                   "Wide loads need a width that %s divides. At this one a slow kernel ran, and not the one "
                   "that is drawn.",
                   format_count(patch).text);
    else
        rate_sentence(scene, sentence);
}

const Word stencil_words[] = {
    {"stencil", "A computation in which each result comes from the same pattern of neighbours."},
    {"window", "The 5 × 5 pixels round one pixel, which make its result."},
    {"halo", "The pixels just outside a tile, which the results at its edges need."},
    {"weight", "What a filter multiplies a neighbour by before it adds it. For a mean, all are equal."},
    {"constant memory", "64 KiB that kernels only read. It is fast when a whole warp wants the same value.",
     "constant"},
    {"separable", "A filter that can be done as one pass along the rows and one down the columns."},
    {"patch", "The results that one thread works out.", "patch(es)?"},
    {"interop",
     "CUDA and OpenGL use the same buffer on the GPU, so a picture need not pass through the host."},
    {"NPP", "NVIDIA Performance Primitives, a library for pictures. Most CUDA toolkits have it."},
    {"box filter", "The mean of a rectangle of neighbours.", "box filter|FilterBox(Border)?"},
    {0},
};
