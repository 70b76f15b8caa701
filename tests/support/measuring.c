#include "app/lessons/flowers/database.h"
#include "app/record/counter.h"
#include "tests/support/support.h"

static Record *run_job(const Setup *setup, const char *lesson_name, const char *mode, const char *knobs,
                       bool with_counters) {
    const Lesson *lesson = lesson_at(lesson_index(lesson_name));
    Settings settings = lesson_defaults(lesson);
    Error error;
    assert_works(lesson_apply(lesson, knobs, &settings, &error));
    Cancel never = CANCEL_LOWERED;
    Job job = job_on_terminal(setup, lesson, &settings, &never);
    job.mode = lesson_mode_index(lesson, mode);
    assert_true(job.mode >= 0);
    job.budget_ms = 0.01;
    job.without_sweeps = true;
    job.without_counters = !with_counters;
    void *state = job_start_lesson(lesson);
    Record *record = keep(job_run(&job, state), (GDestroyNotify)record_unref);
    job_stop_lesson(lesson, state);
    return record;
}

Record *try_mode(const Setup *setup, const char *lesson, const char *mode, const char *knobs) {
    return run_job(setup, lesson, mode, knobs, false);
}

Record *count_mode(const char *lesson, const char *mode, const char *knobs) {
    Record *record = run_job(gpu_setup(), lesson, mode, knobs, true);
    if (*record_text(record, figure_counters_missing))
        skip_because(text_of("no counters: %s", record_text(record, figure_counters_missing)));
    assert_true(record->ok && record_counted_by_gpu(record));
    return record;
}

Record *measure_mode(const Setup *setup, const char *lesson, const char *mode, const char *knobs) {
    Record *record = try_mode(setup, lesson, mode, knobs);
    if (!record->ok || !(record_figure(record, figure_median_ms) > 0))
        flunk("%s / %s at '%s': %s", lesson, mode, knobs, record->problem ? record->problem : "wrong result");
    return record;
}

OpenRung rung_changed(OpenRung rung, const char *lesson_name, const char *mode, const char *knobs) {
    const Lesson *lesson = lesson_at(lesson_index(lesson_name));
    assert_true(lesson_mode_index(lesson, mode) >= 0);
    rung.run.mode = &lesson->modes[lesson_mode_index(lesson, mode)];
    if (rung.run.mode->gpus > 0)
        gpu_setup();
    const RungCode *code = rung_code_of(rung.run.mode->source.path);
    assert_non_null(code);
    rung.problem = code->problem;
    rung.run.code = code->code;
    Error error;
    assert_works(lesson_apply(lesson, knobs, &rung.run.settings, &error));
    return rung;
}

OpenRung open_rung(const char *lesson, const char *mode, const char *knobs) {
    OpenRung rung = rung_changed((OpenRung){.run.settings = lesson_defaults(lesson_at(lesson_index(lesson)))},
                                 lesson, mode, knobs);
    Error error;
    rung.buffers = keep(rung.problem->open(&rung.run, &error), rung.problem->close);
    if (!rung.buffers && error.refused)
        skip_because(text_of("%s", error.text));
    assert_works(rung.buffers);
    return rung;
}

Check check_after(OpenRung judged, OpenRung ran) {
    const Problem *problem = judged.problem;
    Error error;
    double ms[MAX_PHASES];
    Check check = {0};
    assert_works(!problem->reset || problem->reset(judged.buffers, &judged.run, &error));
    assert_works(problem_time(problem, judged.buffers, &ran.run, true, ms, &error));
    assert_works(problem->check(judged.buffers, &judged.run, &check, &error));
    return check;
}

void assert_gpu_rungs_are_right(const char *lesson_name, const char *largest, const char *const *knobs) {
    const Lesson *lesson = lesson_at(lesson_index(lesson_name));
    OpenRung buffers = {0};
    for (int mode = 0; mode < lesson->mode_count; mode++) {
        const char *name = lesson->modes[mode].name;
        if (lesson->modes[mode].gpus == 0 || mode_why_unavailable(lesson, mode, &gpu_setup()->machine))
            continue;
        buffers = buffers.buffers ? buffers : open_rung(lesson_name, name, largest);
        for (const char *const *each = knobs; *each; each++) {
            OpenRung rung = rung_changed(buffers, lesson_name, name, *each);
            if (!run_and_check(rung).ok)
                flunk("%s / %s is wrong at %s", lesson_name, name, *each);
        }
    }
    assert_non_null(buffers.buffers);
}

const Record *shipped_record(const char *lesson_name, const char *mode, const char *knobs) {
    const Lesson *lesson = lesson_at(lesson_index(lesson_name));
    Settings settings = lesson_defaults(lesson);
    Error error;
    assert_works(lesson_apply(lesson, knobs, &settings, &error));
    const Record *record =
        recording_nearest(cpu_setup()->recording, lesson, lesson_mode_index(lesson, mode), &settings);
    if (!record || !record_is_at(record, &settings))
        flunk("the shipped recording lacks %s / %s at '%s'", lesson_name, mode, knobs);
    return record;
}

Record *blank_record(const char *lesson_name, const char *mode, const char *knobs) {
    const Lesson *lesson = lesson_at(lesson_index(lesson_name));
    Settings settings = lesson_defaults(lesson);
    Error error;
    assert_works(lesson_apply(lesson, knobs, &settings, &error));
    return keep(record_new(lesson, lesson_mode_index(lesson, mode), &settings), (GDestroyNotify)record_unref);
}

int spans_of(const Record *record, const char *lane, SpanKind kind) {
    int count = 0;
    for (unsigned i = 0; i < record->spans->len; i++) {
        Span span = g_array_index(record->spans, Span, i);
        count += span.kind == kind && g_str_has_prefix(span.lane, lane);
    }
    return count;
}

static void unset(void *name) {
    g_unsetenv(name);
}

void set_variable(const char *name, const char *value) {
    assert_true(g_setenv(name, value, true));
    keep(text_of("%s", name), unset);
}
