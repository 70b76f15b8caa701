// What the reduction's screens say, from the shipped recording and live on the CPU.
#include <string.h>

#include "app/lessons/reduction/reduction.h"
#include "tests/support/support.h"

static const char *slide_of(App *app, const char *mode) {
    command_run(app, COMMAND_MODE, lesson_mode_index(&reduction_lesson, mode));
    return screen_text(app);
}

TEST(a_float_total_that_sticks_is_called_wrong_and_says_why) {
    App *app = start_app(replay_setup(), "reduction");
    const char *text = slide_of(app, "cpu");
    assert_true(app_record(app)->ok);
    assert_null(strstr(text, "checked"));
    assert_contains(text, "ends 50 % too low");
    assert_contains(text, "✗ wrong sum");
    assert_contains(text, "16,777,216.00\n+\n0.70\n=\n16,777,216.00\n");
    app->state.choices[app->state.lesson].settings.value[REDUCTION_N] = 1 << 20;
    assert_contains(screen_text(app), "✓ checked");
}

TEST(each_tree_is_named_for_what_it_suffers_from) {
    App *app = start_app(replay_setup(), "reduction");
    assert_contains(slide_of(app, "global"), "32 loads");
    assert_contains(screen_text(app), "runs idle");
    assert_contains(slide_of(app, "interleaved"), "divergence: 16 warps run");
    const char *strided = slide_of(app, "strided");
    assert_contains(
        strided,
        "interleaved\ndivergence: 16 warps run, partly idle\nstrided\n4 full warps run, and 12 rest");
    assert_contains(strided, "bank conflict: 4 threads take turns");
    assert_contains(slide_of(app, "shuffle"), "1 barrier in all");
    slide_of(app, "sequential");
    for (int step = 0; step < 9; step++) {
        press_keys(app, "bracketright");
        const char *text = screen_text(app);
        assert_null(strstr(text, "divergen"));
        assert_contains(text, "sequential\nno thread waits for a bank");
    }
}

TEST(tuned_shows_its_loads_and_atomic_its_queue) {
    App *app = start_app(replay_setup(), "reduction");
    const char *tuned = slide_of(app, "tuned");
    assert_contains(tuned, "shuffle\n1 × 128 = 128 bytes in flight");
    assert_contains(tuned, "tuned\n4 × 512 = 2,048 bytes in flight");
    assert_null(strstr(tuned, "register"));
    assert_contains(slide_of(app, "atomic"), "all the others wait");
}

TEST(the_atomic_sum_is_right_only_where_its_array_was_cut_short) {
    App *app = start_app(replay_setup(), "reduction");
    assert_contains(slide_of(app, "global"), "524k was at n = 16 Mi");
    assert_contains(slide_of(app, "atomic"), "✓ checked\nright only because n is smaller");
    app->state.choices[app->state.lesson].settings.value[REDUCTION_N] = 1 << 20;
    assert_contains(screen_text(app), "✓ checked\nthe result");
}

TEST(small_blocks_are_not_given_a_cause_that_was_not_measured) {
    App *app = start_app(replay_setup(), "reduction");
    app->state.choices[app->state.lesson].settings.value[REDUCTION_BLOCK] = 64;
    const char *text = slide_of(app, "strided");
    assert_contains(text, "makes no difference");
    assert_contains(text, "is not what limits the speed");
}

TEST(the_library_is_headed_by_its_second_launch) {
    assert_contains(slide_of(start_app(replay_setup(), "reduction"), "cub"), "1 → 2\nlaunches");
}

TEST(the_types_are_measured_live_side_by_side) {
    App *app = start_app(cpu_setup(), "reduction");
    app->state.choices[app->state.lesson].settings.value[REDUCTION_N] = 1 << 16;
    app->state.panel = "types";
    command_run(app, COMMAND_MODE, lesson_mode_index(&reduction_lesson, "cpu"));
    await_text(app, "nothing is rounded away");
    const Record *record = app_record(app);
    const Series *types = record_series(record, figure_by_type),
                 *totals = record_series(record, figure_running_total);
    assert_false(record->recorded);
    assert_true(series_at(types, NUMBER_INT, TYPE_MS) > 0 && series_at(types, NUMBER_DOUBLE, TYPE_MS) > 0);
    assert_near(series_at(types, NUMBER_FLOAT, TYPE_ERROR), 4.5e-7, 1e-8);
    assert_near(series_at(types, NUMBER_DOUBLE, TYPE_ERROR), 0, 1e-13);
    assert_near(series_at(totals, TOTAL_ROWS - 1, TOTAL_COUNT), 1 << 16, 0);
    double ends_at =
        series_at(totals, TOTAL_ROWS - 1, TOTAL_OF_LOOP) / series_at(totals, TOTAL_ROWS - 1, TOTAL_TRUE);
    assert_near(fabs(ends_at - 1), record_figure(record, figure_relative_error), 1e-12);
}

TEST(gpu_other_types_are_measured_beside_the_chosen_one) {
    App *app = start_app(gpu_setup(), "reduction");
    app->state.choices[app->state.lesson].settings.value[REDUCTION_N] = 1 << 20;
    app->state.panel = "types";
    command_run(app, COMMAND_MODE, lesson_mode_index(&reduction_lesson, "global"));
    await_text(app, "nothing is rounded away");
    const Series *types = record_series(app_record(app), figure_by_type);
    assert_false(app_record(app)->recorded);
    assert_true(series_at(types, NUMBER_DOUBLE, TYPE_MS) > 0);
    assert_near(series_at(types, NUMBER_DOUBLE, TYPE_ERROR), 0, 1e-14);
}
