// What the main screen says: its finding, its reason, and the meaning of its terms.
#include "app/lessons/species/view.h"
#include "app/screen/plain_view.h"

void species_title(const Scene *scene, char title[TITLE_SIZE]) {
    if (scene->record && scene_mode(scene)->gpus == 0)
        g_snprintf(title, TITLE_SIZE, "%s CPU runs the network on a picture in %s",
                   scene->record->recorded ? "The" : "This",
                   format_ms(1000 / record_figure(scene->record, figure_pictures_per_s)).text);
    else
        plain_title(scene, title);
}

void species_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const double filling_batch = 16;
    int rival = lesson_rival(scene->lesson, scene->mode);
    bool same_launches = record_figure(scene->record, figure_launches) ==
                         record_figure(scene_peer(scene, rival), figure_launches);
    if (same_launches && scene_gain(scene, rival) < 1.15 &&
        record_figure(scene->record, figure_n_used) >= filling_batch)
        g_strlcpy(sentence,
                  "With this batch the kernels are long, so the CPU was already ahead and few gaps were "
                  "left. Try a batch of 1.",
                  SENTENCE_SIZE);
}

const Word species_words[] = {
    {"network", "A function with millions of numbers, its weights, which were learnt from examples."},
    {"transformer", "A network whose layers take turns at attention and at matrix products."},
    {"forward pass", "One run of a network, from its input to its output.", "(forward )?pass(es)?"},
    {"patch", "A square of 14 × 14 pixels.", "patch(es)?"},
    {"token", "The 384 numbers that stand for one patch, or for the whole picture."},
    {"layer", "One round of attention and products. This network has twelve."},
    {"attention", "Each token takes a weighted mean of all the tokens' values. Lesson 13 is about it."},
    {"product", "The tokens times a matrix of weights. With a bias added, it is called a linear layer."},
    {"norm", "Scales a token's numbers to a mean of 0 and a variance of 1.", "norms?|normalised"},
    {"bias", "A learnt number that is added to each output."},
    {"GELU", "A function that keeps large positive numbers, and takes negative ones nearly to 0."},
    {"embedding", "The network's output: 384 numbers that are alike for pictures that are alike.",
     "embed(s|ding|dings)?"},
    {"cosine", "How alike two embeddings are: 1 for the same, and about 0 for unrelated ones."},
    {"batch", "Pictures that go through the network together.", "batch(es)?"},
    {"gap", "Time between two kernels, in which the GPU does nothing."},
    {"fusing", "Doing several steps in one kernel.", "fus(ed|ing)"},
    {"graph", "A list of launches that is made once, and then handed to the GPU with one call."},
    {0},
};
