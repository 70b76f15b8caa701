// The memory lesson: its copies and transposes, its check and its picture of a warp.
#include "app/lessons/memory/memory.h"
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
