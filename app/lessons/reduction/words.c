// What the reduction's main screen says: its finding, its reason, and the meaning of its terms.
#include "app/lessons/reduction/view.h"

// Under this, a run is mostly the cost of its launches.
static const double SHORT_RUN_MS = 0.02;

enum { SMALL_BLOCK = 64 };

static bool loop_sticks(const Scene *scene) {
    return scene_mode(scene)->gpus == 0 && mode_has(scene_mode(scene), "adds", "one by one") &&
           scene->record && scene->record->ok &&
           rounding_spoils(record_figure(scene->record, figure_relative_error));
}

static void title_of_atomics(const Scene *scene, double gain, char title[TITLE_SIZE]) {
    const char *finding = swaps(scene) ? "Threads fight for one total" : "Threads queue at one total";
    if (isnan(gain))
        g_strlcpy(title, finding, TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "%s: %s %s one CPU core", finding, format_gain(gain).text,
                   gain == 1 ? "from" : "than");
}

void reduction_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    double gain = scene_gain(scene, lesson_rival(scene->lesson, scene->mode));
    if (!scene->record)
        g_strlcpy(title, "How fast can a GPU add up an array?", TITLE_SIZE);
    else if (loop_sticks(scene))
        g_snprintf(title, TITLE_SIZE, "A float total stops growing, and ends %s too low",
                   format_percent(record_figure(scene->record, figure_relative_error)).text);
    else if (mode->gpus > 0 && mode_has(mode, "adds", "one by one") && !mode->change)
        title_of_atomics(scene, gain, title);
    else if (mode_has(mode, "needs", "library") && !isnan(gain))
        g_snprintf(title, TITLE_SIZE, "NVIDIA's library is %s %s our tuned kernel",
                   gain == 1 ? "as fast" : format_gain(gain).text, gain == 1 ? "as" : "than");
    else if (mode->change && !isnan(gain))
        title_of_change(title, mode->change, gain);
    else
        g_snprintf(title, TITLE_SIZE, "%s adds up %s GB/s", mode->gpus == 0 ? "One CPU core" : "This kernel",
                   format_precise(record_figure(scene->record, figure_gb_per_s)).text);
}

void reduction_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    bool is_short = record_figure(scene->record, figure_median_ms) < SHORT_RUN_MS;
    double gain = scene_gain(scene, lesson_rival(scene->lesson, scene->mode));
    const char *reason = NULL;
    if (loop_sticks(scene))
        reason =
            "One CPU core adds each number to one float. Once that holds 16,777,216, anything under 1 is "
            "rounded away.";
    else if (mode->gpus == 0 && mode_has(mode, "adds", "one by one") && adds_ints(scene))
        reason = "Ints add up exactly in any order, so the compiler may have one core add several at once.";
    else if (mode->gpus > 0 && mode_has(mode, "adds", "one by one") && swaps(scene))
        reason = "A compare-and-swap works only if the total has not changed, so one thread wins and the "
                 "rest retry.";
    else if (mode->change && is_short && gain <= 1)
        reason =
            "This array is so small that most of the time goes on launching the kernels. Try a larger n.";
    else if (mode->change && scene->settings.value[REDUCTION_BLOCK] <= SMALL_BLOCK && gain == 1)
        reason = "With blocks this small, the work that this rung saves is not what limits the speed. Try a "
                 "larger block.";
    if (reason)
        g_strlcpy(sentence, reason, SENTENCE_SIZE);
}

const Word reduction_words[] = {
    {"reduction", "Making one value out of a whole array: here, its sum."},
    {"tree", "Adding in pairs, then pairs of those sums, and so on. Each step halves what is left."},
    {"cell", "The place of one number in a block's working array."},
    {"shuffle", "An instruction by which a thread reads a register of another thread in its warp."},
    {"compare-and-swap", "An atomic operation that stores a new value only if the old one is still there."},
    {"builtin", "The GPU's own atomicAdd. The knob's other choice, cas, is a loop of compare-and-swaps.",
     "built-?in"},
    {"rounding", "A float keeps only 24 bits of a result, and a double 53. The rest is lost.",
     "round(ing|ed|s)"},
    {"relative error", "The distance from the true sum, as a share of it. 2e-8 is 2 parts in 100 million."},
    {0},
};
