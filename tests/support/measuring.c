#include "app/lessons/flowers/database.h"
#include "tests/support/support.h"

Record *try_mode(const Setup *setup, const char *lesson_name, const char *mode, const char *knobs) {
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
    void *state = lesson->start();
    Record *record = keep(job_run(&job, state), (GDestroyNotify)record_unref);
    lesson->stop(state);
    return record;
}

Record *measure_mode(const Setup *setup, const char *lesson, const char *mode, const char *knobs) {
    Record *record = try_mode(setup, lesson, mode, knobs);
    if (!record->ok || !(record_figure(record, "median_ms") > 0))
        flunk("%s / %s at '%s': %s", lesson, mode, knobs, record->problem ? record->problem : "wrong result");
    return record;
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
