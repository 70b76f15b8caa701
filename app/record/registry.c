// The lessons that have registered, and the ladders made from their rungs' heads.
#include <stdlib.h>
#include <string.h>

#include "app/record/counter.h"
#include "app/record/lesson.h"
#include "app/record/rung_file.h"
#include "base/log.h"

// A recording can hold anything, and a ladder with more rungs than this could not be read.
enum { MOST_RECORDED_MODES = 100, LONGEST_VALUE = 1000 };

static GPtrArray *lessons;

int lesson_count(void) {
    return (int)lessons->len;
}

const Lesson *lesson_at(int index) {
    return lessons->pdata[index];
}

static bool read_number(const Mode *mode, const char *key, int least, int most, int *number, Error *error) {
    gint64 value;
    if (!g_ascii_string_to_signed(mode_says(mode, key), 10, least, most, &value, NULL))
        return fail(error, "`%s:` must be a whole number from %d to %d", key, least, most);
    *number = (int)value;
    return true;
}

// A later build may have more knobs, so a recording may name one that this build lacks.
static bool read_ignored_knobs(const Lesson *lesson, Mode *mode, Error *error) {
    g_auto(GStrv) names = g_strsplit_set(mode_says(mode, "ignores"), ", ", -1);
    for (char **name = names; *name; name++) {
        int knob = lesson_knob_index(lesson, *name);
        if (knob >= 0)
            mode->unused_knobs |= 1u << knob;
        else if (**name && !mode->only_recorded)
            return fail(error, "`ignores:` names %s, which is no knob of %s", *name, lesson->name);
    }
    return true;
}

static bool counters_are_known(const Mode *mode, Error *error) {
    g_auto(GStrv) names = g_strsplit_set(mode_says(mode, "counter"), ", ", -1);
    for (char **name = names; *name; name++)
        if (**name && !counter_named(*name) && !mode->only_recorded)
            return fail(error,
                        "`counter:` names %s, which is neither in app/record/counter.c nor the lesson's own",
                        *name);
    return true;
}

// The entry of a list for that key: "key", or "key: one value|another". NULL where there is none.
static const char *entry_for(const char *const *entries, const char *key) {
    for (; entries && *entries; entries++)
        if (strcspn(*entries, ":") == strlen(key) && g_str_has_prefix(*entries, key))
            return *entries;
    return NULL;
}

static bool value_is_allowed(const char *entry, const char *value, Error *error) {
    const char *allowed = strstr(entry, ": ");
    if (!allowed)
        return true;
    g_auto(GStrv) values = g_strsplit(allowed + 2, "|", -1);
    return g_strv_contains((const char *const *)values, value) ||
           fail(error, "'%.60s' is not allowed; allowed: `%s`", value, entry);
}

static bool key_is_allowed(const Lesson *lesson, const char *key, const char *value, Error *error) {
    static const char *const common[] = {"place",   "label", "summary", "why",   "change",      "rival",
                                         "group",   "gpus",  "ignores", "needs", "faults: yes", "adapter",
                                         "program", "lines", "counter", NULL};
    const char *entry = entry_for(common, key);
    if (!entry)
        entry = entry_for(lesson->rung_keys, key);
    if (!entry)
        return fail(error, "`%s:` is no key of a rung's head", key);
    return value_is_allowed(entry, value, error);
}

static bool keys_are_known(const Lesson *lesson, const Mode *mode, Error *error) {
    const char *key;
    const json_t *value;
    json_object_foreach(mode->head, key, value) {
        if (!mode->only_recorded && !key_is_allowed(lesson, key, mode_says(mode, key), error))
            return false;
        if (json_string_length(value) > LONGEST_VALUE)
            return fail(error, "`%.40s:` is over %d bytes long", key, LONGEST_VALUE);
    }
    return true;
}

static const char *optional_words(const Mode *mode, const char *key) {
    return *mode_says(mode, key) ? mode_says(mode, key) : NULL;
}

static bool read_head(const Lesson *lesson, Mode *mode, Error *error) {
    if (!g_regex_match_simple("^[a-z0-9][a-z0-9-]{0,39}$", mode->name, G_REGEX_DOLLAR_ENDONLY, 0))
        return fail(error, "a rung's name is at most 40 small letters, digits and hyphens");
    if (lesson_mode_index(lesson, mode->name) >= 0)
        return fail(error, "%s has another rung of this name", lesson->name);
    if (!keys_are_known(lesson, mode, error) || !counters_are_known(mode, error))
        return false;
    mode->label = optional_words(mode, "label");
    mode->summary = optional_words(mode, "summary");
    mode->why = optional_words(mode, "why");
    if (!mode->label || !mode->summary || !mode->why)
        return fail(error, "its head needs `label:`, `summary:` and `why:`");
    mode->change = optional_words(mode, "change");
    mode->group = optional_words(mode, "group");
    mode->faults = mode_has(mode, "faults", "yes");
    return read_number(mode, "place", 0, 99999, &mode->place, error) &&
           read_number(mode, "gpus", 0, 16, &mode->gpus, error) && read_ignored_knobs(lesson, mode, error);
}

static bool add_mode(Lesson *lesson, Mode mode, Error *error) {
    if (!read_head(lesson, &mode, error))
        return false;
    lesson->modes = g_renew(Mode, lesson->modes, lesson->mode_count + 1);
    int index = lesson->mode_count++;
    for (; index > 0 && lesson->modes[index - 1].place > mode.place; index--)
        lesson->modes[index] = lesson->modes[index - 1];
    lesson->modes[index] = mode;
    return true;
}

bool lesson_add_recorded_mode(int index, const char *name, json_t *head, Error *error) {
    Lesson *lesson = lessons->pdata[index];
    if (lesson->mode_count >= MOST_RECORDED_MODES)
        return fail(error, "%s has too many rungs", lesson->name);
    Mode mode = {.name = interned(name), .head = head, .only_recorded = true};
    return add_mode(lesson, mode, error) && json_incref(head);
}

static bool names_are_rungs(const Lesson *lesson, Error *error) {
    for (const Mode *mode = lesson->modes; mode < lesson->modes + lesson->mode_count; mode++)
        if (*mode_says(mode, "rival") && lesson_mode_index(lesson, mode_says(mode, "rival")) < 0)
            return fail(error, "%s: `rival:` names no rung of %s", mode->source.path, lesson->name);
    const char *const firsts[] = {lesson->first_mode, lesson->first_mode_no_gpu};
    for (size_t i = 0; i < G_N_ELEMENTS(firsts); i++)
        if (firsts[i] && lesson_mode_index(lesson, firsts[i]) < 0)
            return fail(error, "%s opens on %s, which is none of its rungs", lesson->name, firsts[i]);
    return true;
}

static bool knobs_can_be_set(const Lesson *lesson, const char *words, Error *error) {
    Settings settings = lesson_defaults(lesson);
    return !words || lesson_apply(lesson, words, &settings, error);
}

static bool build_ladder(Lesson *lesson, Error *error) {
    g_autoptr(GArray) modes = rung_files_of(lesson->name, error);
    if (!modes)
        return false;
    if (modes->len == 0)
        return fail(error, "kernels/%s/ has no file that starts with `// petalscope rung`", lesson->name);
    if (lesson->knob_count > MAX_KNOBS)
        return fail(error, "%s has over %d knobs", lesson->name, MAX_KNOBS);
    for (unsigned i = 0; i < modes->len; i++) {
        Mode mode = g_array_index(modes, Mode, i);
        if (!*mode_says(&mode, "gpus"))
            json_object_set_new(mode.head, "gpus",
                                json_string(g_str_has_suffix(mode.source.path, ".cu") ? "1" : "0"));
        Error cause;
        if (!add_mode(lesson, mode, &cause))
            return fail(error, "%s: %s", mode.source.path, cause.text);
    }
    return names_are_rungs(lesson, error) && knobs_can_be_set(lesson, lesson->opening_knobs, error) &&
           knobs_can_be_set(lesson, lesson->runner_knobs, error);
}

void lesson_register(Lesson *lesson) {
    Error error;
    counters_register(lesson->counters);
    if (!build_ladder(lesson, &error)) {
        complain("%s", error.text);
        exit(STATUS_FAILED);
    }
    lessons = lessons ? lessons : g_ptr_array_new();
    int index = 0;
    while (index < lesson_count() && lesson_at(index)->place <= lesson->place)
        index++;
    g_ptr_array_insert(lessons, index, lesson);
}
