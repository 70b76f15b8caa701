// Vector add: its check, its cap on managed memory, its timelines and its page map.
#include <string.h>

#include "app/lessons/vecadd/vecadd.h"
#include "app/measure/tracing.h"
#include "tests/support/support.h"

TEST(a_spoiled_addition_fails) {
    enum { N = 1024 };
    float c[N];
    for (size_t i = 0; i < N; i++)
        c[i] = 3 * (input_a(i) + input_b(i));
    assert_true(sums_are_right(c, N, 3));
    assert_false(sums_are_right((float[N]){0}, N, 3));
    c[N - 1] = 0;
    assert_false(sums_are_right(c, N, 3));
    c[N - 1] = NAN;
    assert_false(sums_are_right(c, N, 3));
}

TEST(managed_memory_keeps_to_its_cap) {
    assert_true(managed_memory_allows(0x1p30, 0x1p36));
    assert_false(managed_memory_allows(0x1p30 + 1, 0x1p36));
    assert_false(managed_memory_allows(0x1p29, 0x1p31 - 1));
}

static Record *record_of(TraceEvent *events, int count, const uint64_t *addresses, size_t n) {
    Record *record = keep(record_new(&vecadd_lesson, 0, &(Settings){{0}}), (GDestroyNotify)record_unref);
    Trace trace = {.events = events, .count = count, .by_cupti = true, .has_faults = true};
    record_set_trace(record, &trace);
    page_map_write(record, &trace, addresses, n);
    return record;
}

// How many of the array's cells are in that place.
static int cells_in(const Record *record, double ms, int array, Place place) {
    Place places[ALL_PAGE_CELLS];
    page_map_at(record, ms, places);
    int count = 0;
    for (int cell = 0; cell < PAGE_CELLS; cell++)
        count += places[array * PAGE_CELLS + cell] == place;
    return count;
}

TEST(copies_sweep_the_page_map_and_overlap_is_counted_once) {
    TraceEvent events[] = {{SPAN_TO_CPU, 1, "c", 15, 17, .step = 3},
                           {SPAN_TO_GPU, 1, "a", 10, 14, .step = 1},
                           {SPAN_KERNEL, 1, "add", 14, 15, .step = 2},
                           {SPAN_TO_GPU, 2, "a", 14, 18, .step = 4},
                           {SPAN_KERNEL, 2, "add", 20, 20, .step = 5},
                           {SPAN_TO_CPU, 2, "c", 20, 20, .step = 6},
                           {SPAN_HOST_CALL, LANE_HOST, "add", 10, 11, .step = 2}};
    const Record *record = record_of(events, G_N_ELEMENTS(events), NULL, 1000);
    assert_near(record_figure(record, figure_to_gpu_ms), 8, 0);
    assert_near(record_figure(record, figure_to_cpu_ms), 2, 0);
    assert_near(record_figure(record, figure_overlap_ms), 3, 0);
    assert_int_equal(cells_in(record, 0, 0, PLACE_CPU), PAGE_CELLS);
    assert_int_equal(cells_in(record, 2, 0, PLACE_MOVED_TO_GPU), PAGE_CELLS / 4);
    assert_int_equal(cells_in(record, 4.9, 2, PLACE_NOWHERE), PAGE_CELLS);
    assert_int_equal(cells_in(record, 5, 2, PLACE_MADE_ON_GPU), PAGE_CELLS / 2);
    assert_int_equal(cells_in(record, 8, 2, PLACE_MOVED_TO_CPU), PAGE_CELLS / 2);
    assert_int_equal(cells_in(record, 8, 1, PLACE_CPU), PAGE_CELLS);
}

TEST(a_fault_places_only_untouched_pages_and_migrations_move_the_rest) {
    const uint64_t at[] = {0x100000, 0x200000, 0x300000}, bytes = 48 * 4096;
    TraceEvent events[] = {
        {SPAN_CPU_WORK, LANE_HOST, "initialise a, b", 0, 2, .step = 1},
        {SPAN_FAULT, LANE_CPU_FAULTS, "faults", 1, 1, .address = at[0], .faults = 1},
        {SPAN_FAULT, LANE_GPU_FAULTS, "faults", 3, 4, .address = at[0], .faults = 5},
        {SPAN_FAULT, LANE_GPU_FAULTS, "faults", 3, 4, .address = at[2] + 4096, .faults = 2},
        {SPAN_TO_GPU, LANE_MIGRATIONS, "", 5, 6, .address = at[0], .bytes = bytes / 2},
        {SPAN_TO_GPU, LANE_MIGRATIONS, "", 7, 10, .address = 0x900000, .bytes = bytes}};
    const Record *record = record_of(events, 6, at, bytes / 4);
    assert_int_equal(cells_in(record, 1.5, 0, PLACE_CPU), 1);
    assert_int_equal(cells_in(record, 4.5, 0, PLACE_CPU), PAGE_CELLS);
    assert_int_equal(cells_in(record, 4.5, 2, PLACE_MADE_ON_GPU), 1);
    assert_int_equal(cells_in(record, 10, 0, PLACE_MOVED_TO_GPU), PAGE_CELLS / 2);
    assert_int_equal(cells_in(record, 10, 1, PLACE_CPU), PAGE_CELLS);
    assert_int_equal(cells_in(record, 10, 2, PLACE_NOWHERE), PAGE_CELLS - 1);
    assert_near(record_figure(record, figure_gpu_faults), 7, 0);
    assert_near(series_at(record_series(record, figure_faults), 20, 0), 0, 0);
    assert_near(series_at(record_series(record, figure_faults), 20, 1), 1, 0);
}

TEST(the_last_chunk_may_be_short_and_each_copy_gets_its_chunks_number) {
    TraceEvent events[] = {{SPAN_HOST_CALL, LANE_HOST, "a", 0, 0.5, .step = 1},
                           {SPAN_TO_GPU, 1, "a", 0.1, 1, .step = 1},
                           {SPAN_TO_GPU, 2, "a", 2, 3, .step = 3},
                           {SPAN_KERNEL, 1, "add", 4, 5, .step = 2}};
    const Record *record = record_of(events, G_N_ELEMENTS(events), NULL, 6);
    assert_int_equal(cells_in(record, 1.5, ARRAY_A, PLACE_MOVED_TO_GPU), PAGE_CELLS * 4 / 6);
    assert_int_equal(cells_in(record, 3, ARRAY_A, PLACE_MOVED_TO_GPU), PAGE_CELLS);
    number_the_copies(&(Trace){.events = events, .count = G_N_ELEMENTS(events)});
    const char *const names[] = {"a1", "a1", "a2", "add"};
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        assert_string_equal(events[i].name, names[i]);
}

static double stage_value(const Record *record, VecaddStage stage, int column) {
    return series_at(record_series(record, figure_stages), stage, column);
}

static Record *record_of_stages(TraceEvent *events, int count) {
    Record *record = record_of(events, count, (const uint64_t[]){0x100000, 0x200000, 0x300000}, 1024);
    stages_write(record, &(Trace){.events = events, .count = count});
    return record;
}

TEST(faults_and_moves_are_counted_in_their_own_stage) {
    TraceEvent events[] = {{SPAN_CPU_WORK, LANE_HOST, "initialise a, b", 0, 2},
                           {SPAN_FAULT, LANE_CPU_FAULTS, "faults", 1, 1, .faults = 1},
                           {SPAN_KERNEL, 1, "add", 2, 6},
                           {SPAN_FAULT, LANE_GPU_FAULTS, "faults", 3, 4, .faults = 5},
                           {SPAN_TO_GPU, LANE_MIGRATIONS, "on demand", 3.2, 3.4, .bytes = 4096},
                           {SPAN_TO_GPU, LANE_MIGRATIONS, "on demand", 3.5, 3.7, .bytes = 8192},
                           {SPAN_CPU_WORK, LANE_HOST, "read c", 6, 9},
                           {SPAN_FAULT, LANE_CPU_FAULTS, "faults", 7, 7, .faults = 1},
                           {SPAN_TO_CPU, LANE_MIGRATIONS, "on demand", 7, 8, .bytes = 4096}};
    const Record *record = record_of_stages(events, G_N_ELEMENTS(events));
    const double expected[VECADD_STAGES][STAGE_COLUMNS] = {
        {0, 2, 0, 1, 0, 0}, {2, 2, 0, 0, 0, 0}, {2, 6, 5, 0, 2, 12288}, {6, 9, 0, 1, 1, 4096}};
    for (VecaddStage stage = 0; stage < VECADD_STAGES; stage++)
        for (int column = 0; column < STAGE_COLUMNS; column++)
            assert_near(stage_value(record, stage, column), expected[stage][column], 0);
    assert_int_equal(record_series(record, figure_close_up)->rows, 3);
}

TEST(a_prefetch_is_a_stage_only_after_the_fill) {
    TraceEvent after[] = {{SPAN_CPU_WORK, LANE_HOST, "initialise a, b", 0, 2},
                          {SPAN_HOST_CALL, LANE_HOST, "prefetch a, b, c", 2, 3},
                          {SPAN_TO_GPU, LANE_MIGRATIONS, "prefetched", 2.1, 2.9, .bytes = 8192},
                          {SPAN_KERNEL, 1, "add", 3, 4}};
    assert_near(stage_value(record_of_stages(after, G_N_ELEMENTS(after)), STAGE_PREFETCH, STAGE_BYTES), 8192,
                0);
    TraceEvent before[] = {{SPAN_HOST_CALL, LANE_HOST, "prefetch a, b, c", 0, 1},
                           {SPAN_KERNEL, 1, "initialise a, b", 1, 2},
                           {SPAN_KERNEL, 1, "add", 3, 4}};
    assert_near(stage_value(record_of_stages(before, G_N_ELEMENTS(before)), STAGE_FILL, STAGE_END_MS), 3, 0);
}

static void every_mode_at(const char *knobs) {
    for (int mode = 0; mode < vecadd_lesson.mode_count; mode++)
        measure_mode(gpu_setup(), "vecadd", vecadd_lesson.modes[mode].name, knobs);
}

TEST(gpu_small_additions_are_right) {
    every_mode_at("n=1");
    every_mode_at("n=4097");
    every_mode_at("n=1000003");
    measure_mode(gpu_setup(), "vecadd", "streams", "n=1023 chunks=1024 streams=16 work=8192");
    measure_mode(gpu_setup(), "vecadd", "streams", "n=65537 chunks=7 streams=3 work=3");
}

TEST(gpu_default_additions_are_right) {
    every_mode_at("");
}

// The real kernel and copies are given one element too few.
TEST(gpu_checks_of_additions_see_a_dropped_element) {
    OpenRung whole = open_rung("vecadd", "one-stream", "n=1000003");
    OpenRung shorter = rung_changed(whole, "vecadd", "one-stream", "n=1000002");
    const Problem *const problems[] = {whole.problem, &addition_kernel_alone, &addition_copies_alone};
    for (size_t i = 0; i < G_N_ELEMENTS(problems); i++) {
        whole.problem = problems[i];
        assert_true(run_and_check(whole).ok);
        assert_false(check_after(whole, shorter).ok);
    }
}

TEST(gpu_refuses_additions_that_do_not_fit) {
    const char *cases[][3] = {{"cpu-init", "n=2^27", "the cap is 1 GiB"},
                              {"streams", "n=2^40", "on the GPU, which has"},
                              {"streams", "n=2^27 work=8192", "one launch would take too long"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Record *record = try_mode(gpu_setup(), "vecadd", cases[i][0], cases[i][1]);
        assert_true(record->refused);
        assert_contains(record->problem, cases[i][2]);
    }
}

TEST(gpu_screen_lives_on_after_a_refusal) {
    App *app = start_app(gpu_setup(), "vecadd");
    press_keys(app, "Right Right Right");
    for (; !results_rung(&app->results, 0); g_usleep(10000))
        app_refresh(app);
    assert_contains(screen_text(app), "the cap is 1 GiB");
    press_keys(app, "r");
    for (; !app_record(app); g_usleep(10000))
        app_refresh(app);
    assert_contains(screen_text(app), "checked");
}

TEST(gpu_faults_come_with_cpu_init_and_go_with_prefetch) {
    const Record *faulting = measure_mode(gpu_setup(), "vecadd", "cpu-init", "n=2^20");
    if (record_series(faulting, figure_faults)->rows == 0)
        skip_because(record_text(faulting, figure_trace_missing));
    assert_true(record_figure(faulting, figure_gpu_faults) > 0 &&
                record_figure(faulting, figure_cpu_faults) > 0);
    assert_true(record_figure(faulting, figure_migrated_to_gpu_bytes) >= 8 << 20);
    const Record *prefetched = measure_mode(gpu_setup(), "vecadd", "prefetch", "n=2^20");
    assert_near(record_figure(prefetched, figure_gpu_faults), 0, 0);
    assert_int_equal(spans_of(prefetched, "stream", SPAN_KERNEL), 2);
    assert_near(record_figure(prefetched, figure_migrated_to_cpu_bytes), 4 << 20, 0);
}

TEST(gpu_a_prefetch_after_the_cpus_fill_moves_a_and_b_with_no_fault) {
    const Record *record = measure_mode(gpu_setup(), "vecadd", "prefetch", "n=2^20 fill=cpu");
    assert_true(record_figure(record, figure_prefetch_ms) > 0);
    if (record_series(record, figure_faults)->rows == 0)
        skip_because(record_text(record, figure_trace_missing));
    assert_near(record_figure(record, figure_gpu_faults), 0, 0);
    assert_near(stage_value(record, STAGE_PREFETCH, STAGE_BYTES), 8 << 20, 0);
}

TEST(gpu_faults_are_seen_in_the_very_first_trace) {
    gpu_setup();
    json_t *rows = json_lines(
        petalscope("bench", "vecadd", "--mode", "cpu-init", "--set", "n=2^24", "--format", "json").out);
    if (!json_object_get(json_array_get(rows, 0), "gpu_faults"))
        skip_because("CUPTI reports no page faults here");
    assert_true(number_field(rows, 0, "gpu_faults") > 0);
    assert_near(number_field(rows, 0, "migrated_to_cpu_bytes"), 64 << 20, 3 << 20);
}

static bool has_span(const Record *record, const char *lane, const char *name) {
    for (unsigned i = 0; i < record->spans->len; i++) {
        Span span = g_array_index(record->spans, Span, i);
        if (strcmp(span.lane, lane) == 0 && strcmp(span.name, name) == 0)
            return true;
    }
    return false;
}

static const Record *traces_every_chunk(void) {
    const Record *record = measure_mode(gpu_setup(), "vecadd", "streams", "n=2^20 streams=3 chunks=6");
    assert_int_equal(spans_of(record, "stream", SPAN_TO_GPU), 12);
    assert_int_equal(spans_of(record, "stream 3", SPAN_KERNEL), 2);
    assert_int_equal(spans_of(record, "stream", SPAN_TO_CPU), 6);
    assert_true(spans_of(record, "CPU", SPAN_HOST_CALL) >= 24);
    assert_true(has_span(record, "stream 1", "a1") && has_span(record, "stream 2", "b5") &&
                has_span(record, "stream 3", "c6"));
    assert_true(has_span(record, "CPU", "wait") || has_span(record, "CPU", "cudaStreamSynchronize"));
    assert_int_equal(cells_in(record, 1e9, ARRAY_B, PLACE_MOVED_TO_GPU), PAGE_CELLS);
    assert_int_equal(cells_in(record, 1e9, ARRAY_C, PLACE_MOVED_TO_CPU), PAGE_CELLS);
    assert_string_equal(record_text(record, figure_kernel), "add");
    assert_true(record_figure(record, figure_registers) > 0);
    return record;
}

TEST(gpu_timelines_have_every_chunk_with_cupti_or_without) {
    traces_every_chunk();
    set_variable("PETALSCOPE_NO_CUPTI", "1");
    assert_string_equal(record_text(traces_every_chunk(), figure_traced_by), "CUDA events");
    App *app = start_app(gpu_setup(), "vecadd");
    while (!app_record(app)) {
        g_usleep(10000);
        app_refresh(app);
    }
    assert_contains(screen_text(app), "faults were not counted");
}
