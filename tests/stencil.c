// The stencil: its blur, its check, and how often its rungs load a pixel.
#include "app/lessons/stencil/stencil.h"
#include "tests/support/support.h"

TEST(the_right_result_rounds_down_and_repeats_the_edge) {
    const uint8_t in[] = {10, 20, 30, 40, 50, 60, 70, 80, 255};
    uint8_t row[3];
    blur_row(in, 3, 0, row);
    // The corner weighs the columns 3, 1, 1, and so the rows: 3 × 80 + 230 + 545 = 1,015.
    assert_int_equal(row[0], 40);
    blur_row(in, 3, 2, row);
    assert_int_equal(row[2], (120 + 270 + 3 * 915) / 25);
}

TEST(the_loop_is_right_at_awkward_sizes) {
    const int sides[] = {1, 2, 4, 5, 31, 257};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        measure_mode(cpu_setup(), "stencil", "cpu", text_of("n=%d", sides[i]));
}

static BlurOnCpu *real_blur;

static void blur_nothing(G_GNUC_UNUSED const uint8_t *in, G_GNUC_UNUSED uint8_t *out, G_GNUC_UNUSED int width,
                         G_GNUC_UNUSED int height) {
}

static void blur_with_one_pixel_off(const uint8_t *in, uint8_t *out, int width, int height) {
    real_blur(in, out, width, height);
    out[width * height - 1]++;
}

static void blur_without_the_last_row(const uint8_t *in, uint8_t *out, int width, int height) {
    real_blur(in, out, width, height - 1);
}

TEST(a_spoiled_blur_fails) {
    BlurOnCpu *const spoilers[] = {blur_nothing, blur_with_one_pixel_off, blur_without_the_last_row};
    OpenRung rung = open_rung("stencil", "cpu", "n=67");
    assert_true(run_and_check(rung).ok);
    real_blur = (BlurOnCpu *)rung.run.code;
    for (size_t i = 0; i < G_N_ELEMENTS(spoilers); i++) {
        rung.run.code = (const void *)spoilers[i];
        assert_false(run_and_check(rung).ok);
    }
}

TEST(only_a_library_may_be_off_by_one) {
    const uint8_t in[] = {100};
    const Mode *npp = &stencil_lesson.modes[lesson_mode_index(&stencil_lesson, "npp")];
    Check near = blur_check(npp, in, (const uint8_t[]){101}, 1);
    assert_true(near.ok);
    assert_near(near.error, 1, 0);
    assert_false(blur_check(npp, in, (const uint8_t[]){102}, 1).ok);
    assert_false(blur_check(npp - 1, in, (const uint8_t[]){101}, 1).ok);
}

static double loads_for_each_result(const char *mode) {
    skip_without_cpu_runner();
    Record *record = blank_record("stencil", mode, "");
    pixel_loads_add_to_record(record);
    const Series *notes = record_series(record, figure_pixel_loads);
    return series_at(notes, REGION_LOADS, 0) / series_at(notes, TILE_COLUMNS, 0) /
           series_at(notes, TILE_ROWS, 0);
}

TEST(the_runner_counts_how_often_a_pixel_is_loaded) {
    assert_near(loads_for_each_result("naive"), 25, 0);
    assert_near(loads_for_each_result("tiled"), 36.0 * 36 / (32 * 32), 0);
    assert_near(loads_for_each_result("tuned"), 24.0 * 12 / (16 * 8), 0);
}

TEST(a_recording_shows_the_same_bytes_as_a_live_rung_and_says_whose_they_are) {
    const Picture *live =
        record_picture(measure_mode(cpu_setup(), "stencil", "cpu", "n=300"), BLURRED_PICTURE);
    enum { SIDE = 300, ROW = 255 };
    uint8_t *in = keep(g_malloc((size_t)SIDE * SIDE), g_free), right[SIDE];
    blur_fill_input(in, SIDE);
    blur_row(in, SIDE, ROW, right);
    for (int x = 0; x < live->width; x++)
        assert_int_equal(live->rgb[3 * (ROW * live->width + x) + 1], right[x]);
    App *app = replay_rung("stencil", "npp", "");
    assert_contains(screen_text(app), "the right result");
    assert_contains(screen_text(app), "not one pixel differs");
}

TEST(gpu_small_blurs_are_right) {
    assert_gpu_rungs_are_right("stencil", "n=1040",
                               (const char *const[]){"n=1", "n=2", "n=5", "n=16", "n=31", "n=33", "n=48",
                                                     "n=512", "n=528", "n=1009", "n=1040", NULL});
}

TEST(gpu_check_sees_a_picture_of_another_width) {
    OpenRung whole = open_rung("stencil", "tuned", "n=1024");
    assert_true(run_and_check(whole).ok);
    assert_false(check_after(whole, rung_changed(whole, "stencil", "tuned", "n=1008")).ok);
}

TEST(gpu_result_waits_on_the_gpu_for_the_window) {
    const Picture *of_gpu =
        record_picture(measure_mode(gpu_setup(), "stencil", "tuned", "n=512"), BLURRED_PICTURE);
    const Picture *of_cpu =
        record_picture(measure_mode(cpu_setup(), "stencil", "cpu", "n=512"), BLURRED_PICTURE);
    assert_non_null(of_gpu->device_rgb);
    assert_memory_equal(of_gpu->rgb, of_cpu->rgb, picture_bytes(of_cpu));
}
