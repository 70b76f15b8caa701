// Sizes and tours.
#include <string.h>

#include "app/cli/options.h"
#include "app/present/tour/tour.h"
#include "tests/parsers/properties.h"

static const char *knob_breach(const Knob *knob, const char *text) {
    double value = -1;
    Error error;
    if (knob_parse(knob, text, &value, &error))
        return knob_allows(knob, value) ? NULL : "a knob takes only what it allows";
    return value == -1 && strstr(error.text, knob->name) ? NULL
                                                         : "a refusal names the knob, and leaves it alone";
}

static const char *flag_breach(char *text) {
    g_auto(Options) options = {0};
    Error error;
    if (!options_parse(3, (char *[]){"petalscope", "--size", text, NULL}, &options, &error))
        return strstr(error.text, "--size") ? NULL : "a refusal names --size";
    bool fits =
        options.width >= 320 && options.width <= 7680 && options.height >= 240 && options.height <= 4320;
    return fits ? NULL : "--size stays in its range";
}

Finding size_property(const char *bytes, size_t length) {
    g_autofree char *text = g_strndup(bytes, length);
    double amount, again;
    Finding finding = {parse_amount(text, &amount), flag_breach(text)};
    if (finding.accepted) {
        g_autofree char *printed = g_strdup_printf("%.17g", amount);
        if (!parse_amount(printed, &again) || again != amount)
            finding.broken = "a size is finite, and reads back as itself";
    }
    for (int l = 0; l < lesson_count(); l++)
        for (int k = 0; !finding.broken && k < lesson_at(l)->knob_count; k++)
            finding.broken = knob_breach(&lesson_at(l)->knobs[k], text);
    return finding;
}

static bool steps_agree(const TourStep *a, const TourStep *b) {
    return a->lesson == b->lesson && a->mode == b->mode && a->code == b->code && a->timing == b->timing &&
           a->panel == b->panel && a->code_page == b->code_page && a->guess == b->guess &&
           a->baseline == b->baseline && g_strcmp0(a->title, b->title) == 0 &&
           settings_equal(&a->settings, &b->settings) && a->counters == b->counters && a->words == b->words &&
           a->picture_step == b->picture_step && (!a->guess || a->first_hidden == b->first_hidden) &&
           a->kind == b->kind && g_strcmp0(a->typed_path, b->typed_path) == 0 &&
           (!a->lines || g_strv_equal((const char *const *)a->lines, (const char *const *)b->lines));
}

static const char *step_breach(const TourStep *step) {
    const Lesson *lesson = step->kind == STEP_LESSON ? lesson_at(step->lesson) : NULL;
    if (lesson && (step->mode < 0 || MAX(step->mode, step->baseline) >= lesson->mode_count))
        return "a step's modes are its lesson's";
    for (int k = 0; lesson && k < lesson->knob_count; k++)
        if (!knob_allows(&lesson->knobs[k], step->settings.value[k]))
            return "a step's knobs are in range";
    g_autoptr(GString) line = g_string_new(NULL);
    tour_write_step(line, step);
    Error error;
    g_autoptr(GArray) again = tour_parse(line->str, line->len, NULL, &error);
    bool same = again && again->len == 1 && steps_agree(step, (const TourStep *)again->data);
    return same ? NULL : "a step that is written reads back as itself";
}

Finding tour_property(const char *bytes, size_t length) {
    Error error;
    g_autoptr(GArray) steps = tour_parse(bytes, length, NULL, &error);
    Finding finding = {steps != NULL};
    if (!steps && !g_str_has_prefix(error.text, "line ") && strcmp(error.text, "it has no steps") != 0)
        finding.broken = "a mistake is named with its line";
    for (unsigned i = 0; steps && !finding.broken && i < steps->len; i++)
        finding.broken = step_breach(&g_array_index(steps, TourStep, i));
    return finding;
}
