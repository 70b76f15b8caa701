// `petalscope bench`
#include "app/cli/verbs.h"

#define FIGURE_COLUMNS \
    "median_ms", "spread", "samples", "kernel_ms", "gb_per_s", "gflop_per_s", "per_s", "p99_ms", "limit_share"

static void add_figures(json_t *row, const Record *record, const char *const *names) {
    for (; names && *names; names++)
        json_set_figure(row, *names, record_figure(record, *names));
}

static json_t *start_row(const Lesson *lesson, int mode, const Settings *settings) {
    return json_pack("{ss ss so}", "lesson", lesson->name, "mode", lesson->modes[mode].name, "knobs",
                     lesson_settings_json(lesson, settings));
}

static json_t *row_of(const Record *record) {
    json_t *row = start_row(record->lesson, record->mode, &record->settings);
    json_object_set_new(row, "source", json_string("measured"));
    json_object_set_new(row, "device", json_text(record->device));
    json_object_set_new(row, "ok", json_boolean(record->ok));
    if (record->problem)
        json_object_set_new(row, "error", json_text(record->problem));
    add_figures(row, record, (const char *const[]){FIGURE_COLUMNS, NULL});
    add_figures(row, record, record->lesson->bench_figures);
    return row;
}

static bool bench_mode(Rows *rows, const Job *job, void *lesson_state) {
    const Mode *mode = &job->lesson->modes[job->mode];
    const char *obstacle = mode_obstacle(mode, &job->setup->machine);
    if (obstacle) {
        json_t *row = start_row(job->lesson, job->mode, &job->settings);
        json_object_set_new(row, "skipped", json_text(obstacle));
        rows_add(rows, row);
        return true;
    }
    g_autofree char *doing = g_strdup_printf("Measuring %s / %s", job->lesson->name, mode->name);
    progress_on_terminal(NULL, doing, 0);
    g_autoptr(Record) record = job_run(job, lesson_state);
    progress_on_terminal(NULL, doing, 1);
    rows_add(rows, row_of(record));
    if (!record->ok)
        complain("%s / %s: %s", job->lesson->name, mode->name,
                 record->problem ? record->problem : "its check failed");
    return record->ok;
}

int run_bench(const Options *options, const Setup *setup) {
    static const char *const for_people[] = {"lesson", "mode",    "ok", FIGURE_COLUMNS,
                                             "device", "skipped", NULL};
    static const char *const for_csv[] = {"lesson", "mode",         "knobs",   "source", "device",
                                          "ok",     FIGURE_COLUMNS, "skipped", "error",  NULL};
    Rows *rows = rows_open(options->format, options->format == ROWS_CSV ? for_csv : for_people);
    Cancel never = CANCEL_LOWERED;
    bool all_ok = true;
    for (int i = 0; i < lesson_count(); i++) {
        if (!options->covers[i])
            continue;
        const Choice *choice = &options->state.choices[i];
        Job job = job_on_terminal(setup, lesson_at(i), &choice->settings, &never);
        void *lesson_state = job.lesson->start();
        for (job.mode = 0; job.mode < job.lesson->mode_count; job.mode++)
            if (choice->mode == NO_MODE || choice->mode == job.mode)
                all_ok = bench_mode(rows, &job, lesson_state) && all_ok;
        job.lesson->stop(lesson_state);
    }
    rows_close(rows);
    return all_ok ? STATUS_OK : STATUS_FAILED;
}
