// What the occupancy lesson's main screen says: its finding, its reason, and the meaning of its terms.
#include "app/lessons/occupancy/view.h"
#include "app/screen/plain_view.h"

const char too_few_blocks[] =
    "This array makes too few blocks to fill the GPU, so the grid is the limit. Try a larger n.";

static bool fills_alike(LaunchShape a, LaunchShape b) {
    return a.blocks == b.blocks && a.threads == b.threads && a.most_seen == b.most_seen;
}

void occupancy_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    LaunchShape shape = launch_shape(scene->record), before = launch_shape(scene_rival_record(scene));
    double gain = scene_gain(scene, lesson_rival(scene->lesson, scene->mode));
    if (shape.blocks == 1 && shape.threads == 1)
        g_snprintf(title, TITLE_SIZE, "One thread works, on a GPU with room for %s threads",
                   format_count((double)shape.multiprocessors * shape.warp_places * WARP_LANES).text);
    else if (mode->change && gain > 1 && fills_alike(shape, before))
        g_snprintf(title, TITLE_SIZE, "%s is %s, at the same occupancy", mode->change,
                   format_gain(gain).text);
    else if (mode->change || isnan(gain) || !mode_uses_knob(mode, OCCUPANCY_SHARED))
        plain_title(scene, title);
    else if (resource_is_limit(scene->record, LIMIT_SHARED))
        g_snprintf(title, TITLE_SIZE, "Shared memory leaves room for only %s: %s",
                   count_of(shape.resident, "block").text, format_gain(gain).text);
    else
        g_snprintf(title, TITLE_SIZE, "Shared memory is not the limit here: %s", format_gain(gain).text);
}

// Loads that are in flight need registers to land in, so a rung with more of them may fit fewer blocks.
static void explain_fewer_blocks(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const Record *record = scene->record;
    double bytes = record_figure(record, figure_loads_in_flight) * record_figure(record, figure_load_bytes);
    if (!isnan(bytes) && resource_is_limit(record, LIMIT_REGISTERS) &&
        launch_shape(record).resident < launch_shape(scene_rival_record(scene)).resident)
        g_snprintf(sentence, SENTENCE_SIZE,
                   "A thread now asks for %s bytes before it waits. That takes more registers, so fewer "
                   "blocks fit, and still it wins.",
                   format_count(bytes).text);
}

void occupancy_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    LaunchShape shape = launch_shape(scene->record);
    if (mode->change && scene_gain(scene, lesson_rival(scene->lesson, scene->mode)) > 1) {
        explain_fewer_blocks(scene, sentence);
        return;
    }
    bool follows_size = mode_has(mode, "blocks", "as n needs");
    if (follows_size && shape.blocks > 0 && !grid_fills_gpu(shape))
        g_strlcpy(sentence, too_few_blocks, SENTENCE_SIZE);
    else if (mode_uses_knob(mode, OCCUPANCY_SHARED) && *limit_names(scene->record).text &&
             !resource_is_limit(scene->record, LIMIT_SHARED))
        g_snprintf(sentence, SENTENCE_SIZE,
                   "A multiprocessor runs out of %s first. Ask for more shared memory to starve it.",
                   limit_names(scene->record).text);
}

const Word occupancy_words[] = {
    {"SM", "Streaming multiprocessor: NVIDIA's name for a multiprocessor."},
    {"scheduler", "The part of a multiprocessor that picks, in each cycle, a warp that is ready to run."},
    {"wave", "As many blocks as the whole GPU holds at once."},
    {"tail", "The end of a launch, when no block is left to fill the places that come free."},
    {"watched run",
     "A run of its own, in which each block notes its multiprocessor and reads the GPU's clock."},
    {"runtime", "The CUDA library that a program calls. cudaOccupancyMaxActiveBlocksPerMultiprocessor asks "
                "it what fits."},
    {"cycle", "One tick of the GPU's clock: under a thousandth of a µs."},
    {0},
};
