// The finding at the top of the main panel, and the sentence under it.
#include "app/lessons/vecadd/view.h"

static void title_of_cpu_init(const Record *record, char title[TITLE_SIZE]) {
    double faults = paged_stage(record, STAGE_ADD).faults;
    if (faults > 0)
        g_snprintf(title, TITLE_SIZE, "The kernel stops for %s page faults while a and b trickle in",
                   format_count(faults).text);
    else
        g_strlcpy(title, "The kernel has to wait while a and b cross to the GPU", TITLE_SIZE);
}

static void title_of_managed(const Scene *scene, double gain, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    bool cpu_fills = vecadd_cpu_fills(mode, &scene->settings), prefetches = vecadd_prefetches(mode);
    if (cpu_fills && !prefetches)
        title_of_cpu_init(scene->record, title);
    else if (gain <= 1)
        title_of_change(title, prefetches ? "Prefetching" : "Filling on the GPU", gain);
    else if (!prefetches)
        g_strlcpy(title, "Pages that are made on the GPU never have to move there", TITLE_SIZE);
    else if (cpu_fills)
        g_strlcpy(title, "A prefetch moves a and b in bulk, before the kernel asks", TITLE_SIZE);
    else
        g_strlcpy(title, "A prefetch has the pages ready before the kernel asks", TITLE_SIZE);
}

static void title_of_streams(const Scene *scene, double gain, char title[TITLE_SIZE]) {
    const Record *record = scene->record;
    double streams =
        fmin(scene->settings.value[VECADD_KNOB_STREAMS], scene->settings.value[VECADD_KNOB_CHUNKS]);
    if (gain < 1)
        title_of_change(title, "Cutting into chunks", gain);
    else if (gain == 1 || streams == 1)
        g_strlcpy(title, "Here too little overlaps, and streams gain nothing", TITLE_SIZE);
    else if (!kernels_matter(record))
        g_snprintf(title, TITLE_SIZE, "%g streams copy both ways at once", streams);
    else
        g_snprintf(title, TITLE_SIZE, "%g streams keep copying while the kernels run", streams);
}

void vecadd_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    double gain = scene_gain(scene, vecadd_rival(scene));
    if (!scene->record)
        g_strlcpy(title, "Where does the time go in a vector add?", TITLE_SIZE);
    else if (mode->change && !isnan(gain))
        title_of_change(title, mode->change, gain);
    else if (vecadd_is_managed(mode))
        title_of_managed(scene, gain, title);
    else if (mode_uses_knob(mode, VECADD_KNOB_STREAMS))
        title_of_streams(scene, gain, title);
    else
        g_strlcpy(title, "On one stream, copying and adding take turns", TITLE_SIZE);
}

// NULL where the rung's own reason holds.
static const char *reason_of_streams(const Scene *scene) {
    const double *knob = scene->settings.value;
    if (knob[VECADD_KNOB_STREAMS] == 1)
        return "All the chunks join one queue, which does one thing at a time.";
    if (knob[VECADD_KNOB_CHUNKS] == 1)
        return "A single chunk must go up, be added and come down in that order, so nothing can overlap.";
    if (scene_gain(scene, vecadd_rival(scene)) <= 1)
        return "Every copy and launch has a fixed cost, and here the overlap saves no more than the chunks "
               "add.";
    if (scene->record && !kernels_matter(scene->record))
        return "One chunk comes down while the next goes up. At this work, the kernels are too short to "
               "matter.";
    return NULL;
}

void vecadd_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    const char *reason = NULL;
    if (mode_uses_knob(mode, VECADD_KNOB_STREAMS))
        reason = reason_of_streams(scene);
    else if (vecadd_prefetches(mode) && scene_gain(scene, vecadd_rival(scene)) <= 1)
        reason = "A prefetch has a cost of its own, and here the page faults that it spares cost no more "
                 "than that.";
    else if (vecadd_prefetches(mode) && !vecadd_cpu_fills(mode, &scene->settings))
        reason = "A kernel fills a and b, so the prefetch only makes their pages. With fill set to cpu, it "
                 "moves them.";
    else if (vecadd_prefetches(mode) && 2 * record_figure(scene->record, figure_to_cpu_ms) <
                                            record_figure(scene->record, figure_read_ms))
        reason = "The driver is told where whole arrays are needed, so nothing stops to ask. For most of c's "
                 "time, the link is idle.";
    if (reason)
        g_strlcpy(sentence, reason, SENTENCE_SIZE);
}
