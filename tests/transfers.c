// The transfers: their round trips, their checks and the link's sweep.
#include <string.h>

#include "app/lessons/transfers/transfers.h"
#include "tests/support/support.h"

enum { N = 1024 };

TEST(a_spoiled_reversal_fails) {
    float out[N];
    for (size_t i = 0; i < N; i++)
        out[N - 1 - i] = reversal_input(i);
    assert_true(reversal_is_right(out, N));
    assert_false(reversal_is_right((float[N]){0}, N));
    out[N - 1] = 0;
    assert_false(reversal_is_right(out, N));
    out[N - 1] = NAN;
    assert_false(reversal_is_right(out, N));
}

TEST(a_spoiled_ping_pong_fails) {
    uint32_t array[N];
    for (uint32_t i = 0; i < N; i++)
        array[i] = hash32(i) + 1;
    assert_true(ping_pong_is_right(array, N));
    assert_false(ping_pong_is_right((uint32_t[N]){0}, N));
    array[N - 1]--;
    assert_false(ping_pong_is_right(array, N));
}

// A trip of `fixed` ms, and `each` more for every pass. Its series is a tenth slower than its own median.
static Record *record_of(const char *mode, int passes, double fixed, double each) {
    Settings settings = lesson_defaults(&transfers_lesson);
    settings.value[TRANSFERS_PASSES] = passes;
    Record *record =
        keep(record_new(&transfers_lesson, lesson_mode_index(&transfers_lesson, mode), &settings),
             (GDestroyNotify)record_unref);
    record->ok = record->complete = record->recorded = true;
    double rows[PASSES_ROWS][PASSES_COLUMNS];
    for (int row = 0; row < PASSES_ROWS; row++) {
        rows[row][PASSES_COUNT] = 1 << row;
        rows[row][PASSES_MS] = 1.1 * (fixed + each * (1 << row));
    }
    record_set_series(record, figure_trip_by_passes, rows[0], PASSES_ROWS, PASSES_COLUMNS);
    record_set_figure(record, figure_median_ms, fixed + each * passes);
    record_set_figure(record, figure_kernel_ms, each * passes);
    return record;
}

TEST(the_chosen_number_of_passes_has_one_time) {
    const Record *mapped = record_of("mapped", 4, 0, 2);
    assert_near(trip_at_passes(mapped, 4), 8, 0);
    assert_near(trip_at_passes(mapped, 2), 4.4, 1e-12);
    assert_true(isnan(trip_at_passes(mapped, 3)));
}

// Pinned copies take 3 ms, and mapped memory takes `each` ms for every pass.
static App *replay_of(const char *shown, int passes, double each) {
    Setup *setup = copy_of_setup(cpu_setup());
    setup->replaying = true;
    setup->recording = keep(recording_new(), (GDestroyNotify)recording_free);
    recording_add(setup->recording, record_of("pinned", passes, 3, 0));
    recording_add(setup->recording, record_of("mapped", passes, 0, each));
    App *app = start_app(setup, "transfers");
    app->state.choices[app->state.lesson].mode = lesson_mode_index(&transfers_lesson, shown);
    return app;
}

static const char *passes_panel(double each) {
    App *app = replay_of("mapped", 1, each);
    app->state.panel = "passes";
    return screen_text(app);
}

TEST(mapped_memory_loses_from_where_its_passes_outlast_the_copies) {
    assert_contains(passes_panel(4), "loses even when the array is used once");
    assert_contains(passes_panel(2), "With 2 or more passes");
    assert_contains(passes_panel(1.5), "With 4 or more passes"); // 2 passes are a draw
    assert_contains(passes_panel(0.1), "keeps up even at 8 passes");
}

TEST(the_screen_says_when_mapped_memory_wins_and_why_it_loses) {
    assert_contains(screen_text(replay_of("mapped", 1, 2)), "needs no copies: 1.50× faster");
    const char *losing = screen_text(replay_of("mapped", 4, 2));
    assert_contains(losing, "crosses the link in every pass: 2.7× slower");
    assert_contains(losing, "64 MiB, 4 times");
    assert_null(strstr(losing, "busy at once"));
}

TEST(a_recorded_number_of_passes_has_one_time_on_every_screen) {
    App *app = replay_of("mapped", 1, 2);
    recording_add(app->setup.recording, record_of("pinned", 4, 3, 0));
    recording_add(app->setup.recording, record_of("mapped", 4, 0, 2.25));
    assert_contains(screen_text(app), "3.0× slower");
}

TEST(the_routes_between_gpus_are_drawn_and_stepped_without_figures) {
    App *app = replay_of("peer-buffered", 1, 2);
    assert_contains(screen_text(app), "step 2 of 5 · schematic");
    press_keys(app, "bracketright");
    assert_contains(screen_text(app), "GPU 1 adds one");
    assert_contains(screen_text(replay_of("peer-direct", 1, 2)), "CPU memory: not used");
}

// With one GPU, the peer modes have it at both ends.
static void every_mode_at(const char *knobs) {
    for (const Mode *mode = transfers_lesson.modes;
         mode < transfers_lesson.modes + transfers_lesson.mode_count; mode++) {
        const Record *record = measure_mode(gpu_setup(), "transfers", mode->name, knobs);
        assert_true(record_figure(record, figure_kernel_ms) > 0);
        assert_int_equal(record_figure(record, figure_upload_ms) > 0, !route_is_mapped(mode));
        assert_int_equal(record_figure(record, figure_download_ms) > 0, !route_is_mapped(mode));
    }
}

TEST(gpu_small_round_trips_are_right) {
    every_mode_at("n=1");
    every_mode_at("n=4097");
    every_mode_at("n=1000003");
}

TEST(gpu_default_round_trips_are_right) {
    every_mode_at("");
}

TEST(gpu_refuses_a_round_trip_that_does_not_fit) {
    const Record *record = try_mode(gpu_setup(), "transfers", "pinned", "n=2^40");
    assert_true(record->refused);
    assert_contains(record->problem, "on the GPU, which has");
}

TEST(gpu_check_sees_a_round_trip_that_was_not_made) {
    OpenRung rung = open_rung("transfers", "pinned", "n=1000003");
    assert_true(run_and_check(rung).ok);
    Error error;
    Check check;
    assert_works(rung.problem->reset(rung.buffers, &rung.run, &error) &&
                 rung.problem->check(rung.buffers, &rung.run, &check, &error));
    assert_false(check.ok);
}

TEST(gpu_checks_of_the_link_see_a_dropped_word) {
    const char *const routes[] = {"pageable", "pinned", "mapped"};
    for (size_t i = 0; i < G_N_ELEMENTS(routes); i++) {
        OpenRung whole = rung_changed((OpenRung){0}, "transfers", routes[i], "n=4096");
        Error error;
        assert_works(whole.buffers = keep(link_upload.open(&whole.run, &error), link_upload.close));
        OpenRung shorter = rung_changed(whole, "transfers", routes[i], "n=4092");
        for (int way = LINK_UP; way <= LINK_DOWN; way++) {
            whole.problem = way == LINK_UP ? &link_upload : &link_download;
            assert_true(run_and_check(whole).ok);
            assert_false(check_after(whole, shorter).ok);
        }
    }
}

static double trip_ms(const char *mode, const char *knobs) {
    return record_figure(measure_mode(gpu_setup(), "transfers", mode, knobs), figure_median_ms);
}

TEST(gpu_mapped_memory_loses_when_the_array_is_used_many_times) {
    assert_true(trip_ms("mapped", "passes=8") > 1.5 * trip_ms("pinned", "passes=8"));
}

static double held_share(const char *mode) {
    return record_figure(measure_mode(gpu_setup(), "transfers", mode, ""), figure_cpu_held_share);
}

TEST(gpu_copies_hold_the_cpu_only_from_pageable_memory) {
    assert_true(held_share("pageable") > 0.8);
    assert_true(held_share("pinned") < 0.2);
}
