#include "app/control/tour.h"

#include <string.h>
#include <sys/stat.h>

#include "kernels/host/file.h"
#include "ui/embed.h"

EMBED_FILE(moving_data_tour, "assets/tours/moving-data.txt");
EMBED_FILE(kernels_tour, "assets/tours/kernels.txt");
EMBED_FILE(flowers_tour, "assets/tours/flowers.txt");

enum { MAX_TOUR_BYTES = 1 << 20 };

// As UTF-8 with plain newlines. Editors also save UTF-16 with a mark, and Windows-1252.
static char *decoded(const char *bytes, size_t length, Fault *fault) {
    bool wide = length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0);
    bool plain = !wide && g_utf8_validate(bytes, (gssize)length, NULL);
    size_t converted = length;
    g_autofree char *text =
        plain ? g_strndup(bytes, length)
              : g_convert(bytes, (gssize)length, "UTF-8", wide ? "UTF-16" : "CP1252", NULL, &converted, NULL);
    if (!text || strlen(text) != converted) {
        fail(fault, "line 1: it is not a text file");
        return NULL;
    }
    GString *lines = g_string_new(text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0));
    g_string_replace(lines, "\r\n", "\n", 0);
    return g_strdelimit(g_string_free(lines, false), "\r", '\n');
}

static bool no_mode(const Lesson *lesson, const char *word, Fault *fault) {
    g_autoptr(GString) modes = g_string_new(NULL);
    for (int mode = 0; mode < lesson->mode_count; mode++)
        g_string_append_printf(modes, " %s", lesson->modes[mode].name);
    return fail(fault,
                "'%.40s' is no mode, KNOB=VALUE or pane (code, whole-code, timing, service, guess); the "
                "modes of %s are%s",
                word, lesson->name, modes->str);
}

static bool read_word(TourStep *step, const char *word, Fault *fault) {
    const Lesson *lesson = lesson_at(step->lesson);
    if (g_str_has_prefix(word, "baseline="))
        return (step->baseline = lesson_mode_index(lesson, strchr(word, '=') + 1)) >= 0 ||
               no_mode(lesson, word, fault);
    if (strchr(word, '='))
        return lesson_apply(lesson, word, &step->settings, fault);
    bool *flag = strcmp(word, "timing") == 0    ? &step->timing
                 : strcmp(word, "service") == 0 ? &step->other_view
                 : strcmp(word, "guess") == 0   ? &step->guess
                                                : NULL;
    if (flag)
        *flag = true;
    else if (strcmp(word, "code") == 0 || strcmp(word, "whole-code") == 0)
        step->code = *word == 'c' ? CODE_PANE_CHANGES : CODE_PANE_WHOLE;
    else if ((step->mode = lesson_mode_index(lesson, word)) < 0)
        return no_mode(lesson, word, fault);
    return true;
}

static bool read_line(GArray *steps, const char *line, Fault *fault) {
    size_t words_end = strcspn(line, "|#");
    g_autofree char *lower = g_ascii_strdown(line, (gssize)words_end);
    g_autoptr(GRegex) around_equals = g_regex_new("\\s*=\\s*", 0, 0, NULL);
    g_autofree char *tight = g_regex_replace_literal(around_equals, lower, -1, 0, "=", 0, NULL);
    g_auto(GStrv) words = g_regex_split_simple("[\\s\\x{a0}]+", tight, 0, 0);
    TourStep step = {.lesson = -1, .baseline = -1};
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        if (step.lesson >= 0) {
            if (!read_word(&step, *word, fault))
                return false;
        } else if ((step.lesson = lesson_index(*word)) < 0) {
            g_autofree char *lessons = lesson_names();
            return fail(fault, "'%.40s' is no lesson; allowed: %s", *word, lessons);
        } else {
            step.mode = lesson_at(step.lesson)->first_mode;
            step.settings = lesson_defaults(lesson_at(step.lesson));
        }
    }
    g_autofree char *title = g_strstrip(g_strdup(line[words_end] == '|' ? line + words_end + 1 : ""));
    if (g_strlcpy(step.title, g_strdelimit(title, "\t", ' '), sizeof step.title) >= sizeof step.title)
        return fail(fault, "the title is over %d bytes", TITLE_SIZE - 1);
    if (step.lesson >= 0)
        g_array_append_val(steps, step);
    return step.lesson >= 0 || !*title || fail(fault, "a title needs a lesson before it");
}

GArray *tour_parse(const char *bytes, size_t length, Fault *fault) {
    g_autofree char *text = decoded(bytes, length, fault);
    if (!text)
        return NULL;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(TourStep));
    Fault cause;
    for (int i = 0; lines[i]; i++)
        if (!read_line(steps, lines[i], &cause)) {
            fail(fault, "line %d: %s", i + 1, cause.text);
            return NULL;
        }
    if (steps->len == 0)
        fail(fault, "it has no steps");
    return steps->len > 0 ? g_steal_pointer(&steps) : NULL;
}

static bool read_file(const char *path, char **bytes, size_t *length, Fault *fault) {
    struct stat status;
    g_autoptr(GError) error = NULL;
    if (stat(path, &status) == 0 && (!S_ISREG(status.st_mode) || status.st_size > MAX_TOUR_BYTES))
        return fail(fault, "%s is no tour: it is not an ordinary file of at most 1 MiB", path);
    return g_file_get_contents(path, bytes, length, &error) ||
           fail(fault, "the tour %s: %s; the shipped ones are moving-data, kernels and flowers", path,
                strrchr(error->message, ':') + 2);
}

GArray *tour_open(const char *name, Fault *fault) {
    const char *const shipped[][2] = {
        {"moving-data", moving_data_tour}, {"kernels", kernels_tour}, {"flowers", flowers_tour}};
    for (size_t i = 0; i < G_N_ELEMENTS(shipped); i++)
        if (strcmp(name, shipped[i][0]) == 0 && !g_file_test(name, G_FILE_TEST_IS_REGULAR))
            return tour_parse(shipped[i][1], strlen(shipped[i][1]), fault);
    g_autofree char *bytes = NULL;
    size_t length = 0;
    Fault cause;
    if (!read_file(name, &bytes, &length, fault))
        return NULL;
    GArray *steps = tour_parse(bytes, length, &cause);
    if (!steps)
        fail(fault, "%s: %s", name, cause.text);
    return steps;
}

GArray *tour_of_every_mode(void) {
    GArray *steps = g_array_new(false, false, sizeof(TourStep));
    for (int l = 0; l < lesson_count(); l++)
        for (int mode = 0; mode < lesson_at(l)->mode_count; mode++) {
            TourStep step = {l, mode, lesson_defaults(lesson_at(l)), .baseline = -1};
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
    g_string_append_printf(text, "%s%s%s%s%s%s\n",
                           step->code == CODE_PANE_CHANGES ? " code"
                           : step->code                    ? " whole-code"
                                                           : "",
                           step->timing ? " timing" : "", step->other_view ? " service" : "",
                           step->guess ? " guess" : "", *step->title ? " | " : "", step->title);
}

bool tour_append(const char *path, const TourStep *step, Fault *fault) {
    g_autofree char *bytes = NULL;
    size_t length = 0;
    Fault cause;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !read_file(path, &bytes, &length, fault))
        return false;
    g_autofree char *earlier = decoded(bytes ? bytes : "", length, &cause);
    if (!earlier)
        return fail(fault, "%s: %s", path, cause.text);
    GString *text = g_string_new(earlier);
    g_string_append(text, text->len == 0 || g_str_has_suffix(earlier, "\n") ? "" : "\n");
    tour_write_step(text, step);
    g_autoptr(GBytes) whole = g_string_free_to_bytes(text);
    return file_write(path, whole, fault);
}
