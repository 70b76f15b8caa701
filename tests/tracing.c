// What a record keeps of a trace, and when it gets a new one.
#include "app/measure/tracing.h"
#include "app/measure/driver.h"
#include "tests/support/support.h"

static Record *record_of(TraceEvent *events, int count) {
    Record *record = keep(record_new(lesson_at(0), 0, &(Settings){{0}}), (GDestroyNotify)record_unref);
    Trace trace = {.events = events, .count = count, .by_cupti = true, .has_faults = true};
    record_set_trace(record, &trace);
    return record;
}

TEST(thousands_of_faults_are_binned_and_still_counted) {
    enum { FAULTS = 7000 };
    TraceEvent *events = keep(g_new(TraceEvent, FAULTS), g_free);
    for (int i = 0; i < FAULTS; i++) {
        double ms = i * 0.01 + (i >= FAULTS / 2 ? 50 : 0);
        events[i] = (TraceEvent){SPAN_FAULT, LANE_GPU_FAULTS, "faults", ms, ms + 0.002, .faults = 1};
    }
    const Record *record = record_of(events, FAULTS);
    assert_int_equal(record->spans->len, 2);
    assert_near(record_figure(record, figure_gpu_faults), FAULTS, 0);
}

TEST(a_standing_slide_is_traced_again_every_eight_seconds) {
    Driver *driver = keep(driver_create(), (GDestroyNotify)driver_destroy);
    Record *record = record_of(&(TraceEvent){SPAN_KERNEL, 1, "add", 0, 1}, 1);
    const Job job = {.kind = JOB_SHOWN};
    g_autoptr(Record) untraced = record_new(lesson_at(0), 0, &record->settings);
    assert_true(driver_trace_is_due(driver, &job, untraced));
    int traces = 0;
    for (int second = 0; second < 3600; second++) {
        *(double *)driver_kept(driver, "last trace") -= 1000;
        traces += driver_trace_is_due(driver, &job, record);
    }
    assert_in_range(traces, 400, 450);
}
