// From a tour's text to its steps.
#include <string.h>

#include "app/homework/view/try_view.h"
#include "app/present/tour/text_file.h"
#include "app/present/tour/tour.h"
#include "app/screen/card.h"
#include "base/typed_text.h"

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
    const Panel *panel = screen_panel(lesson, name);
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

// MODE:KNOB=VALUE:KNOB=VALUE. Knobs that it does not name are NaN until the step's own are known.
static bool read_baseline(TourStep *step, const char *text, Error *error) {
    const Lesson *lesson = lesson_at(step->lesson);
    g_auto(GStrv) parts = g_strsplit(text, ":", -1);
    if (!parts[0] || (step->baseline = lesson_mode_index(lesson, parts[0])) < 0)
        return no_mode(lesson, text, error);
    for (int k = 0; k < lesson->knob_count; k++)
        step->baseline_settings.value[k] = NAN;
    for (char **part = parts + 1; *part; part++)
        if (!lesson_apply(lesson, *part, &step->baseline_settings, error))
            return false;
    return true;
}

// The shares of the timeline that are hidden on its left, and in all.
static bool read_zoom(TourStep *step, const char *text, Error *error) {
    g_auto(GStrv) shares = g_strsplit(text, ":", -1);
    return (g_strv_length(shares) == 2 && parse_amount(shares[0], &step->timeline_from) &&
            parse_amount(shares[1], &step->timeline_cut) && step->timeline_from >= 0 &&
            step->timeline_from <= step->timeline_cut &&
            (step->kind == STEP_LESSON ? step->timeline_cut <= 0.999 : step->timeline_cut < 1)) ||
           fail(error,
                "zoom must be LEFT:ALL, the shares of the timeline that are hidden, such as zoom=0.2:0.75");
}

static bool read_word(const Reading *reading, TourStep *step, const char *word, Error *error) {
    const Lesson *lesson = lesson_at(step->lesson);
    if (g_str_has_prefix(word, "baseline="))
        return read_baseline(step, strchr(word, '=') + 1, error);
    if (g_str_has_prefix(word, "zoom="))
        return read_zoom(step, strchr(word, '=') + 1, error);
    if (g_str_has_prefix(word, "guess=")) {
        step->guess = true;
        return (step->first_hidden = lesson_mode_index(lesson, strchr(word, '=') + 1)) >= 0 ||
               no_mode(lesson, word, error);
    }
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

// In small letters, with no space round a = or a colon. Free it.
static char *plain_words(const char *typed) {
    g_autofree char *plain = typed_text_plain(typed), *lower = g_ascii_strdown(plain, -1);
    g_autoptr(GRegex) around_signs = g_regex_new("\\s*([=:])\\s*", 0, 0, NULL);
    return g_strstrip(g_regex_replace(around_signs, lower, -1, 0, "\\1", 0, NULL));
}

static bool read_words(const Reading *reading, TourStep *step, const char *typed, Error *error) {
    g_autofree char *tight = plain_words(typed);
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
            // What follows a colon may be a mistyped note, which the class must not see.
            (*word)[strcspn(*word, ":")] = '\0';
            return fail(error,
                        "'%.40s' is no lesson, nor title, text, picture, note, try or replay; allowed: %s",
                        *word, lessons);
        } else {
            step->settings = lesson_defaults(lesson_at(step->lesson));
        }
    }
    return true;
}

// Without the spaces round it, a word processor's among them. NULL where nothing is left. Free it.
static char *trimmed(const char *text) {
    g_autoptr(GRegex) ends =
        g_regex_new("^[\\s\\p{Z}\\x{feff}]++|(?<![\\s\\p{Z}])[\\s\\p{Z}]++$", 0, 0, NULL);
    g_autofree char *inner = g_strdelimit(g_regex_replace_literal(ends, text, -1, 0, "", 0, NULL), "\t", ' ');
    return *inner ? g_steal_pointer(&inner) : NULL;
}

static bool read_lesson_step(const Reading *reading, const char *line, Error *error) {
    size_t words_end = strcspn(line, "|#");
    g_autofree char *words = g_strndup(line, words_end);
    TourStep step = {.line = reading->line, .lesson = -1, .mode = -1, .first_hidden = -1, .baseline = -1};
    if (!read_words(reading, &step, words, error))
        return false;
    g_autofree char *title = trimmed(line[words_end] == '|' ? line + words_end + 1 : "");
    if (step.lesson < 0)
        return !title || fail(error, "a title needs a lesson before it");
    step.mode = step.mode >= 0 ? step.mode : lesson_first_mode(lesson_at(step.lesson), true);
    step.first_hidden = step.first_hidden >= 0 ? step.first_hidden : step.mode;
    for (int k = 0; k < MAX_KNOBS; k++)
        if (isnan(step.baseline_settings.value[k]))
            step.baseline_settings.value[k] = step.settings.value[k];
    step.title = g_steal_pointer(&title);
    g_array_append_val(reading->steps, step);
    return true;
}

// The message never quotes a note, since it may show on the projector.
static bool read_note(const Reading *reading, const char *before_bar, const char *after_bar, Error *error) {
    g_autofree char *text = trimmed(after_bar);
    if (before_bar)
        return fail(error, "a note is written `note | What to say`");
    if (reading->steps->len == 0)
        return fail(error, "a note needs a step above it");
    TourStep *step = tour_step_at(reading->steps, (int)reading->steps->len - 1);
    if (text) {
        g_autofree char *earlier = step->note;
        step->note = earlier ? g_strconcat(earlier, "\n", text, NULL) : g_steal_pointer(&text);
    }
    return true;
}

static bool read_card(TourStep *step, const char *before_bar, const char *after_bar, Error *error) {
    // At each bar, but for those in a field that is wholly between backticks, which is code.
    g_auto(GStrv) fields =
        g_regex_split_simple("(?<![^|])\\s*+`[^`]*+`\\s*+(?![^|])(*SKIP)(*FAIL)|\\|", after_bar, 0, 0);
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (char **field = fields; *field; field++) {
        g_autofree char *text = trimmed(*field);
        if (text && step->title)
            g_strv_builder_add(lines, text);
        else if (text)
            step->title = g_steal_pointer(&text);
    }
    step->lines = g_strv_builder_end(lines);
    if (before_bar || !step->title)
        return fail(error, "it is written `%s | A heading | A line | Another`", step_keywords[step->kind]);
    return g_strv_length(step->lines) <= MOST_CARD_LINES ||
           fail(error, "a slide has room for %d lines under its heading. Make two of it", MOST_CARD_LINES);
}

static bool read_try_panel(TourStep *step, const char *typed, Error *error) {
    for (const char *const *name = try_panel_names; *name; name++)
        step->panel = g_str_equal(*name, typed) ? *name : step->panel;
    g_autofree char *names = g_strjoinv(", ", (char **)try_panel_names);
    return step->panel || fail(error, "'%.40s' is no panel of try; allowed: %s", typed, names);
}

static bool read_file_word(TourStep *step, const char *word, Error *error) {
    if (g_str_has_prefix(word, "step="))
        return read_ordinal("step", word, 1, &step->picture_step, error);
    if (step->kind == STEP_TRY && g_str_has_prefix(word, "panel="))
        return read_try_panel(step, strchr(word, '=') + 1, error);
    if (step->kind == STEP_REPLAY && g_str_has_prefix(word, "zoom="))
        return read_zoom(step, strchr(word, '=') + 1, error);
    return fail(error, "%s takes step= and %s, not '%.40s'", step_keywords[step->kind],
                step->kind == STEP_TRY ? "panel=" : "zoom=", word);
}

// A last field such as `| panel=code step=2`. It is cut off the title, or stands in its place.
static bool read_last_field(TourStep *step, char *title, Error *error) {
    char *bar = strrchr(title, '|');
    g_autofree char *field = plain_words(bar ? bar + 1 : title);
    if (step->kind == STEP_PICTURE || !g_regex_match_simple("^(panel|step|zoom)=", field, 0, 0))
        return true;
    *(bar ? bar : title) = '\0';
    g_auto(GStrv) words = g_regex_split_simple("\\s+", field, 0, 0);
    for (char **word = words; *word; word++)
        if (!read_file_word(step, *word, error))
            return false;
    return true;
}

static bool read_file_step(TourStep *step, const char *path, const char *after_bar, Error *error) {
    g_autofree char *title = g_strdup(after_bar);
    if (!path)
        return fail(error, "it is written `%s FILE | A title`", step_keywords[step->kind]);
    if (!read_last_field(step, title, error))
        return false;
    step->typed_path = g_strdup(path);
    step->title = trimmed(title);
    return true;
}

static bool read_step(const Reading *reading, const char *line, Error *error) {
    g_auto(GStrv) parts = g_regex_split_simple("^[\\s\\p{Z}\\p{Cf}]*+([a-z]++)(?![^\\s\\p{Z}|:])([^|]*+)\\|?",
                                               line, G_REGEX_CASELESS, 0);
    if (g_strv_length(parts) < 4)
        return read_lesson_step(reading, line, error);
    g_autofree char *before_bar = trimmed(parts[2]);
    if (g_ascii_strcasecmp(parts[1], "note") == 0)
        return read_note(reading, before_bar, parts[3], error);
    for (StepKind kind = STEP_TITLE; kind < STEP_KINDS; kind++)
        if (g_ascii_strcasecmp(parts[1], step_keywords[kind]) == 0) {
            g_array_append_vals(reading->steps, &(TourStep){kind, reading->line, .baseline = -1}, 1);
            TourStep *step = tour_step_at(reading->steps, (int)reading->steps->len - 1);
            return (kind == STEP_TITLE || kind == STEP_TEXT ? read_card : read_file_step)(step, before_bar,
                                                                                          parts[3], error);
        }
    return read_lesson_step(reading, line, error);
}

// Where a file with no last newline was joined to another, the other's byte-order mark is all that parts
// them.
static GRegex *joint_between_files(void) {
    g_autofree char *names = lesson_names();
    g_autoptr(GString) lessons = g_string_new(names);
    g_string_replace(lessons, ", ", "|", 0);
    g_autofree char *pattern = g_strdup_printf(
        "\\x{feff}(?=\\s*(?:#|$|(?:%s|title|text|picture|note|try|replay)\\b))", lessons->str);
    return g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
}

GArray *tour_parse(const char *bytes, size_t length, GPtrArray *warnings, Error *error) {
    g_autoptr(GArray) steps = tour_new();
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
