#include "app/record/comparison.h"

static bool figures_differ(const Record *one, const Record *other, const Figure *figure) {
    double a = record_figure(one, figure), b = record_figure(other, figure);
    return !isnan(a) && !isnan(b) && a != b;
}

// With no GPU the screen shows the shipped recording, which may be the second one too.
static bool is_the_same_run(const Record *own, const Record *other) {
    return own->recorded && g_str_equal(own->device, other->device) && g_str_equal(own->date, other->date) &&
           !figures_differ(own, other, lesson_ladder_figure(own->lesson));
}

static const char *why_not_comparable(const Record *own, const Record *other) {
    const Lesson *lesson = own->lesson;
    if (lesson->ladder_words)
        return "this lesson has no speeds to compare";
    if (!other)
        return "the second recording lacks this mode";
    if (!record_is_at(other, &own->settings))
        return "the second recording lacks these knobs";
    if (!own->ok || !other->ok)
        return "a check failed, so the speeds say nothing";
    if (!lesson->ladder_rate && figures_differ(own, other, figure_n_used))
        return "the two ran at different sizes";
    if (!isfinite(speedup_over(own, other)))
        return "one of the two has no figure";
    return is_the_same_run(own, other) ? "the second recording is this same run" : NULL;
}

Counterpart counterpart_in(const Recording *recording, const Record *own) {
    if (!own)
        return (Counterpart){NULL, "there are no figures yet"};
    const Record *other = recording_nearest(recording, own->lesson, own->mode, &own->settings);
    const char *why_not = why_not_comparable(own, other);
    return (Counterpart){why_not ? NULL : other, why_not};
}

double speedup_over(const Record *one, const Record *other) {
    if (!one || !other)
        return NAN;
    const Figure *figure = lesson_ladder_figure(one->lesson);
    double ratio = record_figure(one, figure) / record_figure(other, figure);
    return one->lesson->ladder_rate ? ratio : 1 / ratio;
}

bool records_differ_in_code(const Record *one, const Record *other) {
    return one->source.hash && other->source.hash && !g_str_equal(one->source.hash, other->source.hash);
}
