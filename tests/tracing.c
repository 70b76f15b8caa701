// What a record keeps of a trace, and the page map, on made-up traces.
#include "app/measure/tracing.h"
#include "app/lessons/vecadd/vecadd.h"
#include "app/measure/cache.h"
#include "tests/support/support.h"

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
    TraceEvent events[] = {{SPAN_TO_CPU, 1, "c", 15, 17, {ARRAY_C, 0, 500}},
                           {SPAN_TO_GPU, 1, "a", 10, 14, {ARRAY_A, 0, 500}},
                           {SPAN_KERNEL, 1, "add", 14, 15, {ARRAY_C, 0, 500}},
                           {SPAN_TO_GPU, 2, "a", 14, 18, {ARRAY_A, 500, 500}}};
    const Record *record = record_of(events, 4, NULL, 1000);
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
        {SPAN_CPU_WORK, LANE_HOST, "fill", 0, 2, {ARRAY_A, 0, bytes / 4}},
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
    assert_int_equal(cells_in(record, 10, 1, PLACE_NOWHERE), PAGE_CELLS);
    assert_near(record_figure(record, figure_gpu_faults), 7, 0);
    assert_near(series_at(record_series(record, figure_faults), 20, 0), 0, 0);
    assert_near(series_at(record_series(record, figure_faults), 20, 1), 1, 0);
}

TEST(thousands_of_faults_are_binned_and_still_counted) {
    enum { FAULTS = 7000 };
    TraceEvent *events = keep(g_new(TraceEvent, FAULTS), g_free);
    for (int i = 0; i < FAULTS; i++) {
        double ms = i * 0.01 + (i >= FAULTS / 2 ? 50 : 0);
        events[i] = (TraceEvent){SPAN_FAULT, LANE_GPU_FAULTS, "faults", ms, ms + 0.002, .faults = 1};
    }
    const Record *record = record_of(events, FAULTS, NULL, 1);
    assert_int_equal(record->spans->len, 2);
    assert_near(record_figure(record, figure_gpu_faults), FAULTS, 0);
}

TEST(a_standing_slide_is_traced_again_every_eight_seconds) {
    Cache *cache = keep(cache_start(), cache_stop);
    Record *record = record_of(&(TraceEvent){SPAN_KERNEL, 1, "add", 0, 1}, 1, NULL, 1);
    const Job job = {.kind = JOB_SHOWN};
    g_autoptr(Record) untraced = record_new(&vecadd_lesson, 0, &record->settings);
    assert_true(cache_wants_trace(cache, &job, untraced));
    int traces = 0;
    for (int second = 0; second < 3600; second++) {
        cache->traced_ms -= 1000;
        traces += cache_wants_trace(cache, &job, record);
    }
    assert_in_range(traces, 400, 450);
}

TEST(managed_memory_keeps_to_its_cap) {
    assert_true(managed_memory_allows(0x1p30, 0x1p36));
    assert_false(managed_memory_allows(0x1p30 + 1, 0x1p36));
    assert_false(managed_memory_allows(0x1p29, 0x1p31 - 1));
}
