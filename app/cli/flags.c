#include "app/cli/flags.h"

#include <string.h>

#include "app/homework/view/try_view.h"
#include "app/present/commands.h"
#include "base/typed_text.h"

enum { MIN_WIDTH = 320, MIN_HEIGHT = 240, MAX_WIDTH = 7680, MAX_HEIGHT = 4320 };

static void list_once(GString *list, const char *name) {
    g_auto(GStrv) listed = g_strsplit(list->str, ", ", -1);
    if (!g_strv_contains((const char *const *)listed, name))
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", name);
}

// Unless a file is replayed, the mode is looked up at once, so that a later --set goes only to the lessons
// that have it.
static bool take_mode(Options *options, const char *text, Error *error) {
    options->mode = text;
    return (options->replay && strcmp(options->replay, "builtin") != 0) || options_find_mode(options, error);
}

bool options_find_mode(Options *options, Error *error) {
    if (!options->mode)
        return true;
    g_autofree char *text = g_strstrip(typed_text_plain(options->mode));
    g_autoptr(GString) allowed = g_string_new(NULL);
    bool found = false;
    for (int i = 0; i < lesson_count(); i++) {
        if (!options->covers[i])
            continue;
        const Lesson *lesson = lesson_at(i);
        for (int mode = 0; mode < lesson->mode_count; mode++)
            list_once(allowed, lesson->modes[mode].name);
        options->state.choices[i].mode = lesson_mode_index(lesson, text);
        options->covers[i] = options->state.choices[i].mode != NO_MODE;
        found = found || options->covers[i];
    }
    return found || fail(error, "--mode '%.40s' is no mode; allowed: %s", text, allowed->str);
}

static bool take_setting(Options *options, const char *typed, Error *error) {
    options->has_settings = true;
    g_autofree char *text = g_strstrip(typed_text_plain(typed));
    g_auto(GStrv) halves = g_strsplit(text, "=", 2);
    g_autoptr(GString) allowed = g_string_new(NULL);
    bool found = false;
    for (int i = 0; i < lesson_count(); i++) {
        const Lesson *lesson = lesson_at(i);
        for (int k = 0; options->covers[i] && k < lesson->knob_count; k++) {
            list_once(allowed, lesson->knobs[k].name);
            if (!halves[1] || strcmp(halves[0], lesson->knobs[k].name) != 0)
                continue;
            Error cause;
            if (!knob_parse(&lesson->knobs[k], halves[1], &options->state.choices[i].settings.value[k],
                            &cause))
                return fail(error, "--set %s", cause.text);
            found = true;
        }
    }
    return found ||
           fail(error, "--set '%.60s' is not KNOB=VALUE with one of these knobs: %s", text, allowed->str);
}

static bool whole_number(const char *text, int least, int most, int *number) {
    guint64 read;
    bool valid = text && g_ascii_string_to_unsigned(text, 10, (guint64)least, (guint64)most, &read, NULL);
    *number = valid ? (int)read : 0;
    return valid;
}

static bool take_device(Options *options, const char *text, Error *error) {
    if (strcmp(text, "auto") == 0 || strcmp(text, "cpu") == 0) {
        options->device = *text == 'a' ? DEVICE_AUTO : DEVICE_CPU;
        return true;
    }
    if (!whole_number(text, 0, 9999, &options->device))
        return fail(error, "--device must be auto, cpu or a GPU's number, not '%.100s'", text);
    return machine_has_device(options->device, error);
}

static bool take_choice(const Knob *knob, const char *text, int *choice, Error *error) {
    double value = 0;
    bool valid = knob_parse(knob, text, &value, error);
    *choice = (int)value;
    return valid;
}

static bool take_format(Options *options, const char *text, Error *error) {
    int format;
    bool valid = take_choice(&(Knob){"--format", KNOB_CHOICES("table", "json", "csv")}, text, &format, error);
    options->format = (RowFormat)format;
    return valid;
}

static bool take_theme(Options *options, const char *text, Error *error) {
    int theme;
    bool valid = take_choice(&(Knob){"--theme", KNOB_CHOICES("dark", "light")}, text, &theme, error);
    options->state.theme = (Theme)theme;
    return valid;
}

static bool take_size(Options *options, const char *text, Error *error) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 2);
    return (whole_number(sides[0], MIN_WIDTH, MAX_WIDTH, &options->width) &&
            whole_number(sides[1], MIN_HEIGHT, MAX_HEIGHT, &options->height)) ||
           fail(error, "--size must be WxH from %dx%d to %dx%d, not '%.100s'", MIN_WIDTH, MIN_HEIGHT,
                MAX_WIDTH, MAX_HEIGHT, text);
}

static bool take_keys(Options *options, const char *text, Error *error) {
    options->keys = text;
    g_auto(GStrv) keys = options_keys(options);
    g_autofree char *allowed = command_key_list();
    CommandId id;
    int argument;
    for (char **key = keys; *key; key++)
        if (!command_of_key(*key, &id, &argument))
            return fail(error, "--keys: '%.40s' is no key; allowed: %s", *key, allowed);
    return true;
}

// `slides` has no one lesson, so there the panel is shown in each lesson that has it.
static bool take_panel(Options *options, const char *typed, Error *error) {
    g_autofree char *text = g_strstrip(typed_text_plain(typed));
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const char *const *name = try_panel_names; options->kernel_file && *name; name++) {
        list_once(allowed, *name);
        if (g_str_equal(*name, text)) {
            options->state.panel = *name;
            return true;
        }
    }
    for (int i = 0; i < lesson_count(); i++) {
        if (!options->covers[i] && options->verb != VERB_SLIDES)
            continue;
        for (const Panel *panel = lesson_at(i)->panels; panel && panel->name; panel++)
            list_once(allowed, panel->name);
        if (screen_panel(lesson_at(i), text)) {
            options->state.panel = screen_panel(lesson_at(i), text)->name;
            return true;
        }
    }
    return fail(error, "--panel '%.40s' is no panel; allowed: %s", text, allowed->str);
}

static bool take_db(Options *options, const char *text, G_GNUC_UNUSED Error *error) {
    options->db = text;
    return true;
}

static bool take_model(Options *options, const char *text, G_GNUC_UNUSED Error *error) {
    options->model = text;
    return true;
}

static bool take_inbox(Options *options, const char *text, G_GNUC_UNUSED Error *error) {
    options->inbox = text;
    return true;
}

static bool take_record(Options *options, const char *text, G_GNUC_UNUSED Error *error) {
    options->record = text;
    return true;
}

static bool take_replay(Options *options, const char *text, G_GNUC_UNUSED Error *error) {
    options->replay = text;
    return true;
}

static bool take_against(Options *options, const char *text, G_GNUC_UNUSED Error *error) {
    options->against = text;
    return true;
}

static bool take_clicker(Options *options, G_GNUC_UNUSED const char *text, G_GNUC_UNUSED Error *error) {
    return options->state.clicker = true;
}

static bool take_trace(Options *options, const char *text, G_GNUC_UNUSED Error *error) {
    options->trace = text;
    return true;
}

static bool take_tour(Options *options, const char *text, G_GNUC_UNUSED Error *error) {
    options->tour = text;
    return true;
}

static bool take_bare(Options *options, G_GNUC_UNUSED const char *text, G_GNUC_UNUSED Error *error) {
    return options->state.bare = true;
}

static bool take_variations(Options *options, G_GNUC_UNUSED const char *text, G_GNUC_UNUSED Error *error) {
    return options->variations = true;
}

static bool take_remake(Options *options, G_GNUC_UNUSED const char *text, G_GNUC_UNUSED Error *error) {
    return options->remake = true;
}

static bool take_trust(Options *options, G_GNUC_UNUSED const char *text, G_GNUC_UNUSED Error *error) {
    return options->trust = true;
}

static bool take_out_folder(Options *options, const char *text, Error *error) {
    options->out_folder = text;
    return g_file_test(text, G_FILE_TEST_IS_DIR) || !g_file_test(text, G_FILE_TEST_EXISTS) ||
           fail(error, "--out must be a folder, and %s is a file", text);
}

static bool take_output(Options *options, const char *text, Error *error) {
    options->output = text;
    if (options->verb == VERB_NEW || options->verb == VERB_TRACE)
        return true;
    bool slides = options->verb == VERB_SLIDES;
    bool known = g_regex_match_simple(slides ? "\\.(png|svg|mp4|gif)$" : "\\.(png|pdf|svg|mp4|gif)$", text,
                                      G_REGEX_CASELESS | G_REGEX_RAW, 0);
    return known != slides ||
           fail(error, "-o must %s, not '%.200s'",
                slides ? "end in .html or .pdf, or be a folder" : "end in .png, .pdf, .svg, .mp4 or .gif",
                text);
}

static bool take_help(Options *options, G_GNUC_UNUSED const char *text, G_GNUC_UNUSED Error *error) {
    return options->help = true;
}

static bool take_version(Options *options, G_GNUC_UNUSED const char *text, G_GNUC_UNUSED Error *error) {
    return options->version = true;
}

enum {
    EVERY = (1 << VERBS) - 1,
    EXPORTING = 1 << VERB_SHOT | 1 << VERB_SLIDES,
    OF_A_LESSON = 1 << VERB_WINDOW | 1 << VERB_SHOT,
    KEYED = OF_A_LESSON | 1 << VERB_TRY,
    DRAWING = KEYED | EXPORTING,
    TOURING = OF_A_LESSON | EXPORTING,
    PRINTING = 1 << VERB_CHECK | 1 << VERB_OF_LESSON | 1 << VERB_BENCH | 1 << VERB_LIST | 1 << VERB_DOCTOR,
    MEASURING = TOURING | 1 << VERB_BENCH,
    RUNNING = OF_A_LESSON | 1 << VERB_OF_LESSON | 1 << VERB_BENCH
};

const Flag flags[] = {
    {"mode", "NAME", "the mode to start on, or the only one to measure", RUNNING, take_mode},
    {"set", "KNOB=VALUE", "turn a knob; sizes read as 1000003, 1e6, 2^24, 16M or 16Mi", RUNNING,
     take_setting},
    {"device", "auto|cpu|N", "auto takes the display's GPU, else the first, else the CPU",
     EVERY & ~(1 << VERB_NEW | 1 << VERB_TRACE), take_device},
    {"db", "DIR", "a folder of photos, in place of the painted flowers", RUNNING | EXPORTING, take_db},
    {"model", "FILE|none", "the species model, in place of the one that petalscope-model fetches",
     RUNNING | EXPORTING | 1 << VERB_LIST | 1 << VERB_DOCTOR, take_model},
    {"inbox", "DIR", "a folder whose new pictures are classified as they arrive",
     1 << VERB_WINDOW | 1 << VERB_OF_LESSON, take_inbox},
    {"format", "table|json|csv", "json is one object a line", PRINTING, take_format},
    {"record", "FILE", "add what is measured to a recording; gzipped if it ends in .gz", MEASURING,
     take_record},
    {"remake", NULL, "with --record, replace a lesson's records if all of its modes run", 1 << VERB_BENCH,
     take_remake},
    {"replay", "FILE|builtin", "show a recording or a trace, and measure nothing", MEASURING, take_replay},
    {"against", "FILE|builtin", "a second recording, set beside the figures", MEASURING, take_against},
    {"trace", "FILE", "write the timelines for Perfetto", MEASURING, take_trace},
    {"variations", NULL, "also measure at the knob values of the shipped recording", 1 << VERB_BENCH,
     take_variations},
    {"size", "WxH", "of the window or the slide", DRAWING, take_size},
    {"theme", "dark|light", "dark by default", DRAWING, take_theme},
    {"keys", "\"KEY ...\"", "press these keys, spelt as xdotool does", KEYED, take_keys},
    {"out", "DIR", "where S saves screenshots; the current folder by default", KEYED, take_out_folder},
    {"tour", "FILE|NAME", "a lecture to walk with Page Down", TOURING, take_tour},
    {"clicker", NULL, "Left and Right walk the tour too; with Shift they turn the knob", TOURING,
     take_clicker},
    {"panel", "NAME", "show that panel in place of the main one; `list` has their names", DRAWING,
     take_panel},
    {"bare", NULL, "export the panel alone", EXPORTING, take_bare},
    {"trust", NULL, "run a kernel even where it cannot be confined", DRAWING | 1 << VERB_CHECK, take_trust},
    {"output", "FILE", "what shot, slides, new or trace writes", EXPORTING | 1 << VERB_NEW | 1 << VERB_TRACE,
     take_output, 'o'},
    {"help", NULL, "print this", EVERY, take_help, 'h', .ends_parsing = true},
    {"version", NULL, "print the version", EVERY, take_version, .ends_parsing = true},
    {NULL},
};
