// The offload's titles and sentences. What was measured chooses them.
#include "app/lessons/offload/offload.h"

static double gain_over_rival(const Scene *scene) {
    return scene_gain(scene, lesson_rival(scene->lesson, scene->mode));
}

static void title_of_plain_c(const Scene *scene, char title[TITLE_SIZE]) {
    static const char *const jobs[OPS] = {"square", "sum", "make waves of"};
    const double *knob = scene->record->settings.value;
    g_autofree char *times =
        knob[OFFLOAD_PASSES] > 1 ? g_strdup_printf(", %.0f times", knob[OFFLOAD_PASSES]) : g_strdup("");
    g_snprintf(title, TITLE_SIZE, "One core takes %s to %s %s number%s%s",
               format_ms(record_figure(scene->record, figure_median_ms)).text, jobs[(int)knob[OFFLOAD_OP]],
               format_count(knob[OFFLOAD_N]).text, knob[OFFLOAD_N] > 1 ? "s" : "", times);
}

static void title_of_whole_trip(double gain, char title[TITLE_SIZE]) {
    if (gain == 1)
        g_strlcpy(title, "Here a trip to the GPU only breaks even with threaded C", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "Here the GPU %s: %s than threaded C",
                   gain > 1 ? "is worth the trip" : "is not worth the trip", format_gain(gain).text);
}

void offload_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    const char *subject = *mode_says(mode, "subject") ? mode_says(mode, "subject") : mode->label;
    double gain = gain_over_rival(scene);
    if (scene->record && lesson_rival(scene->lesson, scene->mode) < 0)
        title_of_plain_c(scene, title);
    else if (isnan(gain))
        g_strlcpy(title, mode->gpus > 0 ? "Is the GPU worth it?" : "How fast is the CPU by itself?",
                  TITLE_SIZE);
    else if (rung_keeps(scene, "nothing") && !mode->change)
        title_of_whole_trip(gain, title);
    else
        title_of_change(title, mode->change ? mode->change : subject, gain);
}

static void sentence_of_threads(const Scene *scene, double gain, char sentence[SENTENCE_SIZE]) {
    double threads = record_figure(scene->record, figure_threads);
    if (threads == 1)
        g_strlcpy(
            sentence,
            "This machine gives the program one thread, so there is no other core to share the array with.",
            SENTENCE_SIZE);
    else if (gain <= 1)
        g_strlcpy(sentence,
                  "Waking the threads has a fixed cost, and all share one memory. Here that uses up what the "
                  "cores gain.",
                  SENTENCE_SIZE);
    else if (gain > threads)
        g_snprintf(sentence, SENTENCE_SIZE,
                   "%s threads each take a part. They can gain more than %s×, since a small part fits in a "
                   "core's own cache.",
                   format_count(threads).text, format_count(threads).text);
    else if (gain > 1)
        g_snprintf(
            sentence, SENTENCE_SIZE,
            "%s threads each take a part of the array, which is worth the fixed cost of waking the threads.",
            format_count(threads).text);
}

static void sentence_of_whole_trip(const Scene *scene, double gain, char sentence[SENTENCE_SIZE]) {
    Costs costs = costs_of(scene->record);
    bool copies_lead = costs.share[COST_UPLOAD] + costs.share[COST_DOWNLOAD] >
                       costs.share[COST_MALLOC] + costs.share[COST_FREE];
    if (gain > 1 && scene->settings.value[OFFLOAD_OP] == OP_WAVES)
        g_strlcpy(sentence,
                  "Each pass sums sin(kx)·exp(−kx) over k = 1 to 8, for each element x. So much arithmetic "
                  "pays for the copies.",
                  SENTENCE_SIZE);
    else if (gain > 1)
        g_strlcpy(
            sentence,
            "There is so much arithmetic for each byte that the kernel saves more than the copies cost.",
            SENTENCE_SIZE);
    else if (gain <= 1 && costs.share[COST_KERNEL] < 0.5)
        g_snprintf(sentence, SENTENCE_SIZE,
                   "The kernel is quick, but this job has too little arithmetic to pay for %s.",
                   copies_lead ? "copying the data there and back" : "allocating and freeing buffers");
}

static void sentence_of_pool(const Scene *scene, double gain, char sentence[SENTENCE_SIZE]) {
    Costs costs = costs_of(scene->record);
    if (gain <= 1 && costs.share[COST_KERNEL] < 0.5)
        g_strlcpy(sentence,
                  "It saves cudaMalloc and cudaFree, but at this size the copies dominate, and they vary by "
                  "more than that.",
                  SENTENCE_SIZE);
}

void offload_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    double gain = gain_over_rival(scene);
    if (rung_has_threads(scene_mode(scene)))
        sentence_of_threads(scene, gain, sentence);
    else if (rung_keeps(scene, "nothing"))
        sentence_of_whole_trip(scene, gain, sentence);
    else if (rung_keeps(scene, "its buffers"))
        sentence_of_pool(scene, gain, sentence);
}
