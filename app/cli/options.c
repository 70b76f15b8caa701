#include "app/cli/options.h"

#include <getopt.h>
#include <string.h>

#include "app/cli/flags.h"
#include "app/homework/submission.h"
#include "app/homework/view/try_view.h"
#include "app/present/tour/tour.h"
#include "app/present/touring.h"
#include "app/record/recording.h"
#include "app/tracing/trace_view.h"
#include "base/file.h"

typedef struct {
    const char *name, *usage, *help;
} VerbWords;

static const VerbWords verbs[VERBS] = {
    [VERB_WINDOW] = {"the window", "[LESSON]", "open the window, on the first lesson by default"},
    [VERB_BENCH] = {"bench", "bench [LESSON]", "measure every mode, of every lesson by default"},
    [VERB_SHOT] = {"shot", "shot LESSON -o FILE", "one slide, also of a FILE.cu: .png .pdf .svg .mp4 .gif"},
    [VERB_SLIDES] = {"slides", "slides [TOUR] -o FILE|DIR", "a tour, or every mode, as .html, .pdf or PNGs"},
    [VERB_DOCTOR] = {"doctor", "doctor", "check this machine before a lecture"},
    [VERB_LIST] = {"list", "list [LESSON]", "lessons, modes and knobs, and what can run here"},
    [VERB_NEW] = {"new", "new EXERCISE [-o FILE]", "write a starter kernel; never over an existing file"},
    [VERB_TRY] = {"try", "try FILE.cu", "the window, on your kernel; it runs again at every save"},
    [VERB_CHECK] = {"check", "check FILE.cu|DIR...", "the same verdicts with no window, for marking a class"},
    [VERB_TRACE] = {"trace", "trace -o FILE -- PROGRAM", "record any CUDA program's timeline, for --replay"},
};

// The lessons' own commands stand where VERB_OF_LESSON does. An array of VerbWords.
static GArray *all_verbs(void) {
    GArray *all = g_array_new(false, false, sizeof(VerbWords));
    for (Verb verb = 0; verb < VERBS; verb++) {
        if (verb != VERB_OF_LESSON)
            g_array_append_val(all, verbs[verb]);
        for (int i = 0; verb == VERB_OF_LESSON && i < lesson_count(); i++) {
            const LessonCommand *command = lesson_at(i)->command;
            if (command)
                g_array_append_vals(all, &(VerbWords){command->name, command->usage, command->help}, 1);
        }
    }
    return all;
}

static const char *verb_name(const Options *options) {
    return options->verb == VERB_OF_LESSON ? state_lesson(&options->state)->command->name
                                           : verbs[options->verb].name;
}

enum { FIRST_FLAG_CODE = 256, MAX_FLAGS = 32 };

typedef struct {
    const Flag *flag; // NULL for one that does not exist
    const char *text; // its value; or where there is no flag or no value, what was typed
    bool lacks_value;
} Given;

static const Flag *flag_of_code(int code) {
    for (const Flag *flag = flags; flag->name; flag++)
        if (code == FIRST_FLAG_CODE + (flag - flags) || (flag->letter && code == flag->letter))
            return flag;
    return NULL;
}

// What a flag means depends on the command and the lesson, which may come after it.
static GArray *gather_flags(int argc, char **argv) {
    struct option known[MAX_FLAGS] = {{0}};
    g_autoptr(GString) letters = g_string_new(":");
    for (int i = 0; flags[i].name; i++) {
        known[i] = (struct option){flags[i].name, flags[i].value ? required_argument : no_argument, NULL,
                                   FIRST_FLAG_CODE + i};
        if (flags[i].letter)
            g_string_append_printf(letters, "%c%s", flags[i].letter, flags[i].value ? ":" : "");
    }
    GArray *given = g_array_new(false, false, sizeof(Given));
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters->str, known, NULL)) != -1;) {
        Given one = {flag_of_code(code == ':' ? optopt : code), optarg, code == ':'};
        if (!one.flag && optopt > 0 && optopt < FIRST_FLAG_CODE)
            one.text = interned((char[]){'-', (char)optopt, '\0'});
        else if (!one.flag)
            one.text = argv[optind - 1];
        g_array_append_val(given, one);
    }
    return given;
}

static bool refuse_flag(const Options *options, const Given *given, Error *error) {
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (const Flag *flag = flags; flag->name; flag++)
        if (flag->verbs & 1u << options->verb)
            g_string_append_printf(allowed, " --%s", flag->name);
    return fail(error, "%s takes no option %s%.100s; allowed:%s", verb_name(options), given->flag ? "--" : "",
                given->flag ? given->flag->name : given->text, allowed->str);
}

static bool apply(Options *options, const Given *given, Error *error) {
    const Flag *flag = given->flag;
    if (!flag || !(flag->verbs & 1u << options->verb))
        return refuse_flag(options, given, error);
    if (options->kernel_file && !(flag->verbs & 1u << VERB_TRY) && !(flag->verbs & 1u << VERB_NEW) &&
        !g_str_equal(flag->name, "bare"))
        return fail(error, "--%s is for lessons, and %.200s is a kernel", flag->name, options->kernel_file);
    if (flag->value && (given->lacks_value || !*given->text))
        return fail(error, "--%s needs a value: %s", flag->name, flag->value);
    return flag->take(options, given->text, error);
}

static bool read_lesson_command(Options *options, char **words) {
    for (int i = 0; *words && i < lesson_count(); i++) {
        if (!lesson_at(i)->command || strcmp(*words, lesson_at(i)->command->name) != 0)
            continue;
        options->verb = VERB_OF_LESSON;
        options->paths = words + 1;
        options->state.lesson = i;
        options->covers[i] = true;
        return true;
    }
    return false;
}

static bool read_user_words(Options *options, char **words, Error *error) {
    Verb verb = options->verb;
    g_autofree char *exercises = exercise_names();
    if (verb == VERB_NEW && !(*words && exercise_named(*words)))
        return *words ? fail(error, "'%.100s' is no exercise; allowed: %s", *words, exercises)
                      : fail(error, "new needs an exercise; allowed: %s", exercises);
    if (!*words)
        return fail(error, "%s needs a %s; allowed: petalscope %s", verbs[verb].name,
                    verb == VERB_TRACE ? "program" : "file", verbs[verb].usage);
    if (words[1] && verb != VERB_CHECK && verb != VERB_TRACE)
        return fail(error, "'%.100s' is one word too many; allowed: petalscope %s", words[1],
                    verbs[verb].usage);
    options->paths = words;
    options->kernel_file = verb == VERB_TRY || verb == VERB_SHOT ? *words : NULL;
    return true;
}

static bool read_words(Options *options, char **words, Error *error) {
    if (read_lesson_command(options, words))
        return true;
    for (Verb verb = VERB_WINDOW + 1; *words && verb < VERBS; verb++)
        if (g_strcmp0(*words, verbs[verb].name) == 0)
            options->verb = verb;
    words += options->verb != VERB_WINDOW;
    if (options->verb >= VERB_NEW || (options->verb == VERB_SHOT && *words && strchr(*words, '.')))
        return read_user_words(options, words, error);
    if (options->verb == VERB_SLIDES || options->verb == VERB_DOCTOR) {
        options->tour = options->verb == VERB_SLIDES && *words ? *words++ : NULL;
        return !*words || fail(error, "'%.100s' is one word too many; allowed: petalscope %s", *words,
                               verbs[options->verb].usage);
    }
    g_autofree char *lessons = lesson_names();
    int lesson = *words ? lesson_index(*words) : 0;
    if (lesson < 0 && options->verb == VERB_WINDOW) {
        g_autoptr(GString) commands = g_string_new(NULL);
        g_autoptr(GArray) all = all_verbs();
        for (unsigned i = VERB_WINDOW + 1; i < all->len; i++)
            g_string_append_printf(commands, "%s, ", g_array_index(all, VerbWords, i).name);
        return fail(error, "'%.100s' is no command or lesson; allowed: %s%s", *words, commands->str, lessons);
    }
    if (lesson < 0)
        return fail(error, "'%.100s' is no lesson; allowed: %s", *words, lessons);
    if (*words && words[1])
        return fail(error, "'%.100s' is one word too many; allowed: petalscope %s", words[1],
                    verbs[options->verb].usage);
    bool all = !*words && (options->verb == VERB_BENCH || options->verb == VERB_LIST);
    for (int i = 0; i < lesson_count(); i++)
        options->covers[i] = all || i == lesson;
    options->state.lesson = lesson;
    options->lesson_named = *words != NULL;
    return true;
}

bool options_parse(int argc, char **argv, Options *options, Error *error) {
    *options = (Options){.covers = g_new0(bool, lesson_count()),
                         .state = state_new(true),
                         .device = DEVICE_AUTO,
                         .out_folder = ".",
                         .keys = ""};
    for (int i = 0; i < lesson_count(); i++)
        options->state.choices[i].mode = NO_MODE;
    g_autoptr(GArray) given = gather_flags(argc, argv);
    const Given *all = (const Given *)given->data;
    for (unsigned i = 0; i < given->len; i++)
        if (all[i].flag && all[i].flag->ends_parsing)
            return all[i].flag->take(options, NULL, error);
    if (!read_words(options, argv + optind, error))
        return false;
    for (unsigned i = 0; i < given->len; i++) // --mode needs to know of it, wherever it stands
        if (all[i].flag && strcmp(all[i].flag->name, "replay") == 0)
            options->replay = all[i].text;
    for (unsigned i = 0; i < given->len; i++)
        if (!apply(options, &all[i], error))
            return false;
    if (options->verb == VERB_OF_LESSON && !*options->paths && !options->inbox)
        return fail(error, "%s needs %s", verb_name(options), state_lesson(&options->state)->command->needs);
    if (options->remake && !options->record)
        return fail(error, "--remake needs --record FILE");
    if (options->remake && options->replay)
        return fail(error, "--remake needs new measurements, so it takes no --replay");
    return (options->verb != VERB_SHOT && options->verb != VERB_SLIDES && options->verb != VERB_TRACE) ||
           options->output ||
           fail(error, "%s needs -o; allowed: petalscope %s", verbs[options->verb].name,
                verbs[options->verb].usage);
}

void options_clear(Options *options) {
    g_free(options->covers);
    program_trace_free(options->program_trace);
    state_clear(&options->state);
    g_clear_pointer(&options->steps, g_array_unref);
}

// Under --replay, one that the recording has.
static int first_mode(const Setup *setup, const Lesson *lesson, const Settings *settings) {
    for (int i = 0; setup->replaying && i < lesson->mode_count; i++) {
        int mode = (lesson_first_mode(lesson, true) + i) % lesson->mode_count;
        if (recording_nearest(setup->recording, lesson, mode, settings))
            return mode;
    }
    return lesson_first_mode(lesson, setup->machine.gpu_count > 0);
}

// A script that sets knobs or presses keys counts on the defaults.
static bool is_bare_window(const Options *options) {
    return (options->verb == VERB_WINDOW || options->verb == VERB_TRY) && !options->has_settings &&
           !*options->keys;
}

State options_state(const Options *options, const Setup *setup) {
    State state = state_copy(&options->state);
    if (setup->replaying && !options->lesson_named &&
        !recording_has_lesson(setup->recording, state_lesson(&state)))
        state.lesson = lesson_index(((const Record *)setup->recording->records->pdata[0])->lesson->name);
    for (int i = 0; i < lesson_count(); i++) {
        if (is_bare_window(options))
            state.choices[i].settings = lesson_opening_settings(lesson_at(i));
        if (state.choices[i].mode == NO_MODE)
            state.choices[i].mode = first_mode(setup, lesson_at(i), &state.choices[i].settings);
    }
    return state;
}

const char *options_tour_file(const Options *options) {
    return options->tour && g_file_test(options->tour, G_FILE_TEST_IS_REGULAR) ? options->tour : NULL;
}

bool options_write_a_folder(const Options *options) {
    return options->verb == VERB_SLIDES &&
           !g_regex_match_simple("\\.(pdf|html?)$", options->output, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

char *options_slide_name(const Options *options, unsigned index) {
    if (!options->steps)
        return g_strdup_printf("%03u-trace-finding.png", index + 1);
    g_autofree char *name = tour_step_name(tour_step_at(options->steps, (int)index));
    return g_strdup_printf("%03u-%s.png", index + 1, name);
}

App *options_app(const Options *options, const Setup *setup, Recording *seen) {
    g_auto(State) state = options_state(options, setup);
    state.on_user_view = options->kernel_file || options->program_trace;
    const char *own_panel = options->kernel_file ? g_steal_pointer(&state.panel) : NULL;
    App *app = app_create(setup, &state, options->out_folder, seen);
    if (options->kernel_file)
        app->user_view =
            try_view_open(options->kernel_file, machine_gpu_number(&setup->machine), options->trust);
    else if (options->program_trace)
        app->user_view = trace_view_open(options->program_trace);
    if (own_panel)
        app->user_view->go(app->user_view, (UserPlace){own_panel});
    app->user_file = options->kernel_file ? options->kernel_file : options->replay;
    app->trust = options->trust;
    app->has_window = setup->has_window;
    app->tour = options->steps ? g_array_ref(options->steps) : NULL;
    app->tour_path = options_tour_file(options);
    if (app->tour_path)
        app->tour_file.opened = file_status(app->tour_path);
    for (unsigned i = 0; app->tour && state.panel && i < app->tour->len; i++) {
        TourStep *step = tour_step_at(app->tour, (int)i);
        if (step->kind == STEP_LESSON && !step->panel && screen_panel(lesson_at(step->lesson), state.panel))
            step->panel = state.panel;
    }
    if (app->tour && !options->lesson_named)
        touring_go(app, 0);
    return app;
}

char **options_keys(const Options *options) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_auto(GStrv) pieces = g_strsplit_set(options->keys, " \t\n", -1);
    for (char **piece = pieces; *piece; piece++)
        if (**piece)
            g_strv_builder_add(names, *piece);
    return g_strv_builder_end(names);
}

char *options_help(void) {
    GString *help = g_string_new("petalscope shows why one CUDA program is faster than another.\n\nUsage:\n");
    g_autoptr(GArray) all = all_verbs();
    for (unsigned i = 0; i < all->len; i++) {
        VerbWords verb = g_array_index(all, VerbWords, i);
        g_string_append_printf(help, "  petalscope %-26s %s\n", verb.usage, verb.help);
    }
    g_autofree char *lessons = lesson_names();
    g_autofree char *exercises = exercise_names();
    g_autofree char *tours = shipped_tour_names();
    g_string_append_printf(help, "\nLessons: %s\nExercises: %s\nTours: %s\n\nOptions:\n", lessons, exercises,
                           tours);
    for (const Flag *flag = flags; flag->name; flag++) {
        const char letter[] = {'-', flag->letter, ',', ' ', '\0'};
        g_autofree char *usage = g_strdup_printf("%s--%s %s", flag->letter ? letter : "", flag->name,
                                                 flag->value ? flag->value : "");
        g_string_append_printf(help, "  %-26s %s\n", usage, flag->help);
    }
    g_string_append(help, "\nExit status: 0 all well, 1 a file or a check failed, 2 a wrong command line.\n");
    return g_string_free(help, false);
}
