// The occupancy lesson: its check, its blocks' places and times, and what limits them.
#include "app/lessons/occupancy/view.h"
#include "tests/support/support.h"

// Two multiprocessors with room for two blocks each, which the GPU numbers 4 and 9.
static Record *five_blocks(void) {
    BlockStamp stamps[] = {
        {5000, 9000, 4}, {1000, 5000, 4}, {1000, 6000, 4}, {1000, 5000, 9}, {6000, 11000, 9}};
    Placement placement = {.multiprocessors = 2,
                           .blocks = G_N_ELEMENTS(stamps),
                           .has = {2048, 32, 65536, 100000},
                           .takes = {128, 1, 2048, 40000},
                           .fit = {16, 32, 32, 2},
                           .resident = 2,
                           .stamps = stamps};
    Record *record = blank_record("occupancy", "starved", "");
    placement_add_to_record(&placement, record);
    return record;
}

TEST(blocks_notes_become_moments_waves_and_a_limit) {
    const Record *record = five_blocks();
    assert_near(record_figure(record, figure_watched_ms), 0.01, 1e-12);
    assert_near(record_figure(record, figure_last_start_ms), 0.005, 1e-12);
    assert_near(record_figure(record, figure_most_blocks_seen), 2, 0);
    const Series *moments = record_series(record, figure_moments);
    const double first[] = {0.001, 0, 2, 1}, last[] = {0.0097, 4, 0, 1};
    for (int column = 0; column < 4; column++) {
        assert_near(series_at(moments, 0, column), first[column], 1e-12);
        assert_near(series_at(moments, moments->rows - 1, column), last[column], 1e-12);
    }
    assert_near(series_at(record_series(record, figure_blocks_running), 45, 0), 2, 0);
    assert_int_equal(record_series(record, figure_block_times)->rows, 5);
    assert_string_equal(limit_names(record).text, "shared memory");
}

static void assert_limits_agree(const Record *record) {
    double least = INFINITY, resident = record_figure(record, figure_resident_blocks);
    for (Limit limit = 0; limit < LIMITS; limit++)
        if (resource_figure(record, limit, RESOURCE_TAKES) > 0)
            least = fmin(least, resource_figure(record, limit, RESOURCE_FITS));
    assert_near(least, resident, 0);
    double most_seen = record_figure(record, figure_most_blocks_seen);
    if (record_figure(record, figure_blocks) >= 2 * resident * record_figure(record, figure_multiprocessors))
        assert_near(most_seen, resident, 0);
    assert_true(most_seen >= 1 && most_seen <= resident);
}

TEST(the_recorded_limits_agree_with_the_runtime_and_with_the_blocks_seen) {
    const GPtrArray *records = cpu_setup()->recording->records;
    int checked = 0;
    for (unsigned i = 0; i < records->len; i++)
        if (((const Record *)records->pdata[i])->lesson == &occupancy_lesson) {
            assert_limits_agree(records->pdata[i]);
            checked++;
        }
    assert_true(checked > 20);
}

static const char *sweep_text(const char *mode, const char *knobs) {
    App *app = replay_rung("occupancy", mode, knobs);
    app->state.panel = "sweep";
    return screen_text(app);
}

TEST(a_sweep_that_cannot_show_occupancy_says_why) {
    assert_contains(sweep_text("starved", "n=2^20"), "too few blocks to fill the GPU");
    assert_contains(sweep_text("wide-loads", "block=1024"), "the occupancy stays at 50 %");
    assert_contains(sweep_text("starved", "block=128"), "occupancy to come within");
}

TEST(wide_loads_in_large_blocks_give_their_real_bytes) {
    assert_contains(screen_text(replay_rung("occupancy", "wide-loads", "block=1024")), "asks for 32 bytes");
}

TEST(wide_loads_keep_the_occupancy_and_have_sixteen_times_the_bytes_in_flight) {
    const Record *starved = shipped_record("occupancy", "starved", ""),
                 *wide = shipped_record("occupancy", "wide-loads", "");
    assert_near(record_figure(wide, figure_resident_blocks), record_figure(starved, figure_resident_blocks),
                0);
    assert_near(record_figure(starved, figure_loads_in_flight) * record_figure(starved, figure_load_bytes), 4,
                0);
    assert_near(record_figure(wide, figure_loads_in_flight) * record_figure(wide, figure_load_bytes), 64, 0);
}

TEST(the_screens_name_the_limit) {
    App *app = replay_rung("occupancy", "starved", "");
    assert_contains(screen_text(app), "Shared memory leaves room for only 4 blocks");
    press_keys(app, "z z z");
    assert_contains(screen_text(app), "After 4 blocks, a multiprocessor runs out of shared memory");
    press_keys(app, "Up");
    assert_contains(screen_text(app), "After 16 blocks, a multiprocessor runs out of threads");
    press_keys(app, "Up");
    assert_contains(screen_text(app), "16 blocks would fit on each SM, but the grid has too few");
    app = replay_rung("occupancy", "full", "block=32");
    press_keys(app, "z z z");
    assert_contains(screen_text(app), "runs out of places for blocks");
}

TEST(keys_reach_the_lessons_after_the_eighth) {
    App *app = start_app(replay_setup(), "memory");
    const char *steps[][2] = {{"9", "occupancy"},
                              {"0", "stencil"},
                              {"greater", "histogram"},
                              {"greater", "scan"},
                              {"less less", "stencil"}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        press_keys(app, steps[i][0]);
        assert_string_equal(state_lesson(&app->state)->name, steps[i][1]);
    }
}

TEST(gpu_small_launches_are_right) {
    assert_gpu_rungs_are_right("occupancy", "n=20011",
                               (const char *const[]){"n=1", "n=3 block=32", "n=8191 block=1024 shared=0",
                                                     "n=8193 shared=64", "n=20011", NULL});
}

TEST(gpu_check_sees_a_float_left_out) {
    OpenRung whole = open_rung("occupancy", "wide-loads", "n=100003");
    assert_true(run_and_check(whole).ok);
    assert_false(check_after(whole, rung_changed(whole, "occupancy", "wide-loads", "n=100002")).ok);
}

TEST(gpu_limits_agree_with_the_runtime_and_with_the_blocks_seen) {
    for (int block = 32; block <= 1024; block *= 2)
        for (int shared = 0; shared <= 48; shared += 24)
            assert_limits_agree(measure_mode(gpu_setup(), "occupancy", "starved",
                                             text_of("block=%d shared=%d", block, shared)));
}

TEST(gpu_refuses_more_shared_memory_than_it_has) {
    const Record *record = try_mode(gpu_setup(), "occupancy", "starved", "n=4096 shared=256");
    assert_true(record->refused);
    assert_contains(record->problem, "KiB of shared memory");
}
