// `petalscope list`
#include "app/cli/verbs.h"

static json_t *mode_json(const Lesson *lesson, int index, const Machine *machine) {
    const Mode *mode = &lesson->modes[index];
    const char *why_unavailable = mode_why_unavailable(lesson, index, machine);
    return json_pack("{ss sb ss* ss}", "name", mode->name, "available", !why_unavailable, "reason",
                     why_unavailable, "summary", mode->summary);
}

static json_t *knob_description(const Knob *knob) {
    g_autofree char *allowed = knob_allowed_text(knob);
    return json_pack("{ss so ss ss}", "name", knob->name, "default", knob_json(knob, knob->initial),
                     "allowed", allowed, "summary", knob->help);
}

// A table has no nesting, so each mode and each knob gets a row.
static void add_flat(Rows *rows, const Lesson *lesson, const char *kind, json_t *items) {
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *row = json_pack("{ss ss}", "lesson", lesson->name, "kind", kind);
        json_object_update(row, json_array_get(items, i));
        rows_add(rows, row);
    }
    json_decref(items);
}

static void print_for_people(const Lesson *lesson, const Machine *machine) {
    ShortText key = lesson_key(lesson);
    printf("%s (%s%s)\n  modes\n", lesson->name, *key.text ? "key " : "in the menu", key.text);
    for (int mode = 0; mode < lesson->mode_count; mode++) {
        printf("    %-17s %s\n", lesson->modes[mode].name, lesson->modes[mode].summary);
        if (mode_why_unavailable(lesson, mode, machine))
            printf("    %-17s not here: %s\n", "", mode_why_unavailable(lesson, mode, machine));
    }
    g_autofree char *panels = lesson_panel_names(lesson);
    if (*panels)
        printf("  panels\n    %s\n", panels);
    if (lesson->knob_count > 0)
        puts("  knobs");
    for (const Knob *knob = lesson->knobs; knob < lesson->knobs + lesson->knob_count; knob++) {
        g_autofree char *allowed = knob_allowed_text(knob);
        printf("    %-17s %s\n    %-17s %s; %s by default\n", knob->name, knob->help, "", allowed,
               knob_shown(knob, knob->initial).text);
    }
}

static json_t *panels_json(const Lesson *lesson) {
    json_t *names = json_array();
    for (const Panel *panel = lesson->panels; panel && panel->name; panel++)
        json_array_append_new(names, json_string(panel->name));
    return names;
}

static json_t *figures_json(const Lesson *lesson) {
    json_t *figures = json_array();
    for (const Figure *const *figure = lesson->bench_figures; figure && *figure; figure++)
        json_array_append_new(figures, json_pack("{ss ss ss}", "name", (*figure)->name, "unit",
                                                 (*figure)->unit, "meaning", (*figure)->meaning));
    return figures;
}

static void add_lesson(Rows *rows, RowFormat format, const Lesson *lesson, const Machine *machine) {
    json_t *modes = json_array(), *knobs = json_array();
    for (int i = 0; i < lesson->mode_count; i++)
        json_array_append_new(modes, mode_json(lesson, i, machine));
    for (int i = 0; i < lesson->knob_count; i++)
        json_array_append_new(knobs, knob_description(&lesson->knobs[i]));
    if (format == ROWS_JSON) {
        rows_add(rows, json_pack("{ss so so so so}", "lesson", lesson->name, "modes", modes, "knobs", knobs,
                                 "panels", panels_json(lesson), "figures", figures_json(lesson)));
    } else {
        add_flat(rows, lesson, "mode", modes);
        add_flat(rows, lesson, "knob", knobs);
    }
}

int run_list(const Options *options, const Setup *setup) {
    static const char *const columns[] = {"lesson",  "kind",    "name",    "available", "reason",
                                          "default", "allowed", "summary", NULL};
    Rows *rows = rows_open(options->format, columns);
    for (int i = 0; i < lesson_count(); i++) {
        if (options->covers[i] && options->format == ROWS_TABLE)
            print_for_people(lesson_at(i), &setup->machine);
        else if (options->covers[i])
            add_lesson(rows, options->format, lesson_at(i), &setup->machine);
    }
    rows_close(rows);
    return STATUS_OK;
}
