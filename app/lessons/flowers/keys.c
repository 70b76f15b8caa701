// The flowers' own keys: D and E.
#include "app/lessons/flowers/views.h"

static const Record *record_of(const Scene *scene, const char *name) {
    int mode = lesson_mode_index(scene->lesson, name);
    return mode >= 0 ? scene->rungs[mode] : NULL;
}

// Just under what `naive` takes at its best, which leaves `tuned` the most room.
bool flowers_pick_deadline(const Scene *scene, KeyEffect *effect, Error *error) {
    double slow = record_figure(record_of(scene, "naive"), figure_median_ms),
           fast = record_figure(record_of(scene, "tuned"), figure_latency_ms);
    if (isnan(slow + fast))
        return fail(error, "A deadline needs the figures of both naive and tuned");
    double unit = pow(10, floor(log10(0.85 * slow)) - 1), deadline = floor(0.85 * slow / unit) * unit;
    if (!(deadline > fast) || !knob_allows(&scene->lesson->knobs[FLOWERS_DEADLINE], deadline))
        return fail(error, "No deadline lies between tuned's %s and naive's %s", format_ms(fast).text,
                    format_ms(slow).text);
    effect->settings.value[FLOWERS_DEADLINE] = deadline;
    effect->message = "A deadline that naive misses and tuned meets";
    return true;
}

bool flowers_pick_addition(const Scene *scene, KeyEffect *effect, Error *error) {
    const Record *pictures = scene->results->latest;
    const Series *recent = record_series(pictures, figure_recent);
    int row = flowers_row_on_show(scene);
    const char *match = record_text(pictures, NUMBERED(figure_match, row));
    if (recent->rows == 0 || state_hides_pictures(scene->state) || scene->hidden)
        return fail(error, "No picture is on screen to add");
    if (*match)
        return refuse(error, "It is in the database already, as %.300s", match);
    effect->action = (long)series_at(recent, row, RECENT_NUMBER);
    return true;
}
