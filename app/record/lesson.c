#include "app/record/lesson.h"

#include <string.h>

#include "app/lessons/debug/debug.h"
#include "app/lessons/flowers/flowers.h"
#include "app/lessons/matmul/matmul.h"
#include "app/lessons/memory/memory.h"
#include "app/lessons/offload/offload.h"
#include "app/lessons/reduction/reduction.h"
#include "app/lessons/transfers/transfers.h"
#include "app/lessons/vecadd/vecadd.h"
#include "base/host.h"

static const Lesson *const lessons[] = {&flowers_lesson, &vecadd_lesson, &transfers_lesson, &reduction_lesson,
                                        &offload_lesson, &memory_lesson, &matmul_lesson,    &debug_lesson};

int lesson_count(void) {
    return G_N_ELEMENTS(lessons);
}

const Lesson *lesson_at(int index) {
    return lessons[index];
}

int lesson_index(const char *name) {
    for (int i = 0; i < lesson_count(); i++)
        if (strcmp(lessons[i]->name, name) == 0)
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

int lesson_first_mode(const Lesson *lesson, const Machine *machine) {
    return machine->gpu_count ? lesson->first_mode : lesson->first_mode_no_gpu;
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

const char *mode_why_unavailable(const Mode *mode, const Machine *machine) {
    if (mode->faults && !live_fault_is_allowed())
        return LIVE_FAULT_REFUSAL;
    if (mode->gpus > machine->gpu_count)
        return mode->gpus == 1      ? machine->why_no_gpu.text
               : machine->gpu_count ? "it needs two GPUs, and this machine has one"
                                    : "it needs two GPUs, and none is in use";
    return mode->why_unavailable ? mode->why_unavailable(machine) : NULL;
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
