// A step as the line that reads back as it.
#include "app/present/tour/text_file.h"
#include "app/present/tour/tour.h"

const char *const step_keywords[STEP_KINDS] = {[STEP_TITLE] = "title",
                                               [STEP_TEXT] = "text",
                                               [STEP_PICTURE] = "picture",
                                               [STEP_TRY] = "try",
                                               [STEP_REPLAY] = "replay"};

// Those that are not as in `unwritten`, each after the separator.
static void write_knobs(GString *text, const Lesson *lesson, const Settings *settings,
                        const Settings *unwritten, char separator) {
    for (int k = 0; k < lesson->knob_count; k++)
        if (settings->value[k] != unwritten->value[k])
            g_string_append_printf(text, "%c%s=%s", separator, lesson->knobs[k].name,
                                   knob_typed(&lesson->knobs[k], settings->value[k]).text);
}

static void write_step_and_zoom(GString *text, const TourStep *step) {
    if (step->picture_step > 0)
        g_string_append_printf(text, " step=%d", step->picture_step);
    if (step->timeline_cut > 0)
        g_string_append_printf(text, " zoom=%s:%s", format_exact(step->timeline_from).text,
                               format_exact(step->timeline_cut).text);
}

static void write_last_field(GString *text, const TourStep *step) {
    if (!step->panel && step->picture_step == 0 && step->timeline_cut == 0)
        return;
    g_string_append(text, " |");
    if (step->panel)
        g_string_append_printf(text, " panel=%s", step->panel);
    write_step_and_zoom(text, step);
}

static void write_lesson_words(GString *text, const TourStep *step) {
    const Lesson *lesson = lesson_at(step->lesson);
    Settings defaults = lesson_defaults(lesson);
    g_string_append_printf(text, "%s %s", lesson->name, lesson->modes[step->mode].name);
    write_knobs(text, lesson, &step->settings, &defaults, ' ');
    if (step->baseline >= 0) {
        g_string_append_printf(text, " baseline=%s", lesson->modes[step->baseline].name);
        write_knobs(text, lesson, &step->baseline_settings, &step->settings, ':');
    }
    if (step->code != CODE_PANE_OFF)
        g_string_append(text, step->code == CODE_PANE_CHANGES ? " code" : " whole-code");
    if (step->code_page != 0)
        g_string_append_printf(text, " page=%d", step->code_page + 1);
    if (step->timing)
        g_string_append(text, " timing");
    if (step->panel)
        g_string_append_printf(text, lesson_keyed_panel(step->panel) ? " %s" : " panel=%s", step->panel);
    write_step_and_zoom(text, step);
    if (step->counters)
        g_string_append(text, " counters");
    if (step->words)
        g_string_append(text, " words");
    if (step->guess && step->first_hidden == step->mode)
        g_string_append(text, " guess");
    else if (step->guess && step->first_hidden < lesson->mode_count)
        g_string_append_printf(text, " guess=%s", lesson->modes[step->first_hidden].name);
}

void tour_write_step(GString *text, const TourStep *step) {
    if (step->kind == STEP_LESSON)
        write_lesson_words(text, step);
    else
        g_string_append_printf(text, "%s%s%s", step_keywords[step->kind], step->typed_path ? " " : "",
                               step->typed_path ? step->typed_path : "");
    if (step->title)
        g_string_append_printf(text, " | %s", step->title);
    for (char **line = step->lines; line && *line; line++)
        g_string_append_printf(text, " | %s", *line);
    if (step->kind == STEP_TRY || step->kind == STEP_REPLAY)
        write_last_field(text, step);
}

bool tour_append(const char *path, const TourStep *step, Error *error) {
    g_autoptr(GString) line = g_string_new(NULL);
    tour_write_step(line, step);
    return tour_file_append(path, line->str, error);
}

char *tour_step_name(const TourStep *step) {
    if (step->kind != STEP_LESSON)
        return g_strconcat("tour-", step_keywords[step->kind], NULL);
    return g_strconcat(lesson_at(step->lesson)->name, "-", lesson_at(step->lesson)->modes[step->mode].name,
                       NULL);
}
