// Matrix multiply: its check, every mode, and helpers that are missing, die or hang.
#include <glib/gstdio.h>
#include <string.h>

#include "app/lessons/matmul/matmul.h"
#include "app/measure/cpu_run.h"
#include "base/child.h"
#include "tests/support/support.h"

static const int sides[] = {1, 17, 1000, 1025};

TEST(the_judge_sees_one_wrong_entry_among_many) {
    enum { N = 300 };
    float *a = keep(g_new(float, 3 * N * N), g_free), *b = a + N * N, *c = b + N * N;
    matrix_fill(a, MATRIX_A, N, 0, N);
    matrix_fill(b, MATRIX_B, N, 0, N);
    const HostRung *loops = open_rung("matmul", "openmp", "n=1").run.code;
    loops->multiply(a, b, c, N);
    assert_true(product_is_right(product_check(c, N, 0, N)));
    assert_true(product_is_right(product_check(c + 7 * N, N, 7, 3)));
    c[N * N - 1] += 0.05f;
    assert_false(product_is_right(product_check(c, N, 0, N)));
    c[N * N - 1] = NAN;
    assert_false(product_is_right(product_check(c, N, 0, N)));
}

static const HostRung *real_rung;

static void product_of_zeros(G_GNUC_UNUSED const float *a, G_GNUC_UNUSED const float *b, float *c, size_t n) {
    memset(c, 0, n * n * sizeof *c);
}

static void product_without_the_last(const float *a, const float *b, float *c, size_t n) {
    float before = c[n * n - 1];
    real_rung->multiply(a, b, c, n);
    c[n * n - 1] = before;
}

static void product_with_a_nan(const float *a, const float *b, float *c, size_t n) {
    real_rung->multiply(a, b, c, n);
    c[n * n / 2] = NAN;
}

TEST(a_spoiled_product_fails) {
    const HostRung spoilers[] = {{product_of_zeros}, {product_without_the_last}, {product_with_a_nan}};
    OpenRung rung = open_rung("matmul", "serial", "n=100");
    real_rung = rung.run.code;
    for (size_t i = 0; i < G_N_ELEMENTS(spoilers); i++) {
        OpenRung spoiled = rung;
        spoiled.run.code = &spoilers[i];
        assert_true(run_and_check(rung).ok);
        assert_false(run_and_check(spoiled).ok);
    }
}

TEST(one_thread_finishes_its_rows_from_the_top) {
    const Series *order = record_series(measure_mode(cpu_setup(), "matmul", "serial", "n=100"), figure_order);
    assert_int_equal(order->rows, MAX_ORDER_SIDE);
    for (int row = 0; row < order->rows; row++)
        assert_near(series_at(order, row, 0), row / (order->rows - 1.0), 1e-4);
    assert_int_equal(record_series(measure_mode(cpu_setup(), "matmul", "openmp", "n=17"), figure_order)->rows,
                     17);
}

static bool cubic(void *ms_at_1000, double n, double *ms, G_GNUC_UNUSED Error *error) {
    *ms = *(double *)ms_at_1000 * pow(n / 1000, 3);
    return true;
}

TEST(a_slow_mode_shrinks_to_its_budget) {
    Error error;
    double n;
    assert_works(shrink_size(matmul_shrink(100), cubic, &(double){100}, 4096, &n, &error));
    assert_near(n, 960, 0);
    assert_works(shrink_size(matmul_shrink(100), cubic, &(double){1}, 4096, &n, &error));
    assert_near(n, 4096, 0);
    assert_contains(record_text(measure_mode(cpu_setup(), "matmul", "serial", "n=16384"), figure_note),
                    "to fit its time budget");
}

static int mode_named(const char *name) {
    return lesson_mode_index(&matmul_lesson, name);
}

static void need(const Setup *setup, const char *mode) {
    const char *why_unavailable = mode_why_unavailable(&matmul_lesson, mode_named(mode), &setup->machine);
    if (why_unavailable)
        skip_because(why_unavailable);
}

// The rungs of that program, or of none, that need so many GPUs.
static void right_at_sides(const Setup *setup, const char *program, int gpus, int least, int most) {
    set_variable("PETALSCOPE_FULL_SIZE", "1");
    for (int m = 0; m < matmul_lesson.mode_count; m++) {
        const Mode *mode = &matmul_lesson.modes[m];
        if (!mode_has(mode, "program", program) || mode->gpus != gpus)
            continue;
        need(setup, mode->name);
        for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
            if (sides[i] < least || sides[i] > most)
                continue;
            const Record *record = measure_mode(setup, "matmul", mode->name, text_of("n=%d", sides[i]));
            assert_near(record_figure(record, figure_n_used), sides[i], 0);
            assert_near(record_figure(record, figure_on_gpu), setup->machine.gpu_count > 0, 0);
        }
    }
}

TEST(cpu_modes_are_right_at_small_sides) {
    right_at_sides(cpu_setup(), "", 0, 1, 256);
}

TEST(cpu_modes_are_right_at_large_sides) {
    right_at_sides(cpu_setup(), "", 0, 257, MAX_MATRIX_SIDE);
}

TEST(openacc_says_when_it_ran_on_the_host) {
    need(cpu_setup(), "openacc");
    measure_mode(cpu_setup(), "matmul", "openacc", "n=1");
    assert_contains(record_text(measure_mode(cpu_setup(), "matmul", "openacc", "n=17"), figure_ran_on),
                    "the host");
}

TEST(gpu_kernels_are_right) {
    right_at_sides(gpu_setup(), "", 1, 1, MAX_MATRIX_SIDE);
}

TEST(gpu_openacc_is_right) {
    right_at_sides(gpu_setup(), "acc", 0, 1, MAX_MATRIX_SIDE);
}

static const char *const tiled_modes[] = {"shared", "coarsened"};

// The shared test of every rung has the default tile, at several sizes.
TEST(smaller_tiles_are_right_on_cpu_runner) {
    skip_without_cpu_runner();
    for (size_t m = 0; m < G_N_ELEMENTS(tiled_modes); m++)
        for (int tile = 8; tile <= 16; tile *= 2) {
            Settings settings = lesson_defaults(&matmul_lesson);
            Error error;
            assert_works(lesson_apply(&matmul_lesson, text_of("n=127 tile=%d", tile), &settings, &error));
            json_t *report =
                keep(cpu_run_check(&matmul_lesson, mode_named(tiled_modes[m]), &settings, &error),
                     (GDestroyNotify)json_delete);
            assert_true(json_is_true(json_object_get(report, "ok")));
            const json_t *launch = json_array_get(json_object_get(report, "launches"), 0);
            assert_int_equal(json_integer_value(json_array_get(json_object_get(launch, "block"), 0)), tile);
        }
}

static void runs_once(const char *mode, const char *knobs) {
    need(gpu_setup(), mode);
    OpenRung rung = open_rung("matmul", mode, knobs);
    assert_true(run_and_check(rung).ok);
}

// Each kernel once, with both sizes of tile, for compute-sanitizer.
TEST(gpu_each_kernel_once) {
    for (int mode = 0; mode < matmul_lesson.mode_count; mode++)
        if (has_own_kernel(&matmul_lesson.modes[mode]))
            runs_once(matmul_lesson.modes[mode].name, "n=129");
    for (size_t m = 0; m < G_N_ELEMENTS(tiled_modes); m++) {
        runs_once(tiled_modes[m], "n=129 tile=8");
        runs_once(tiled_modes[m], "n=129 tile=16");
    }
    if (g_getenv("PETALSCOPE_TEST_SMALL"))
        return;
    runs_once("tuned", "n=1793");
    runs_once("tensor", "n=1793");
    runs_once("half", "n=1793");
}

// The GPU starts blocks in the order of their numbers, and cannot hold all of these at once.
TEST(gpu_tiles_are_seen_to_finish_from_the_top) {
    const Record *record = measure_mode(gpu_setup(), "matmul", "shared", "n=2048");
    const Series *order = record_series(record, figure_order);
    assert_near(record_figure(record, figure_tile_rows), 32, 0);
    assert_near(record_figure(record, figure_tile_columns), 32, 0);
    if (order->rows == 0)
        skip_because("the GPU did not run the watcher beside the kernel");
    assert_true(series_at(order, 0, 0) < 0.5);
    assert_true(series_at(order, order->rows - 1, order->columns - 1) > 0.5);
}

// As a cluster's user would: one mpirun measures every mode that can run, and petalscope replays it.
static void ring_is_right(int ranks, int side, int gpus) {
    const char *path = scratch(text_of("ring-%d-%d.json.gz", ranks, side));
    assert_status(run_command("PETALSCOPE_FULL_SIZE=1", "ASAN_OPTIONS=detect_leaks=0" /* Open MPI leaks */,
                              "OMPI_MCA_plm_rsh_agent=sh", MPIRUN, "--allow-run-as-root", "--oversubscribe",
                              "--mca", "pml", "ob1", "--mca", "btl", "self,vader", "-n", text_of("%d", ranks),
                              (char *)keep(helper_path("petalscope-mpi"), g_free), "--set",
                              text_of("n=%d", side), "--budget", "0", "--record", path),
                  0);
    json_t *rows =
        json_lines(petalscope("bench", "--device", "cpu", "--replay", path, "--format", "json").out);
    for (int row = 0; row < matmul_lesson.mode_count; row++) {
        if (!runs_on_a_ring(&matmul_lesson.modes[row]) || matmul_lesson.modes[row].gpus > gpus)
            continue;
        assert_true(json_is_true(field(rows, row, "ok")));
        assert_near(number_field(rows, row, "n_used"), side, 0);
        assert_int_equal(json_integer_value(json_object_get(field(rows, row, "knobs"), "ranks")), ranks);
    }
}

static void ring_is_right_with(const Setup *setup, int ranks) {
    need(setup, "mpi-blas");
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        ring_is_right(ranks, sides[i], setup->machine.gpu_count);
}

TEST(the_blas_ring_is_right) {
    for (int ranks = 1; ranks <= 3; ranks++)
        ring_is_right_with(cpu_setup(), ranks);
}

TEST(gpu_rings_of_1_are_right) {
    ring_is_right_with(gpu_setup(), 1);
}

TEST(gpu_rings_of_2_are_right) {
    ring_is_right_with(gpu_setup(), 2);
}

TEST(gpu_rings_of_3_are_right) {
    ring_is_right_with(gpu_setup(), 3);
}

TEST(the_lesson_starts_more_ranks_than_cores_and_gets_a_lane_each) {
    need(cpu_setup(), "mpi-blas");
    const Record *record = measure_mode(cpu_setup(), "matmul", "mpi-blas", "n=50 ranks=5");
    assert_int_equal(spans_of(record, "rank 4", SPAN_CPU_WORK), 5);
    assert_int_equal(spans_of(record, "rank", SPAN_PEER), 20);
}

TEST(missing_helpers_name_their_packages) {
    Result result =
        run_command(text_of("PETALSCOPE_HELPERS=%s", scratch("none")), program_path(), "list", "matmul");
    assert_contains(result.out, "install gcc-offload-nvptx");
    assert_contains(result.out, "install libopenmpi-dev");
}

// Stand-in ranks note their numbers. Rank 1 then does the deed, and rank 0 waits for ever.
static void ranks_that(const char *deed) {
    need(cpu_setup(), "mpi-blas");
    const char *script =
        text_of("#!/bin/sh\necho $$ >>%s\nsleep 1\n[ $OMPI_COMM_WORLD_RANK = 0 ] || %s\nexec sleep 600\n",
                scratch("pids"), deed);
    assert_int_equal(g_chmod(scratch_file("helpers/petalscope-mpi", script, strlen(script)), 0755), 0);
    set_variable("PETALSCOPE_HELPERS", scratch("helpers"));
}

static void no_rank_is_left(void) {
    char **pids =
        keep(g_strsplit(run_command("cat", scratch("pids")).out, "\n", -1), (GDestroyNotify)g_strfreev);
    assert_int_equal(g_strv_length(pids), 3);
    for (int i = 0; i < 2; i++) {
        const char *stat = run_command("cat", text_of("/proc/%s/stat", pids[i])).out;
        assert_true(!*stat || strstr(stat, ") Z "));
    }
}

TEST(a_rank_that_dies_becomes_a_message) {
    ranks_that("kill -SEGV $$");
    assert_contains(try_mode(cpu_setup(), "matmul", "mpi-blas", "")->problem, "rank 1 exited on signal 11");
    no_rank_is_left();
}

TEST(a_rank_that_hangs_becomes_a_message) {
    ranks_that("kill -STOP $$");
    set_variable("PETALSCOPE_PATIENCE", "4");
    assert_contains(try_mode(cpu_setup(), "matmul", "mpi-blas", "")->problem, "it hung");
    no_rank_is_left();
}

TEST(a_key_cancels_a_job_and_its_ranks) {
    ranks_that("true");
    App *app = start_app(cpu_setup(), "vecadd");
    app->state.lesson = lesson_index("matmul");
    command_run(app, COMMAND_MODE, mode_named("mpi-blas"));
    while (line_count(run_command("cat", scratch("pids")).out) < 2)
        g_usleep(20000);
    press_keys(app, "1");
    app_settled(app, true);
    no_rank_is_left();
}
