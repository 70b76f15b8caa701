#include "app/record/lesson.h"

#include <string.h>

#include "base/host.h"
#include "base/live_fault.h"

int lesson_index(const char *name) {
    for (int i = 0; i < lesson_count(); i++)
        if (strcmp(lesson_at(i)->name, name) == 0)
            return i;
    return -1;
}

int lesson_mode_index(const Lesson *lesson, const char *name) {
    for (int i = 0; i < lesson->mode_count; i++)
        if (strcmp(lesson->modes[i].name, name) == 0)
            return i;
    return -1;
}

int lesson_knob_index(const Lesson *lesson, const char *name) {
    for (int i = 0; i < lesson->knob_count; i++)
        if (strcmp(lesson->knobs[i].name, name) == 0)
            return i;
    return -1;
}

Settings lesson_defaults(const Lesson *lesson) {
    Settings settings = {{0}};
    for (int i = 0; i < lesson->knob_count; i++)
        settings.value[i] = lesson->knobs[i].initial;
    return settings;
}

Settings lesson_opening_settings(const Lesson *lesson) {
    Settings settings = lesson_defaults(lesson);
    Error checked_at_the_start;
    if (lesson->opening_knobs)
        lesson_apply(lesson, lesson->opening_knobs, &settings, &checked_at_the_start);
    return settings;
}

const Panel *lesson_panel(const Lesson *lesson, const char *name) {
    for (const Panel *panel = lesson->panels; panel && panel->name; panel++)
        if (g_strcmp0(panel->name, name) == 0)
            return panel;
    return NULL;
}

char *lesson_panel_names(const Lesson *lesson) {
    GString *names = g_string_new(NULL);
    for (const Panel *panel = lesson->panels; panel && panel->name; panel++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", panel->name);
    return g_string_free(names, false);
}

ShortText lesson_key(const Lesson *lesson) {
    int number = lesson_index(lesson->name) + 1;
    return (ShortText){{number <= 10 ? (char)('0' + number % 10) : '\0'}};
}

const LessonKey *lesson_key_at(int index, const Lesson **owner) {
    for (int i = 0; i < lesson_count(); i++) {
        for (const LessonKey *key = lesson_at(i)->keys; key && key->key; key++) {
            if (index-- > 0)
                continue;
            if (owner)
                *owner = lesson_at(i);
            return key;
        }
    }
    return NULL;
}

const char *lesson_keyed_panel(const char *name) {
    for (int i = 0; name && lesson_key_at(i, NULL); i++)
        if (g_strcmp0(lesson_key_at(i, NULL)->panel, name) == 0)
            return lesson_key_at(i, NULL)->panel;
    return NULL;
}

int lesson_first_mode(const Lesson *lesson, bool has_gpu) {
    const char *name = !has_gpu && lesson->first_mode_no_gpu ? lesson->first_mode_no_gpu : lesson->first_mode;
    return name ? lesson_mode_index(lesson, name) : 0;
}

int lesson_rival(const Lesson *lesson, int mode) {
    const char *name = mode_says(&lesson->modes[mode], "rival");
    return *name ? lesson_mode_index(lesson, name) : mode - 1;
}

json_t *lesson_settings_json(const Lesson *lesson, const Settings *settings) {
    json_t *knobs = json_object();
    for (int i = 0; i < lesson->knob_count; i++)
        json_object_set_new(knobs, lesson->knobs[i].name, knob_json(&lesson->knobs[i], settings->value[i]));
    return knobs;
}

const char *lesson_knob_fixed_by(const Lesson *lesson, const Setup *setup, int knob) {
    return lesson->knob_fixed_by ? lesson->knob_fixed_by(setup, knob) : NULL;
}

const char *mode_device(const Mode *mode, const Machine *machine) {
    return mode->gpus > 0 ? machine->gpu.name : host_name();
}

const char *mode_why_unavailable(const Lesson *lesson, int index, const Machine *machine) {
    const Mode *mode = &lesson->modes[index];
    if (mode->only_recorded)
        return "this build does not have it";
    if (mode->faults && !live_fault_is_allowed())
        return LIVE_FAULT_REFUSAL;
    if (mode->gpus > machine->gpu_count)
        return mode->gpus == 1      ? machine->why_no_gpu.text
               : machine->gpu_count ? "it needs two GPUs, and this machine has one"
                                    : "it needs two GPUs, and none is in use";
    return lesson->why_unavailable ? lesson->why_unavailable(mode, machine) : NULL;
}

bool lesson_apply(const Lesson *lesson, const char *words, Settings *settings, Error *error) {
    g_auto(GStrv) pairs = g_regex_split_simple(" (?!\\d)", words, G_REGEX_RAW, 0);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) halves = g_strsplit(*pair, "=", 2);
        int knob = halves[0] && halves[1] ? lesson_knob_index(lesson, halves[0]) : -1;
        if (knob < 0)
            return fail(error, "'%.60s' sets no knob of %s", *pair, lesson->name);
        if (!knob_parse(&lesson->knobs[knob], halves[1], &settings->value[knob], error))
            return false;
    }
    return true;
}

char *lesson_names(void) {
    GString *names = g_string_new(NULL);
    for (int i = 0; i < lesson_count(); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", lesson_at(i)->name);
    return g_string_free(names, false);
}
