#include "app/lessons/matmul/programs/helper.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/record/recording_file.h"

enum { FEWEST_SAMPLES = 3, MOST_SAMPLES = 101 };

Lesson helper_lesson = {MATMUL_DESCRIPTION};
REGISTER_LESSON(helper_lesson)

bool helper_runs(const HelperOptions *options, const Mode *mode) {
    return mode_has(mode, "program", options->program) &&
           (!options->mode || strcmp(options->mode, mode->name) == 0);
}

// The names of the program's rungs. Free it.
static char *mode_names(const char *program, const char *between, const char *before_last) {
    GString *names = g_string_new(NULL);
    const char *held = NULL;
    for (int i = 0; i < helper_lesson.mode_count; i++) {
        if (!mode_has(&helper_lesson.modes[i], "program", program))
            continue;
        if (held)
            g_string_append_printf(names, "%s%s", names->len ? between : "", held);
        held = helper_lesson.modes[i].name;
    }
    g_string_append_printf(names, "%s%s", names->len ? before_last : "", held ? held : "");
    return g_string_free(names, false);
}

void helper_print_usage(const HelperOptions *options, const char *command) {
    g_autofree char *modes = mode_names(options->program, "|", "|");
    printf("Usage: %s [--mode %s] [--set n=SIDE] [--record FILE] [--first-gpu N] [--budget MS]\n"
           "Multiplies two matrices, and writes a recording that `petalscope --replay FILE` shows.\n",
           command, modes);
}

static bool names_a_mode(const HelperOptions *options, Error *error) {
    for (int i = 0; i < helper_lesson.mode_count; i++)
        if (helper_runs(options, &helper_lesson.modes[i]))
            return true;
    g_autofree char *modes = mode_names(options->program, ", ", " or ");
    return fail(error, "--mode must be %s", modes);
}

static bool take_number(const char *name, const char *text, double least, double most, int *number,
                        Error *error) {
    double value = 0;
    bool valid = knob_parse(&(Knob){name, .min = least, .max = most}, text, &value, error);
    *number = (int)value;
    return valid;
}

bool helper_parse(const char *program, int argc, char **argv, HelperOptions *options, Error *error) {
    static const struct option known[] = {{"mode", 1, NULL, 'm'},
                                          {"set", 1, NULL, 's'},
                                          {"record", 1, NULL, 'r'},
                                          {"first-gpu", 1, NULL, 'g'},
                                          {"budget", 1, NULL, 'b'},
                                          {"help", 0, NULL, 'h'},
                                          {NULL}};
    *options = (HelperOptions){program, .n = (int)matmul_knobs[MATMUL_N].initial};
    int budget = 1000;
    bool valid = true;
    for (int code; valid && (code = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
        if (code == 'm' || code == 'r')
            *(code == 'm' ? &options->mode : &options->record) = optarg;
        else if (code == 's' && g_str_has_prefix(optarg, "n="))
            valid = take_number("n", optarg + 2, 1, MAX_MATRIX_SIDE, &options->n, error);
        else if (code == 'g' || code == 'b')
            valid = take_number(code == 'g' ? "--first-gpu" : "--budget", optarg, 0, 60000,
                                code == 'g' ? &options->first_gpu : &budget, error);
        else if (!(options->help = code == 'h'))
            valid = fail(error,
                         "'%.60s' is not allowed; allowed: --mode NAME --set n=SIDE --record FILE "
                         "--first-gpu N --budget MS",
                         argv[optind - 1]);
    }
    options->budget_ms = budget;
    return valid && (optind == argc || fail(error, "'%.60s' is one word too many", argv[optind])) &&
           names_a_mode(options, error);
}

static bool run_aloud(const HelperBenchmark *benchmark, int n, double ms[2], Error *error) {
    bool done = benchmark->run(benchmark->context, n, ms, error);
    if (!benchmark->quiet && (putchar('.') == EOF || fflush(stdout) != 0))
        return fail(error, "cannot write to standard output");
    return done;
}

// The first run at a size touches new pages.
static bool time_whole(void *benchmark, double n, double *whole_ms, Error *error) {
    double ms[2] = {0};
    bool done = run_aloud(benchmark, (int)n, ms, error) &&
                (ms[0] < LONGEST_MULTIPLY_MS / 64.0 || run_aloud(benchmark, (int)n, ms, error));
    *whole_ms = ms[0];
    return done;
}

// Runs on until the last run took about the median time. Each try allows one more percent.
static bool end_on_a_typical_run(const HelperBenchmark *benchmark, const HelperResult *result, int most_tries,
                                 double ms[2], Error *error) {
    for (int tries = 1; tries <= most_tries && fabs(ms[0] / result->whole.median - 1) > 0.01 * tries; tries++)
        if (!run_aloud(benchmark, result->n, ms, error))
            return false;
    return true;
}

bool helper_measure(HelperBenchmark benchmark, const HelperOptions *options, HelperResult *result,
                    Error *error) {
    double size, ms[2], whole[MOST_SAMPLES], kernel[MOST_SAMPLES], spent = 0;
    if (!shrink_size(matmul_shrink(LONGEST_MULTIPLY_MS), time_whole, &benchmark, options->n, &size, error) ||
        !run_aloud(&benchmark, (int)size, ms, error))
        return false;
    result->n = (int)size;
    int count = 0;
    for (; count < FEWEST_SAMPLES || (count < MOST_SAMPLES && spent < options->budget_ms); count++) {
        if (!run_aloud(&benchmark, result->n, ms, error))
            return false;
        spent += whole[count] = ms[0];
        kernel[count] = ms[1];
    }
    result->whole = summarise(whole, count);
    result->kernel = summarise(kernel, count);
    if (benchmark.has_timeline &&
        !end_on_a_typical_run(&benchmark, result, count - FEWEST_SAMPLES, ms, error))
        return false;
    return benchmark.check(benchmark.context, &result->check, error);
}

Record *helper_record(const Mode *mode, const HelperOptions *options, const HelperResult *result,
                      const DeviceInfo *gpu, const char *ran_on) {
    Settings settings = lesson_defaults(&helper_lesson);
    settings.value[MATMUL_N] = options->n;
    Record *record = record_new(&helper_lesson, (int)(mode - helper_lesson.modes), &settings);
    record_stamp(record, gpu ? &(Machine){.gpu_count = 1, .gpu = *gpu} : &(Machine){0});
    if (gpu) // OpenACC may find one, although its rung needs none
        g_strlcpy(record->device, gpu->name, sizeof record->device);
    record->complete = true;
    record->ok = result->check.ok;
    record_set_summary(record, result->whole);
    record_set_size_used(record, options->n, result->n, matmul_shrink(LONGEST_MULTIPLY_MS).why);
    matmul_set_figures(record, result->n, result->kernel.median, result->check, gpu != NULL, ran_on);
    printf("\n%s, n = %d, on %s: %.3g ms, %.0f GFLOP/s end to end, %s\n", mode->name, result->n, ran_on,
           result->whole.median, record_figure(record, figure_end_to_end_gflop_per_s),
           record->ok ? "checked" : "WRONG");
    return record;
}

bool helper_can_write(const HelperOptions *options, Error *error) {
    return !options->record || recording_merge_is_possible(options->record, error);
}

bool helper_write(const HelperOptions *options, const Recording *recording, Error *error) {
    return !options->record || recording->records->len == 0 ||
           recording_write(recording, options->record, error);
}
