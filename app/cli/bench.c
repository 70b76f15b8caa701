// `petalscope bench`
#include "app/cli/record_files.h"
#include "app/cli/verbs.h"
#include "app/record/comparison.h"
#include "app/record/counter.h"
#include "base/interrupt.h"

static const Figure *const common_figures[] = {
    figure_median_ms,   figure_spread, figure_samples, figure_kernel_ms,   figure_gb_per_s,
    figure_gflop_per_s, figure_per_s,  figure_p99_ms,  figure_limit_share, NULL};

enum { VARIATION_BUDGET_MS = 200 };

typedef struct {
    const Options *options;
    const Recording *against; // may be NULL
    Rows *rows;
    Recording *seen;
    bool all_ok;
    bool in_variations;
} Bench;

// The shipped recording is read at every start, and a few longer timelines would be most of it.
enum { MOST_VARIATION_SPANS = 10000 };

static void add_figures(json_t *row, const Record *record, const Figure *const *figures) {
    for (; figures && *figures; figures++)
        if (*record_text(record, *figures))
            json_object_set_new(row, (*figures)->name, json_text(record_text(record, *figures)));
        else
            json_set_figure(row, (*figures)->name, record_figure(record, *figures));
}

// Only the GPU's own. The CPU runner's counts are of a smaller size than the row's.
static void add_counters(json_t *row, const Record *record) {
    if (*record_text(record, figure_counters_missing))
        json_object_set_new(row, "counters_missing", json_text(record_text(record, figure_counters_missing)));
    if (!record_counted_by_gpu(record))
        return;
    json_t *counters = json_object();
    for (int i = 0; counter_at(i); i++) {
        const Counter *counter = counter_at(i);
        json_set_figure(counters, counter->bench_name ? counter->bench_name : counter->figure->name,
                        record_figure(record, counter->figure));
    }
    json_object_set_new(row, "counters", counters);
}

static void add_comparison(json_t *row, const Record *record, const Recording *against) {
    Counterpart counterpart = counterpart_in(against, record);
    const Record *other = counterpart.other;
    if (!other) {
        json_object_set_new(row, "against_skipped", json_string(counterpart.why_not));
        return;
    }
    json_object_set_new(row, "against_device", json_text(other->device));
    for (const Figure *const *figure = common_figures; *figure; figure++) {
        g_autofree char *name = g_strconcat("against_", (*figure)->name, NULL);
        json_set_figure(row, name, record_figure(other, *figure));
    }
    json_set_figure(row, "speedup", speedup_over(record, other));
    json_object_set_new(row, "compared_by", json_string(lesson_ladder_figure(record->lesson)->name));
    if (records_differ_in_code(record, other))
        json_object_set_new(row, "against_note", json_string("their code differs"));
}

static json_t *start_row(const Lesson *lesson, int mode, const Settings *settings) {
    return json_pack("{ss ss so}", "lesson", lesson->name, "mode", lesson->modes[mode].name, "knobs",
                     lesson_settings_json(lesson, settings));
}

static void print_skipped(Bench *bench, const Job *job, const char *reason) {
    json_t *row = start_row(job->lesson, job->mode, &job->settings);
    json_object_set_new(row, "skipped", json_text(reason));
    rows_add(bench->rows, row);
}

static void print_record(Bench *bench, Record *record) {
    json_t *row = start_row(record->lesson, record->mode, &record->settings);
    json_object_set_new(row, "source", json_string(record->recorded ? "recorded" : "measured"));
    json_object_set_new(row, "device", json_text(record->device));
    json_object_set_new(row, "ok", json_boolean(record->ok));
    if (record->problem)
        json_object_set_new(row, "error", json_text(record->problem));
    else
        recording_add(bench->seen, record);
    if (*record_text(record, figure_note))
        json_object_set_new(row, "note", json_text(record_text(record, figure_note)));
    if (record_is_cached(record))
        json_object_set_new(row, "cached", json_true());
    add_figures(row, record, common_figures);
    add_figures(row, record, record->lesson->bench_figures);
    add_counters(row, record);
    if (bench->against)
        add_comparison(row, record, bench->against);
    rows_add(bench->rows, row);
    if (!record->ok)
        complain("%s / %s: %s", record->lesson->name, record->lesson->modes[record->mode].name,
                 record->problem ? record->problem : "its check failed");
    bench->all_ok = bench->all_ok && record->ok;
}

static Record *measured(const Job *job, void *lesson_state) {
    g_autofree char *doing =
        g_strdup_printf("Measuring %s / %s", job->lesson->name, job->lesson->modes[job->mode].name);
    progress_on_terminal(NULL, doing, 0);
    Record *record = job_run(job, lesson_state);
    progress_on_terminal(NULL, doing, 1);
    return record;
}

static void bench_mode(Bench *bench, const Job *job, void *lesson_state) {
    const Setup *setup = job->setup;
    const char *why_unavailable = setup->replaying
                                      ? setup_why_unavailable(setup, job->lesson, job->mode)
                                      : mode_why_unavailable(job->lesson, job->mode, &setup->machine);
    g_autoptr(Record) record =
        setup->replaying
            ? record_ref(recording_nearest(setup->recording, job->lesson, job->mode, &job->settings))
        : why_unavailable ? NULL
                          : measured(job, lesson_state);
    if (!record && !why_unavailable) // it was interrupted
        return;
    if (record && bench->in_variations && !setup->replaying && record->spans->len > MOST_VARIATION_SPANS)
        g_array_set_size(record->spans, 0);
    if (!record || record->refused)
        print_skipped(bench, job, record ? record->problem : why_unavailable);
    else
        print_record(bench, record);
}

// A variation that changes nothing that a mode uses is not measured again.
static void bench_modes(Bench *bench, Job job, int only_mode, void *lesson_state) {
    for (job.mode = 0; job.mode < job.lesson->mode_count && !interrupted(); job.mode++) {
        const Record *done = recording_nearest(bench->seen, job.lesson, job.mode, &job.settings);
        if ((only_mode == NO_MODE || only_mode == job.mode) && !(done && record_is_at(done, &job.settings)))
            bench_mode(bench, &job, lesson_state);
    }
}

static void bench_lesson(Bench *bench, const Setup *setup, const Lesson *lesson, const Choice *choice) {
    Cancel never = CANCEL_LOWERED;
    Job job = job_on_terminal(setup, lesson, &choice->settings, &never);
    job.without_sweeps = !bench->options->record;
    void *lesson_state = job_start_lesson(lesson);
    bench_modes(bench, job, choice->mode, lesson_state);
    job.budget_ms = VARIATION_BUDGET_MS;
    bench->in_variations = true;
    for (int i = 0; bench->options->variations && lesson->variations && lesson->variations[i]; i++) {
        Error error;
        job.settings = choice->settings;
        if (lesson_apply(lesson, lesson->variations[i], &job.settings, &error)) {
            bench_modes(bench, job, choice->mode, lesson_state);
        } else {
            complain("%s", error.text);
            bench->all_ok = false;
        }
    }
    bench->in_variations = false;
    job_stop_lesson(lesson, lesson_state);
}

// The names of the figures, between those others. Free them with g_strfreev.
static char **columns_of(const char *before, const char *after, bool compares) {
    g_autoptr(GString) names = g_string_new(before);
    for (const Figure *const *figure = common_figures; *figure; figure++)
        g_string_append_printf(names, " %s", (*figure)->name);
    g_string_append_printf(names, " %s", after);
    if (compares)
        g_string_append(names, " against_device against_median_ms against_limit_share speedup compared_by "
                               "against_note against_skipped");
    return g_strsplit(names->str, " ", -1);
}

int run_bench(const Options *options, const Setup *setup) {
    interrupt_catch();
    interrupt_catch_closed_pipe();
    g_autoptr(Recording) seen = recording_new();
    bool brief = options->format == ROWS_TABLE && !options->variations && !setup->replaying;
    g_auto(GStrv) columns =
        brief ? columns_of("lesson mode ok", "source device note skipped", setup->against)
              : columns_of("lesson mode knobs source device ok", "skipped error note", setup->against);
    Bench bench = {options, setup->against, rows_open(options->format, (const char *const *)columns), seen,
                   true};
    for (int i = 0; i < lesson_count() && !interrupted(); i++) {
        bool absent = setup->replaying && !options->lesson_named &&
                      !recording_has_lesson(setup->recording, lesson_at(i));
        if (options->covers[i] && !absent)
            bench_lesson(&bench, setup, lesson_at(i), &options->state.choices[i]);
    }
    rows_close(bench.rows);
    if (options->remake && (interrupted() || !bench.all_ok)) {
        complain("%s is left as it is: %s", options->record,
                 interrupted() ? "the run was interrupted" : "a mode failed");
        return STATUS_FAILED;
    }
    return record_files_write(options, seen) && bench.all_ok ? STATUS_OK : STATUS_FAILED;
}
