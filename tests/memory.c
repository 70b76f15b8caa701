// The memory lesson: its copies and transposes, its check and its picture of a warp.
#include "app/lessons/memory/memory.h"
#include "app/record/recording_file.h"
#include "tests/support/support.h"

static void every_move_is_right(const char *knobs) {
    for (int mode = 0; mode < memory_lesson.mode_count; mode++)
        measure_mode(gpu_setup(), "memory", memory_lesson.modes[mode].name, knobs);
}

TEST(gpu_moves_are_right_at_awkward_sizes) {
    const char *sizes[] = {"1", "31", "65535", "65537", "1000003"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        every_move_is_right(text_of("n=%s stride=7 offset=63", sizes[i]));
}

// Few enough launches for compute-sanitizer.
TEST(gpu_small_moves_are_right) {
    every_move_is_right("n=10007");
}

TEST(gpu_check_sees_a_dropped_element) {
    OpenRung whole = open_rung("memory", "copy", "n=1000003");
    assert_false(check_after(whole, rung_changed(whole, "memory", "copy", "n=1000002")).ok);
}

TEST(a_spoiled_transpose_fails) {
    Move move = {.transposes = true, .count = 1024, .rows = 32, .columns = 32};
    assert_true(output_is_right(random_float(3 * 32 + 5), 5 * 32 + 3, move));
    assert_false(output_is_right(random_float(5 * 32 + 3), 5 * 32 + 3, move));
    assert_false(output_is_right(0, 7, move));
    assert_false(
        output_is_right(NAN, move.count - 1, move));    // the poison, where the last element was dropped
    assert_false(output_is_right(0, move.count, move)); // written past the end
}

static WarpAccess touch_of(const char *mode, const char *knobs, Touch touch) {
    Settings settings = lesson_defaults(&memory_lesson);
    Error error;
    assert_works(lesson_apply(&memory_lesson, knobs, &settings, &error));
    g_autoptr(Record) record = record_new(&memory_lesson, lesson_mode_index(&memory_lesson, mode), &settings);
    warp_add_to_record(record);
    return warp_touch(record, touch);
}

static int sectors_of(const char *mode, const char *knobs, Touch touch) {
    WarpAccess access = touch_of(mode, knobs, touch);
    return warp_sectors(&access, NULL);
}

TEST(a_warp_falls_on_the_sectors_and_banks_that_it_should) {
    skip_without_cpu_runner();
    assert_int_equal(sectors_of("copy", "stride=8 offset=3", TOUCH_READ), 4);
    assert_int_equal(sectors_of("strided", "stride=2", TOUCH_READ), 8);
    assert_int_equal(sectors_of("strided", "stride=64", TOUCH_READ), 32);
    assert_int_equal(sectors_of("misaligned", "offset=1", TOUCH_READ), 5);
    assert_int_equal(sectors_of("misaligned", "offset=8", TOUCH_READ), 4);
    assert_int_equal(sectors_of("texture", "offset=1", TOUCH_READ), 5);
    assert_int_equal(sectors_of("transpose-naive", "n=2^20", TOUCH_WRITE), 32);
    assert_int_equal(touch_of("transpose-naive", "n=2^20", TOUCH_TILE_READ).address[0], IDLE_LANE);
    assert_int_equal(sectors_of("transpose-shared", "n=2^20", TOUCH_WRITE), 4);
    assert_int_equal(touch_of("transpose-shared", "n=2^20", TOUCH_TILE_READ).bank_conflict_ways, 32);
    assert_int_equal(touch_of("transpose-padded", "n=2^20", TOUCH_TILE_READ).bank_conflict_ways, 1);
}

TEST(a_transposes_writes_lie_a_row_of_the_real_matrix_apart) {
    skip_without_cpu_runner();
    assert_int_equal(touch_of("transpose-naive", "n=2^26", TOUCH_WRITE).address[31], 31 * 8192 * 4);
    // 1,000 rows of 1,001, so a row of the output has 1,000 floats.
    assert_int_equal(touch_of("transpose-naive", "n=1000003", TOUCH_WRITE).address[1], 1000 * 4);
    assert_int_equal(touch_of("transpose-naive", "n=1000003", TOUCH_NEXT_READ).address[0], 1001 * 4);
    assert_int_equal(touch_of("transpose-padded", "n=2^26", TOUCH_TILE_READ).address[1], 65 * 4);
}

TEST(the_second_warp_starts_in_the_sector_where_a_misaligned_one_ends) {
    skip_without_cpu_runner();
    WarpAccess first = touch_of("misaligned", "offset=1", TOUCH_READ),
               second = touch_of("misaligned", "offset=1", TOUCH_NEXT_READ);
    assert_int_equal(first.address[WARP_LANES - 1] / SECTOR_BYTES, 4);
    assert_int_equal(second.address[0] / SECTOR_BYTES, 4);
    assert_near(warp_share_used(&first), 0.8, 1e-12);
}

static WarpAccess floats_apart(int64_t bytes) {
    WarpAccess access = {.width = FLOAT_BYTES};
    for (int lane = 0; lane < WARP_LANES; lane++)
        access.address[lane] = (WARP_LANES - 1 - lane) * bytes;
    return access;
}

TEST(a_strip_is_to_scale_until_its_gaps_must_be_marked) {
    const Rect box = {0, 0, 1250, 50};
    WarpAccess near = floats_apart(128), far = floats_apart(32768), alike = floats_apart(0);
    SectorStrip strip = sector_strip_for(box, &near);
    assert_int_equal(strip.run_count, 1);
    assert_near(strip_place(&strip, 128, FLOAT_BYTES).x - strip_place(&strip, 0, FLOAT_BYTES).x, 40, 1e-9);

    strip = sector_strip_for(box, &far);
    assert_int_equal(strip.run_count, WARP_LANES);
    assert_true(isnan(strip_place(&strip, SECTOR_BYTES, FLOAT_BYTES).x));
    Rect last = strip_place(&strip, far.address[0], SECTOR_BYTES);
    assert_near(last.x + last.w, box.w, 2);

    alike.address[5] = IDLE_LANE;
    assert_int_equal(warp_active_lanes(&alike), 31);
    assert_int_equal(warp_sectors(&alike, NULL), 1);
    assert_near(warp_share_used(&alike), 0.125, 0);
}

static const char *slide_of(App *app, const char *mode) {
    command_run(app, COMMAND_MODE, lesson_mode_index(&memory_lesson, mode));
    return screen_text(app);
}

static Record *recorded(App *app, const char *mode) {
    Settings defaults = lesson_defaults(&memory_lesson);
    return recording_nearest(app->setup.recording, &memory_lesson, lesson_mode_index(&memory_lesson, mode),
                             &defaults);
}

TEST(a_strided_copy_is_slower_for_each_float_and_its_short_time_says_why) {
    App *app = start_app(replay_setup(), "memory");
    const char *time =
        text_of("%s", format_ms(record_figure(recorded(app, "strided"), figure_median_ms)).text);
    const char *text = slide_of(app, "strided");
    assert_contains(text, "slower\nthan coalesced\nfor each float");
    assert_contains(text, "20 (16 read, 4 written), which is 2.5× the 8");
    assert_contains(text, "4 → 16");
    assert_null(strstr(text, time));
    press_keys(app, "z z z");
    assert_contains(screen_text(app), text_of("%s\nfor only 1 float in 4", time));
}

TEST(the_cache_is_said_to_hide_a_misaligned_read_only_where_it_does) {
    Error error;
    Setup *setup = copy_of_setup(replay_setup());
    assert_works(setup->recording = keep(recording_builtin(&error), (GDestroyNotify)recording_free));
    App *app = start_app(setup, "memory");
    double coalesced = record_figure(recorded(app, "copy"), figure_gb_per_s);
    record_set_figure(recorded(app, "misaligned"), figure_gb_per_s, 0.99 * coalesced);
    const char *text = slide_of(app, "misaligned");
    assert_contains(text, "the cache hides it");
    assert_contains(text, "warp 1: 5 sectors, 4 of them new");
    assert_contains(text, "no difference");
    assert_contains(text, "through GPU memory; some stay cached");
    record_set_figure(recorded(app, "misaligned"), figure_gb_per_s, 0.8 * coalesced);
    assert_null(strstr(screen_text(app), "hides"));
}

TEST(a_naive_transpose_shows_how_far_apart_its_sectors_are) {
    App *app = start_app(replay_setup(), "memory");
    const char *text = slide_of(app, "transpose-naive");
    assert_contains(text, "8,192 floats long, so the next one starts 32 KiB further on");
    assert_contains(text, "32 sectors, 12.5 % used");
    assert_contains(text, "36 sectors, not 8, and each costs more");
    assert_contains(text, "490 MiB → 731 MiB\nthrough GPU memory: the cache merges most\n");
    press_keys(app, "z");
    assert_contains(screen_text(app), "lie 32 KiB apart");
}

TEST(the_counted_bank_conflicts_agree_with_the_picture) {
    const char *text = slide_of(start_app(replay_setup(), "memory"), "transpose-padded");
    assert_contains(text, "rows of 64 floats:\na 32-way bank conflict");
    assert_contains(text, "rows of 65 floats:\nno bank conflict");
    assert_contains(text, "[2]\n[63]\n[64]\n");
    assert_contains(text, "32 → 1\n");
}
