// Matrix multiply's screens: what they say agrees with what was measured.
#include <string.h>

#include "app/lessons/matmul/matmul.h"
#include "app/screen/spans.h"
#include "app/screen/tiles.h"
#include "tests/support/support.h"
#include "ui/widgets/warp.h"

static int mode_named(const char *name) {
    return lesson_mode_index(&matmul_lesson, name);
}

static App *showing(const Setup *setup, const char *mode) {
    App *app = start_app(setup, "matmul");
    app->state.choices[app->state.lesson].settings = lesson_defaults(&matmul_lesson);
    command_run(app, COMMAND_MODE, mode_named(mode));
    return app;
}

static const Record *recorded(const App *app, const char *mode) {
    Settings defaults = lesson_defaults(&matmul_lesson);
    return recording_nearest(app->setup.recording, &matmul_lesson, mode_named(mode), &defaults);
}

static int times_on_screen(App *app, const char *text) {
    int count, times = 0;
    const TextNote *notes = screen_notes(app, 1920, 1080, &count);
    for (int i = 0; i < count; i++)
        times += strcmp(notes[i].text, text) == 0;
    return times;
}

TEST(each_rung_is_listed_once) {
    App *app = showing(replay_setup(), "shared");
    for (int mode = 0; mode < matmul_lesson.mode_count; mode++)
        assert_int_equal(times_on_screen(app, matmul_lesson.modes[mode].label), 1);
}

// The picture lies between the sentence and the figures, to the right of the ladder. Free the text.
static char *words_of_the_picture(App *app) {
    const Rect picture = {400, 210, 1520, 630};
    GString *words = g_string_new(NULL);
    int count;
    const TextNote *notes = screen_notes(app, 1920, 1080, &count);
    for (int i = 0; i < count; i++)
        if (rect_holds(picture, centre_of(notes[i].box)))
            g_string_append(words, notes[i].text);
    return g_string_free(words, false);
}

TEST(no_two_rungs_share_a_picture) {
    App *app = showing(replay_setup(), "serial");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int mode = 0; mode < matmul_lesson.mode_count; mode++) {
        command_run(app, COMMAND_MODE, mode);
        assert_true(g_hash_table_add(seen, words_of_the_picture(app)));
    }
}

TEST(the_runner_sees_a_naive_warp_go_down_a_column) {
    skip_without_cpu_runner();
    Settings defaults = lesson_defaults(&matmul_lesson);
    g_autoptr(Record) record = record_new(&matmul_lesson, mode_named("naive"), &defaults);
    matmul_add_warp(record);
    const Series *entries = record_series(record, figure_warp_entries);
    for (int lane = 0; lane < WARP_LANES; lane++) {
        assert_near(series_at(entries, WARP_OF_A, lane), lane * WATCHED_SIDE, 0);
        assert_near(series_at(entries, WARP_OF_B, lane), 0, 0);
        assert_near(series_at(entries, WARP_OF_C, lane), lane * WATCHED_SIDE, 0);
    }
}

TEST(the_drawn_sectors_are_those_that_the_gpu_counted) {
    App *app = showing(replay_setup(), "coalesced");
    assert_int_equal(times_on_screen(app, "4 sectors"), 1);
    assert_int_equal(times_on_screen(app, "one value for all (naive: 32)"), 1);
    assert_int_equal(times_on_screen(app, "16.5 → 2.5"), 1);
}

TEST(shared_tiles_cut_a_threads_loads_by_their_side) {
    App *app = showing(replay_setup(), "shared");
    assert_int_equal(times_on_screen(app, "2,048 → 64"), 1);
    app->state.choices[app->state.lesson].settings.value[MATMUL_TILE] = 16;
    assert_int_equal(times_on_screen(app, "2,048 → 128"), 1);
    assert_int_equal(times_on_screen(app, "use 16 times"), 1);
}

TEST(a_rings_gain_is_that_of_its_ladder) {
    App *app = showing(replay_setup(), "mpi-copy");
    const Record *on_cpu = recorded(app, "mpi-blas"), *on_gpu = recorded(app, "mpi-copy");
    double before = record_figure(on_cpu, figure_end_to_end_gflop_per_s),
           after = record_figure(on_gpu, figure_end_to_end_gflop_per_s);
    assert_true(times_on_screen(app, format_precise(before).text) > 0);
    assert_true(times_on_screen(app, format_precise(after).text) > 0);
    assert_int_equal(
        times_on_screen(app, format_gain(gain_beyond_noise(after / before, on_gpu, on_cpu)).text), 1);
}

TEST(a_rings_timeline_is_as_long_as_its_time) {
    App *app = showing(replay_setup(), "mpi-copy");
    for (int mode = 0; mode < matmul_lesson.mode_count; mode++) {
        const Record *record = recorded(app, matmul_lesson.modes[mode].name);
        if (runs_on_a_ring(&matmul_lesson.modes[mode]))
            assert_near(record_length_ms(record) / record_figure(record, figure_median_ms), 1, 0.15);
    }
}

TEST(a_gpus_timeline_says_how_long_its_one_run_took) {
    App *app = replay_rung("matmul", "tuned", "n=1024");
    app->state.panel = "timeline";
    double traced_ms = record_length_ms(shipped_record("matmul", "tuned", "n=1024"));
    assert_contains(screen_text(app), text_of("This one traced run took %s,", format_ms(traced_ms).text));
}

TEST(with_no_gpu_the_screen_has_the_recording_of_openacc) {
    App *app = showing(cpu_setup(), "openacc");
    const Record *on_gpu = recorded(app, "openacc");
    assert_near(record_figure(on_gpu, figure_on_gpu), 1, 0);
    assert_int_equal(times_on_screen(app, format_precise(record_figure(on_gpu, figure_gflop_per_s)).text), 1);
}

TEST(with_no_gpu_bench_still_runs_openacc) {
    if (openacc_why_unavailable(NULL))
        skip_because(openacc_why_unavailable(NULL));
    json_t *rows = json_lines(petalscope("bench", "matmul", "--mode", "openacc", "--set", "n=17", "--device",
                                         "cpu", "--format", "json")
                                  .out);
    assert_string_equal(text_field(rows, 0, "source"), "measured");
    assert_near(number_field(rows, 0, "on_gpu"), 0, 0);
}
