// What the histogram's main screen says: its finding, its reason, and the meaning of its terms.
#include "app/lessons/histogram/view.h"

const char *const input_names[BYTE_INPUTS] = {
    [BYTES_RANDOM] = "random bytes", [BYTES_FLOWER] = "a flower", [BYTES_EQUAL] = "equal bytes"};

void histogram_title(const Scene *scene, char title[TITLE_SIZE]) {
    double rate = record_figure(scene->record, figure_gb_per_s);
    double on_cpu = record_figure(scene_rival_record(scene), figure_gb_per_s);
    if (mode_has(scene_mode(scene), "picture", "queues") && !isnan(rate + on_cpu))
        g_snprintf(title, TITLE_SIZE, "Threads queue at the bins: only %s GB/s, to a CPU core's %s",
                   format_precise(rate).text, format_precise(on_cpu).text);
    else
        rate_title(scene, "counts", title);
}

void histogram_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    static const struct {
        const char *picture;
        ByteInput input;
        const char *reason;
    } reasons[] = {{"queues", BYTES_FLOWER,
                    "Atomics on one bin take turns. But neighbouring pixels are alike, so a warp's atomics "
                    "also touch fewer sectors."},
                   {"queues", BYTES_EQUAL,
                    "All threads queue at one bin: this kernel's worst input. It is the CPU's too, whose "
                    "additions then wait for each other."},
                   {"copies", BYTES_EQUAL,
                    "In shared memory the GPU joins a warp's additions to one bin, so the queue is shorter "
                    "than drawn. One bin is merged."},
                   {"banks", BYTES_EQUAL,
                    "Equal bytes cause no bank conflict in either kernel. Here all the gain comes from "
                    "loading 16 bytes at a time."}};
    rate_sentence(scene, sentence);
    for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++)
        if (mode_has(scene_mode(scene), "picture", reasons[i].picture) &&
            shown_input(scene) == reasons[i].input)
            g_strlcpy(sentence, reasons[i].reason, SENTENCE_SIZE);
}

const Word histogram_words[] = {
    {"histogram", "A count of how often each value comes in the input."},
    {"bin", "The counter for one value. A byte has 256 values, so there are 256 bins."},
    {"request", "One instruction of a whole warp. One atomic request holds up to 32 threads' atomics."},
    {"private copy", "Bins that only one block, or one lane of each warp, adds to.", "private|copies"},
    {"merge", "Adding a private copy's counts to the result, with an atomic for each bin.",
     "merg(e|es|ed|ing)"},
    {"coarsened",
     "Each thread does the work of many, so what a block costs to start and end is paid less often."},
    {0},
};
