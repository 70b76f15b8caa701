// The window's page faults are traced in a helper. Without a GPU, shell scripts stand in for it.
#include <glib/gstdio.h>
#include <string.h>

#include "app/lessons/vecadd/paging_tracer.h"
#include "app/lessons/vecadd/vecadd.h"
#include "base/child.h"
#include "tests/support/support.h"

static const Mode mode = {.name = "cpu-init"};
static const Run run = {&mode, .settings.value = {[VECADD_KNOB_N] = 4096, [VECADD_KNOB_WORK] = 1}};

// The script has `greet`, `listen` and `answer`. Its answers claim `count` events, and hold two.
static PagingTracer *tracer_of(int count, const char *script) {
    struct {
        PagingAnswer answer;
        TraceEvent events[2];
    } said = {{{.kernel = {"add", .registers = 18}, .count = count, .has_faults = true}, {10, 20, 30}},
              {{SPAN_KERNEL, 1, "add", 1, 2}, {SPAN_FAULT, LANE_GPU_FAULTS, "faults", 1, 2, .faults = 7}}};
    const char *whole =
        text_of("#!/bin/sh\necho $$ >>%s\ngreet() { cat %s >&0; }\nanswer() { cat %s >&0; }\n"
                "listen() { head -c %zu >>%s; }\n%s\n",
                scratch("pids"), scratch_file("greeting", &(uint64_t){PAGING_VERSION}, 8),
                scratch_file("answer", &said, sizeof said), sizeof(PagingRequest), scratch("heard"), script);
    assert_int_equal(g_chmod(scratch_file("helpers/petalscope-paging", whole, strlen(whole)), 0755), 0);
    scratch_file("pids", "", 0);
    set_variable("PETALSCOPE_HELPERS", scratch("helpers"));
    return keep(paging_tracer_new(0), paging_tracer_free);
}

static bool traces(PagingTracer *tracer, bool cancelled) {
    Cancel cancel = CANCEL_LOWERED;
    cancel_set(&cancel, cancelled);
    Trace trace;
    uint64_t addresses[VECADD_ARRAYS];
    if (!paging_tracer_run(tracer, &run, &cancel, &trace, addresses))
        return false;
    keep(trace.events, g_free);
    assert_true(trace.has_faults && trace.count == 2 && trace.events[1].faults == 7 && addresses[2] == 30);
    assert_string_equal(trace.kernel.name, "add");
    return true;
}

static void assert_helpers(int started, int running) {
    char **pids = keep(g_strsplit(read_whole(scratch("pids"), NULL), "\n", -1), (GDestroyNotify)g_strfreev);
    for (; *pids && **pids; pids++, started--)
        running -= g_file_test(text_of("/proc/%s", *pids), G_FILE_TEST_EXISTS);
    assert_int_equal(started, 0);
    assert_int_equal(running, 0);
}

TEST(a_helper_is_replaced_after_its_share_of_traces_and_ends_with_the_lesson) {
    PagingTracer *tracer = tracer_of(2, "greet; while listen; do answer; done");
    for (int i = 0; i < TRACES_PER_HELPER; i++)
        assert_true(traces(tracer, false));
    const PagingRequest *request = (const PagingRequest *)read_whole(scratch("heard"), NULL);
    assert_string_equal(request->mode, mode.name);
    assert_near(request->settings.value[VECADD_KNOB_N], 4096, 0);
    assert_helpers(1, 0);
    assert_true(traces(tracer, false));
    assert_helpers(2, 1);
    release_early(tracer);
    assert_helpers(2, 0);
}

TEST(a_key_leaves_the_helper_starting_and_lets_it_finish_a_trace) {
    PagingTracer *tracer = tracer_of(2, text_of("until [ -e %s ]; do sleep 0.05; done; greet\n"
                                                "listen; answer; listen; sleep 0.1; answer; sleep 600",
                                                scratch("go")));
    assert_false(traces(tracer, true));
    scratch_file("go", "", 0);
    assert_true(traces(tracer, false));
    assert_true(traces(tracer, true));
    assert_helpers(1, 1);
    assert_false(traces(tracer, true)); // this one never ends
    assert_helpers(1, 0);
    assert_true(traces(tracer, false));
}

TEST(a_helper_that_fails_is_ended_and_not_tried_again) {
    const struct {
        int count;
        const char *script;
    } cases[] = {{2, "exit 1"},
                 {2, "echo another build >&0; listen; answer; sleep 600"},
                 {2, "greet; listen; kill -SEGV $$"},
                 {2, "greet; sleep 600"},
                 {3, "greet; listen; answer"},
                 {-1, "greet; listen; answer; sleep 600"}};
    set_variable("PETALSCOPE_PATIENCE", "1");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        PagingTracer *tracer = tracer_of(cases[i].count, cases[i].script);
        assert_false(traces(tracer, false) || traces(tracer, false));
        assert_helpers(1, 0);
    }
}

static const Record *first_on_screen(void) {
    App *app = start_app(gpu_setup(), "vecadd");
    int shown = lesson_mode_index(&vecadd_lesson, mode.name);
    for (; !results_rung(&app->results, shown); g_usleep(10000))
        app_refresh(app);
    const Record *record = results_rung(&app->results, shown);
    assert_true(record->ok);
    if (record_series(record, figure_faults)->rows == 0)
        skip_because(record_text(record, figure_trace_missing));
    assert_true(record_figure(record, figure_gpu_faults) > 0 && record_figure(record, figure_registers) > 0);
    assert_string_equal(record_text(record, figure_kernel), "add");
    Place places[ALL_PAGE_CELLS];
    page_map_at(record, 1e9, places);
    assert_true(places[0] == PLACE_MOVED_TO_GPU && places[ALL_PAGE_CELLS - 1] == PLACE_MOVED_TO_CPU);
    return record;
}

TEST(gpu_paging_comes_on_screen_through_the_helper) {
    gpu_setup();
    const char *real = keep(helper_path("petalscope-paging"), g_free);
    assert_non_null(real);
    tracer_of(0, text_of("exec '%s' \"$@\"", real));
    first_on_screen();
    assert_helpers(1, 1);
}

TEST(gpu_paging_comes_on_screen_when_the_helper_fails) {
    tracer_of(0, "exit 1");
    first_on_screen();
    assert_helpers(1, 0);
}
