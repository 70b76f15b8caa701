// The flowers' titles, sentences and glossary.
#include "app/lessons/flowers/part.h"
#include "app/lessons/flowers/views.h"
#include "app/record/recording.h"

// Shares of the requests from which lateness or failure is the finding, and not speed.
static const double many_late = 0.1, many_missed = 0.05;

// The ladder cannot show a saving that is less than this share of a request.
static const double least_saving = 0.03;

// The load is timed once and briefly, so a smaller gain may be noise.
static const double least_load_gain = 1.1;

static bool is_late(const Scene *scene) {
    return flowers_late_share(scene) >= fmax(many_late, flowers_missed_share(scene));
}

static bool fails(const Scene *scene) {
    return flowers_missed_share(scene) >= many_missed;
}

static double gain_of(const Scene *scene) {
    return scene_gain(scene, lesson_rival(scene->lesson, scene->mode));
}

static double saved_share(const Change *change) {
    return (change->before_ms - change->after_ms) / record_figure(change->before, figure_median_ms);
}

static double load_gain(const Change *change) {
    return flowers_load_per_s(change->after) / flowers_load_per_s(change->before);
}

// The part has shrunk, but the request as a whole does not show it.
static bool shrinks_only_the_part(const Scene *scene, const Change *change) {
    return change_has_shrunk(change) && (gain_of(scene) <= 1 || saved_share(change) < least_saving);
}

// A graph frees the CPU, which counts when several requests are under way.
static bool pays_only_under_load(const Scene *scene, const Change *change) {
    return change->part == PART_LAUNCHING && gain_of(scene) <= 1 && load_gain(change) > least_load_gain;
}

static void title_of_time(const Scene *scene, char title[TITLE_SIZE]) {
    const Record *record = scene->record;
    const char *subject = mode_says(scene_mode(scene), "subject");
    double photos =
        fmax(record->settings.value[FLOWERS_PHOTOS], record_figure(record, figure_database_photos));
    if (!*subject)
        subject = scene_mode(scene)->gpus > 0 ? "GPU" : "CPU";
    bool is_this_cpu = !record->recorded && !record_ran_on_gpu(record);
    g_snprintf(title, TITLE_SIZE, "%s %s finds a noisy picture among %s in %s", is_this_cpu ? "This" : "The",
               subject, format_count(photos).text, format_ms(record_figure(record, figure_median_ms)).text);
}

static void title_of_drawing(const Change *change, char title[TITLE_SIZE]) {
    if (!change->after)
        g_strlcpy(title, "With no window to redraw, drawing on demand changes nothing", TITLE_SIZE);
    else if (change_has_shrunk(change))
        g_snprintf(title, TITLE_SIZE, "With a window open, drawing on demand makes it %s",
                   format_gain(change->before_ms / change->after_ms).text);
    else if (isnan(change->before_ms))
        g_strlcpy(title, "The window draws only new results", TITLE_SIZE);
    else
        g_strlcpy(title, "Drawing on demand saves frames, but leaves the median as it is", TITLE_SIZE);
}

void flowers_change_title(const Scene *scene, char title[TITLE_SIZE]) {
    const char *what = scene_mode(scene)->change;
    Change change = flowers_change(scene);
    if (!scene->record)
        g_strlcpy(title, "Which photo does each noisy picture show?", TITLE_SIZE);
    else if (change.part == PART_DRAWING)
        title_of_drawing(&change, title);
    else if (change_leaves_index_unused(&change))
        g_snprintf(title, TITLE_SIZE, "A database of %s is too small to need the index",
                   format_count(record_figure(change.after, figure_database_photos)).text);
    else if (!what || isnan(gain_of(scene)))
        title_of_time(scene, title);
    else if (pays_only_under_load(scene, &change))
        g_snprintf(title, TITLE_SIZE, "%s gives %s as many answers under load", what,
                   format_ratio(load_gain(&change)).text);
    else if (shrinks_only_the_part(scene, &change))
        g_snprintf(title, TITLE_SIZE, "%s makes %s %s", what, change.words->phrase,
                   format_gain(change.before_ms / change.after_ms).text);
    else
        title_of_change(title, what, gain_of(scene));
}

void flowers_title(const Scene *scene, char title[TITLE_SIZE]) {
    const double *knob = scene->settings.value;
    if (is_late(scene))
        g_snprintf(title, TITLE_SIZE, "%s of the answers miss the deadline of %s",
                   format_percent(flowers_late_share(scene)).text,
                   knob_shown(&scene->lesson->knobs[FLOWERS_DEADLINE], knob[FLOWERS_DEADLINE]).text);
    else if (fails(scene))
        g_snprintf(title, TITLE_SIZE, "At %g %% noise the classifier fails on %s of the pictures",
                   knob[FLOWERS_NOISE], format_percent(flowers_missed_share(scene)).text);
    else if (scene->record && *mode_says(scene_mode(scene), "subject"))
        title_of_time(scene, title);
    else
        flowers_change_title(scene, title);
}

static void add_words(char sentence[SENTENCE_SIZE], const char *words) {
    g_strlcat(sentence, " ", SENTENCE_SIZE);
    g_strlcat(sentence, words, SENTENCE_SIZE);
}

// Why the ladder does not show what the rung has saved, or NULL where it does.
static char *why_not_on_ladder(const Scene *scene, const Change *change) {
    double gain = gain_of(scene);
    if (change->part == PART_DRAWING)
        return change->after != scene->record ? g_strdup("The ladder had no window.") : NULL;
    if (change->part == PART_LAUNCHING && gain == 1)
        return g_strdup_printf("One request is no faster: these two rungs vary by ±%.0f %%.",
                               100 * (record_figure(change->before, figure_spread) +
                                      record_figure(change->after, figure_spread)));
    if (change->part == PART_LAUNCHING && gain < 1)
        return g_strdup_printf("A lone request waits for the GPU, and here is %s.", format_gain(gain).text);
    if (change_leaves_index_unused(change))
        return g_strdup("Try it with 10,000 photos.");
    if (change->part == PART_MATCH && change->before_ms > 0 && !change_has_shrunk(change))
        return g_strdup("A GPU before compute capability 8.0 has no such instruction.");
    if (!shrinks_only_the_part(scene, change))
        return NULL;
    if (gain == 1)
        return g_strdup_printf("That saves about %.0f µs; the ladder's step is within timing noise.",
                               1e3 * (change->before_ms - change->after_ms));
    if (saved_share(change) >= least_saving)
        return g_strdup("The ladder's times vary too much to show it.");
    return g_strdup_printf("Here that saves only %s of a request.", format_percent(saved_share(change)).text);
}

void flowers_change_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    Change change = flowers_change(scene);
    g_autofree char *why_not = why_not_on_ladder(scene, &change);
    if (why_not)
        add_words(sentence, why_not);
}

// The next rung's ladder is the recording's, with another time for the CPU.
static void name_recorded_cpu(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const Record *recorded =
        recording_nearest(scene->setup->recording, scene->lesson, scene->mode, &scene->record->settings);
    if (recorded && record_is_at(recorded, &scene->record->settings))
        g_snprintf(sentence, SENTENCE_SIZE,
                   "The cores share each stage. The GPU's rungs were recorded on another machine, whose CPU "
                   "takes %s.",
                   format_ms(record_figure(recorded, figure_median_ms)).text);
}

void flowers_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    if (is_late(scene))
        g_strlcpy(sentence,
                  "An answer that comes too late is of no use, and its wait in the queue counts too.",
                  SENTENCE_SIZE);
    else if (fails(scene))
        g_strlcpy(
            sentence,
            "The filter cannot take out this much noise, so too few of a photo's corners are found again.",
            SENTENCE_SIZE);
    else if (!scene->record->recorded && scene->setup->machine.gpu_count == 0)
        name_recorded_cpu(scene, sentence);
    else
        flowers_change_sentence(scene, sentence);
}

void flowers_service_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Record *record = scene->record;
    double per_s = record_figure(record, figure_per_s);
    if (isnan(per_s) || is_late(scene) || fails(scene))
        flowers_title(scene, title);
    else if (isnan(flowers_load_per_s(record)))
        g_snprintf(title, TITLE_SIZE, "In the running service an answer takes %s",
                   format_ms(record_figure(record, figure_latency_ms)).text);
    else
        g_snprintf(title, TITLE_SIZE, "Flat out, the service answers %s pictures a second",
                   format_number(per_s).text);
}

static const char *service_sentence_of(const Record *record) {
    if (flowers_is_of_service(record))
        return "The ladder times one request alone. Here a request also waits in the queue, and for a "
               "worker to wake.";
    if (isnan(record_figure(record, figure_p99_known_ms))) // a recording with no second looks
        return "Under load, several workers' requests overlap. The times here are of requests served "
               "alone, as on the ladder.";
    return "Under load, requests overlap. Here each is served alone, and a stranger takes longer: it "
           "gets a second look.";
}

void flowers_service_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence, service_sentence_of(scene->record), SENTENCE_SIZE);
}

void flowers_recent_title(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "The latest requests, each beside the photo that it was matched to", TITLE_SIZE);
}

void flowers_recent_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_snprintf(sentence, SENTENCE_SIZE, "One request in twelve shows a flower that is not in the database.%s",
               scene->record->recorded ? "" : " A time includes the wait in the queue.");
}

const Word flowers_words[] = {
    {"request", "One picture, sent to the service to be named."},
    {"noise", "Pixels that have been spoilt. Specks turn a share of them white."},
    {"timing noise",
     "How much the same request's time varies by chance. Half of the times lie within the ±."},
    {"stage", "One step of the work on a picture, such as the filter or the matching."},
    {"pipeline", "The stages that a picture goes through, one after another."},
    {"upload", "The copy of the picture from the CPU's memory to the GPU's."},
    {"filter",
     "The stage that takes the noise out: each pixel becomes the middle value of the 25 around it."},
    {"pyramid", "Copies of a picture in smaller and smaller sizes."},
    {"corner", "A point that stands out from all around it, and so can be found again in another picture."},
    {"descriptor", "256 bits that describe the pixels around a corner. Like corners have like bits."},
    {"match", "The stage that looks for each corner's descriptor in the photos.", "match(es|ing)?"},
    {"verify", "The stage that checks whether the matched corners fit one view of the photo.",
     "verify(ing)?"},
    {"mirrored", "The picture shows the photo as a mirror does. The second look finds that."},
    {"points agree", "Matched corners that all fit one turn, stretch and shift of the photo."},
    {"frame", "One drawing of the whole window."},
    {"fused", "Several kernels made into one, so that there is one launch and the data stays close.",
     "fus(ed|ing)"},
    {"graph", "A recording of launches and copies, which one call replays."},
    {"tensor core", "A unit of the GPU that multiplies small matrices in one instruction."},
    {"spin", "To wait by asking again and again. It keeps a core busy, but needs no waking.",
     "spin(s|ning)?"},
    {"mapped", "Of the CPU's memory: it has an address on the GPU too, so kernels can read and write it."},
    {"index", "Lists, made once, of which photos have which kinds of corner.", "index(ed)?"},
    {"cudaMalloc", "It takes memory on the GPU, and cudaFree gives it back. Both are slow.",
     "cuda(Malloc|Free)"},
    {"worker", "A CPU thread that takes requests from the queue and has them classified."},
    {"flat out", "With requests sent as fast as they can be answered."},
    {"under load", "With several requests under way at once, sent as fast as they can be answered."},
    {"deadline", "The time after which an answer counts as late."},
    {0},
};
