#include "app/present/tour.h"

#include <string.h>

#include "app/present/tour_file.h"
#include "base/embed.h"
#include "base/log.h"
#include "base/typed_text.h"

EMBED_FILE(moving_data_tour, "assets/tours/moving-data.txt");
EMBED_FILE(kernels_tour, "assets/tours/kernels.txt");
EMBED_FILE(flowers_tour, "assets/tours/flowers.txt");

typedef struct {
    GArray *steps;
    GPtrArray *warnings; // may be NULL
    int line;
} Reading;

static void warn(const Reading *reading, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void warn(const Reading *reading, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (reading->warnings)
        g_ptr_array_add(reading->warnings, g_strdup_printf("line %d: %s", reading->line, text));
}

static void clear_step(void *step) {
    g_free(((TourStep *)step)->title);
}

static GArray *new_steps(void) {
    GArray *steps = g_array_new(false, false, sizeof(TourStep));
    g_array_set_clear_func(steps, clear_step);
    return steps;
}

static bool no_mode(const Lesson *lesson, const char *word, Error *error) {
    g_autoptr(GString) modes = g_string_new(NULL), panels = g_string_new(NULL);
    for (int i = 0; lesson_key_at(i, NULL); i++)
        if (lesson_key_at(i, NULL)->panel)
            g_string_append_printf(panels, "%s, ", lesson_key_at(i, NULL)->panel);
    for (int mode = 0; mode < lesson->mode_count; mode++)
        g_string_append_printf(modes, " %s", lesson->modes[mode].name);
    return fail(error,
                "'%.40s' is no mode, KNOB=VALUE or pane (code, whole-code, counters, words, timing, "
                "%sguess); the modes of %s are%s",
                word, panels->str, lesson->name, modes->str);
}

static bool read_mode(const Reading *reading, TourStep *step, const char *word, Error *error) {
    const Lesson *lesson = lesson_at(step->lesson);
    int mode = lesson_mode_index(lesson, word);
    if (mode < 0)
        return no_mode(lesson, word, error);
    if (step->mode >= 0 && step->mode != mode)
        warn(reading, "it names two modes, %s and %s. The last one counts; baseline=%s compares them",
             lesson->modes[step->mode].name, word, lesson->modes[step->mode].name);
    step->mode = mode;
    return true;
}

static bool read_panel(TourStep *step, const char *name, Error *error) {
    const Lesson *lesson = lesson_at(step->lesson);
    const Panel *panel = lesson_panel(lesson, name);
    g_autofree char *names = lesson_panel_names(lesson);
    if (!panel)
        return fail(error, "'%.40s' is no panel of %s; allowed: %s", name, lesson->name, names);
    step->panel = panel->name;
    return true;
}

// A word such as page=2. `first` is what 1 stands for.
static bool read_ordinal(const char *name, const char *word, int first, int *number, Error *error) {
    double value;
    if (!knob_parse(&(Knob){name, .min = 1, .max = 1e6}, strchr(word, '=') + 1, &value, error))
        return false;
    *number = (int)value - 1 + first;
    return true;
}

static bool read_word(const Reading *reading, TourStep *step, const char *word, Error *error) {
    const Lesson *lesson = lesson_at(step->lesson);
    if (g_str_has_prefix(word, "baseline="))
        return (step->baseline = lesson_mode_index(lesson, strchr(word, '=') + 1)) >= 0 ||
               no_mode(lesson, word, error);
    if (g_str_has_prefix(word, "page="))
        return read_ordinal("page", word, 0, &step->code_page, error);
    if (g_str_has_prefix(word, "step="))
        return read_ordinal("step", word, 1, &step->picture_step, error);
    if (g_str_has_prefix(word, "panel="))
        return read_panel(step, strchr(word, '=') + 1, error);
    if (strchr(word, '='))
        return lesson_apply(lesson, word, &step->settings, error);
    if (strcmp(word, "timing") == 0)
        step->timing = true;
    else if (strcmp(word, "guess") == 0)
        step->guess = true;
    else if (strcmp(word, "counters") == 0)
        step->counters = true;
    else if (strcmp(word, "words") == 0)
        step->words = true;
    else if (lesson_keyed_panel(word))
        step->panel = lesson_keyed_panel(word);
    else if (strcmp(word, "code") == 0 || strcmp(word, "whole-code") == 0)
        step->code = *word == 'c' ? CODE_PANE_CHANGES : CODE_PANE_WHOLE;
    else
        return read_mode(reading, step, word, error);
    return true;
}

static bool read_words(const Reading *reading, TourStep *step, const char *typed, Error *error) {
    g_autofree char *plain = typed_text_plain(typed), *lower = g_ascii_strdown(plain, -1);
    g_autoptr(GRegex) around_equals = g_regex_new("\\s*=\\s*", 0, 0, NULL);
    g_autofree char *tight = g_regex_replace_literal(around_equals, lower, -1, 0, "=", 0, NULL);
    // A space before three digits marks thousands, as in 16 777 216.
    g_auto(GStrv) words = g_regex_split_simple("(?!(?<=\\d) \\d{3}\\b)\\s+", tight, 0, 0);
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        if (step->lesson >= 0) {
            if (!read_word(reading, step, *word, error))
                return false;
        } else if ((step->lesson = lesson_index(*word)) < 0) {
            g_autofree char *lessons = lesson_names();
            return fail(error, "'%.40s' is no lesson; allowed: %s", *word, lessons);
        } else {
            step->settings = lesson_defaults(lesson_at(step->lesson));
        }
    }
    return true;
}

static bool read_step(const Reading *reading, const char *line, Error *error) {
    size_t words_end = strcspn(line, "|#");
    g_autofree char *words = g_strndup(line, words_end);
    TourStep step = {.lesson = -1, .mode = -1, .baseline = -1};
    if (!read_words(reading, &step, words, error))
        return false;
    g_autofree char *title = g_strstrip(g_strdup(line[words_end] == '|' ? line + words_end + 1 : ""));
    if (step.lesson < 0)
        return !*title || fail(error, "a title needs a lesson before it");
    step.mode = step.mode >= 0 ? step.mode : lesson_first_mode(lesson_at(step.lesson), true);
    step.title = *title ? g_strdelimit(g_steal_pointer(&title), "\t", ' ') : NULL;
    g_array_append_val(reading->steps, step);
    return true;
}

// Where a file with no last newline was joined to another, the other's byte-order mark is all that parts
// them.
static GRegex *joint_between_files(void) {
    g_autofree char *names = lesson_names();
    g_autoptr(GString) lessons = g_string_new(names);
    g_string_replace(lessons, ", ", "|", 0);
    g_autofree char *pattern = g_strdup_printf("\\x{feff}(?=\\s*(?:#|$|(?:%s)\\b))", lessons->str);
    return g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
}

GArray *tour_parse(const char *bytes, size_t length, GPtrArray *warnings, Error *error) {
    g_autoptr(GArray) steps = new_steps();
    Reading reading = {steps, warnings};
    g_autofree char *text = tour_file_decode(bytes, length, &reading.line, error);
    if (!text)
        return NULL;
    if (reading.line > 0)
        warn(&reading, "it is not UTF-8, so the tour is read as Windows-1252");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GRegex) joint = joint_between_files();
    Error cause;
    for (reading.line = 1; lines[reading.line - 1]; reading.line++) {
        g_auto(GStrv) parts = g_regex_split(joint, lines[reading.line - 1], 0);
        for (char **part = parts; *part; part++)
            if (!read_step(&reading, *part, &cause)) {
                fail(error, "line %d: %s", reading.line, cause.text);
                return NULL;
            }
    }
    if (steps->len == 0)
        fail(error, "it has no steps");
    return steps->len > 0 ? g_steal_pointer(&steps) : NULL;
}

GArray *tour_open(const char *name, Error *error) {
    const char *const shipped[][2] = {
        {"moving-data", moving_data_tour}, {"kernels", kernels_tour}, {"flowers", flowers_tour}};
    for (size_t i = 0; i < G_N_ELEMENTS(shipped); i++)
        if (strcmp(name, shipped[i][0]) == 0 && !g_file_test(name, G_FILE_TEST_IS_REGULAR))
            return tour_parse(shipped[i][1], strlen(shipped[i][1]), NULL, error);
    g_autoptr(GBytes) file = tour_file_read(name, error);
    if (!file)
        return NULL;
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    Error cause;
    GArray *steps = tour_parse(g_bytes_get_data(file, NULL), g_bytes_get_size(file), warnings, &cause);
    for (unsigned i = 0; i < warnings->len; i++)
        complain("warning: %s: %s", name, (char *)warnings->pdata[i]);
    if (!steps)
        fail(error, "%s: %s", name, cause.text);
    return steps;
}

GArray *tour_of_every_mode(void) {
    GArray *steps = new_steps();
    for (int l = 0; l < lesson_count(); l++)
        for (int mode = 0; mode < lesson_at(l)->mode_count; mode++) {
            TourStep step = {l, mode, lesson_opening_settings(lesson_at(l)), .baseline = -1};
            g_array_append_val(steps, step);
        }
    return steps;
}

void tour_write_step(GString *text, const TourStep *step) {
    const Lesson *lesson = lesson_at(step->lesson);
    g_string_append_printf(text, "%s %s", lesson->name, lesson->modes[step->mode].name);
    for (int k = 0; k < lesson->knob_count; k++) {
        const Knob *knob = &lesson->knobs[k];
        double value = step->settings.value[k];
        if (value != knob->initial && knob->choices)
            g_string_append_printf(text, " %s=%s", knob->name, knob->choices[(int)value]);
        else if (value != knob->initial)
            g_string_append_printf(text, " %s=%s", knob->name, format_exact(value).text);
    }
    if (step->baseline >= 0)
        g_string_append_printf(text, " baseline=%s", lesson->modes[step->baseline].name);
    if (step->code != CODE_PANE_OFF)
        g_string_append(text, step->code == CODE_PANE_CHANGES ? " code" : " whole-code");
    if (step->code_page != 0)
        g_string_append_printf(text, " page=%d", step->code_page + 1);
    if (step->timing)
        g_string_append(text, " timing");
    if (step->panel)
        g_string_append_printf(text, lesson_keyed_panel(step->panel) ? " %s" : " panel=%s", step->panel);
    if (step->picture_step > 0)
        g_string_append_printf(text, " step=%d", step->picture_step);
    if (step->counters)
        g_string_append(text, " counters");
    if (step->words)
        g_string_append(text, " words");
    if (step->guess)
        g_string_append(text, " guess");
    if (step->title)
        g_string_append_printf(text, " | %s", step->title);
}

bool tour_append(const char *path, const TourStep *step, Error *error) {
    g_autoptr(GString) line = g_string_new(NULL);
    tour_write_step(line, step);
    return tour_file_append(path, line->str, error);
}
