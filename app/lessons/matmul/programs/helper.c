#include "app/lessons/matmul/programs/helper.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/record/knob.h"
#include "app/record/recording_merge.h"

enum { FEWEST_SAMPLES = 3, MOST_SAMPLES = 101 };

void helper_print_usage(const char *program, const char *modes) {
    printf("Usage: %s [--mode %s] [--set n=SIDE] [--record FILE] [--first-gpu N] [--budget MS]\n"
           "Multiplies two matrices, and writes a recording that `petalscope --replay FILE` shows.\n",
           program, modes);
}

static bool take_number(const char *name, const char *text, double least, double most, int *number,
                        Error *error) {
    double value = 0;
    bool valid = knob_parse(&(Knob){name, .min = least, .max = most}, text, &value, error);
    *number = (int)value;
    return valid;
}

bool helper_parse(int argc, char **argv, HelperOptions *options, Error *error) {
    static const struct option known[] = {{"mode", 1, NULL, 'm'},
                                          {"set", 1, NULL, 's'},
                                          {"record", 1, NULL, 'r'},
                                          {"first-gpu", 1, NULL, 'g'},
                                          {"budget", 1, NULL, 'b'},
                                          {"help", 0, NULL, 'h'},
                                          {NULL}};
    *options = (HelperOptions){.n = 1024};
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
    return valid && (optind == argc || fail(error, "'%.60s' is one word too many", argv[optind]));
}

static bool run_aloud(const HelperBenchmark *benchmark, int n, double ms[2], Error *error) {
    bool done = benchmark->run(benchmark->context, n, ms, error);
    if (!benchmark->quiet && (putchar('.') == EOF || fflush(stdout) != 0))
        return fail(error, "cannot write to standard output");
    return done;
}

// The first run at a size touches new pages.
static bool time_whole(void *benchmark, int n, double *whole_ms, Error *error) {
    double ms[2] = {0};
    bool done = run_aloud(benchmark, n, ms, error) &&
                (ms[0] < LONGEST_MULTIPLY_MS / 64.0 || run_aloud(benchmark, n, ms, error));
    *whole_ms = ms[0];
    return done;
}

bool helper_measure(HelperBenchmark benchmark, const HelperOptions *options, HelperResult *result,
                    Error *error) {
    double ms[2], whole[MOST_SAMPLES], kernel[MOST_SAMPLES], spent = 0;
    if (!fit_multiply(time_whole, &benchmark, options->n, LONGEST_MULTIPLY_MS, &result->n, error) ||
        !run_aloud(&benchmark, result->n, ms, error))
        return false;
    int count = 0;
    for (; count < FEWEST_SAMPLES || (count < MOST_SAMPLES && spent < options->budget_ms); count++) {
        if (!run_aloud(&benchmark, result->n, ms, error))
            return false;
        spent += whole[count] = ms[0];
        kernel[count] = ms[1];
    }
    result->whole = summarise(whole, count);
    result->kernel = summarise(kernel, count);
    result->check = benchmark.check(benchmark.context);
    return true;
}

static void set_figure(json_t *figures, const char *name, double value) {
    json_object_set_new(figures, name, isfinite(value) ? json_real(value) : json_null());
}

json_t *helper_record(const char *mode, const HelperOptions *options, const HelperResult *result,
                      const char *device, const char *ran_on) {
    bool ok = product_is_right(result->check);
    double rate = gflop_per_s(result->n, result->whole.median);
    printf("\n%s, n = %d, on %s: %.3g ms, %.0f GFLOP/s end to end, %s\n", mode, result->n, ran_on,
           result->whole.median, rate, ok ? "checked" : "WRONG");
    json_t *figures = json_object();
    set_figure(figures, "median_ms", result->whole.median);
    set_figure(figures, "spread", result->whole.spread);
    set_figure(figures, "samples", result->whole.count);
    set_figure(figures, "kernel_ms", result->kernel.median);
    set_figure(figures, "gflop_per_s", gflop_per_s(result->n, result->kernel.median));
    set_figure(figures, "end_to_end_gflop_per_s", rate);
    set_figure(figures, "relative_error", product_error(result->check));
    set_figure(figures, "n_used", result->n);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%F");
    g_autofree char *note =
        g_strdup_printf("ran at n = %s, to fit its time budget", format_count(result->n).text);
    return json_pack("{ss ss s{si} ss ss sb so s{} s{ss ss} s[]}", "lesson", "matmul", "mode", mode, "knobs",
                     "n", options->n, "device", device, "date", date, "ok", ok, "figures", figures, "series",
                     "texts", "ran_on", ran_on, "note", result->n < options->n ? note : "", "spans");
}

bool helper_can_write(const HelperOptions *options, Error *error) {
    return !options->record || recording_merge_is_possible(options->record, error);
}

typedef struct {
    const json_t *records;
    const char *path;
    bool warned;
} Added;

static bool agree_on(const json_t *a, const json_t *b, const char *field) {
    return json_equal(json_object_get(a, field), json_object_get(b, field));
}

static bool stays(void *context, const json_t *earlier) {
    Added *added = context;
    const char *earlier_device = json_string_value(json_object_get(earlier, "device"));
    for (size_t i = 0; i < json_array_size(added->records); i++) {
        const json_t *record = json_array_get(added->records, i);
        if (!earlier_device || !agree_on(record, earlier, "lesson") || !agree_on(record, earlier, "mode"))
            continue;
        if (agree_on(record, earlier, "device"))
            return !agree_on(record, earlier, "knobs");
        if (!added->warned)
            warn_of_mixed_machines(added->path, "matmul", earlier_device,
                                   json_string_value(json_object_get(record, "device")));
        added->warned = true;
    }
    return true;
}

bool helper_write(const HelperOptions *options, json_t *records, Error *error) {
    Added added = {records, options->record};
    bool written = !options->record ||
                   recording_merge(options->record, records, (MergeRule){stays, NULL, &added}, error);
    json_decref(records);
    return written;
}
