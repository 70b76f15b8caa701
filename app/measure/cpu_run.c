#include "app/measure/cpu_run.h"

#include "base/child.h"
#include "base/log.h"

enum { PATIENCE_S = 120 };

// A knob that the rung ignores gets its default, so that the same work has the same words.
static char **words_of(const char *verb, const Lesson *lesson, int mode, const Settings *settings) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autofree char *program = helper_path("petalscope-cpu");
    g_strv_builder_add_many(words, program ? program : "", verb, lesson->name, lesson->modes[mode].name,
                            NULL);
    g_strv_builder_add(words, format_exact(lesson->modes[mode].unused_knobs).text);
    for (int k = 0; k < lesson->knob_count; k++)
        g_strv_builder_add(words,
                           format_exact(mode_uses_knob(&lesson->modes[mode], k) ? settings->value[k]
                                                                                : lesson->knobs[k].initial)
                               .text);
    return g_strv_builder_end(words);
}

static json_t *report_of(char **words, Error *error) {
    g_autoptr(GString) output = g_string_new(NULL);
    Cancel never = CANCEL_LOWERED;
    int status;
    if (!*words[0]) {
        refuse(error, "petalscope-cpu is missing: run make again");
        return NULL;
    }
    if (!child_run((Child){(const char *const *)words, NULL, PATIENCE_S, &never}, output, &status, error))
        return NULL;
    json_auto_t *report = status == 0 ? json_loads(output->str, 0, NULL) : NULL;
    const char *cause = json_string_value(json_object_get(report, "error"));
    if (!report)
        fail(error, "petalscope-cpu ended with status %d: %.300s", status, output->str);
    else if (cause)
        (json_is_true(json_object_get(report, "refused")) ? refuse : fail)(error, "%s", cause);
    return report && !cause ? json_incref(report) : NULL;
}

json_t *cpu_run_check(const Lesson *lesson, int mode, const Settings *settings, Error *error) {
    g_auto(GStrv) words = words_of("check", lesson, mode, settings);
    return report_of(words, error);
}

static json_t *watch(char **words) {
    Error error;
    json_auto_t *report = report_of(words, &error);
    const char *problem = json_string_value(json_object_get(json_object_get(report, "problem"), "message"));
    if (problem || (!report && !error.refused))
        complain("warning: %s / %s has no picture from the CPU runner: %s", words[2], words[3],
                 problem ? problem : error.text);
    return problem ? NULL : json_incref(report);
}

const json_t *cpu_run_watch(const Lesson *lesson, int mode, const Settings *settings) {
    static GMutex lock;
    static GHashTable *reports;
    if (lesson->modes[mode].only_recorded)
        return NULL;
    g_auto(GStrv) words = words_of("watch", lesson, mode, settings);
    g_autofree char *key = g_strjoinv(" ", words);
    g_mutex_lock(&lock);
    reports = reports ? reports : g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(reports, key))
        g_hash_table_insert(reports, g_strdup(key), watch(words));
    const json_t *report = g_hash_table_lookup(reports, key);
    g_mutex_unlock(&lock);
    return report;
}

bool request_is(const json_t *request, const char *space, const char *operation) {
    return g_strcmp0(json_string_value(json_object_get(request, "space")), space) == 0 &&
           g_strcmp0(json_string_value(json_object_get(request, "operation")), operation) == 0;
}

int request_number(const json_t *request, const char *field) {
    return (int)json_integer_value(json_object_get(request, field));
}

long request_element(const json_t *request, int lane) {
    const json_t *offset = json_array_get(json_object_get(request, "offsets"), lane);
    return json_is_integer(offset)
               ? (long)(json_integer_value(offset) / MAX(1, request_number(request, "width")))
               : -1;
}
