// Matrix multiply: its judge, every mode, and helpers that are missing, die or hang.
#include <glib/gstdio.h>
#include <string.h>

#include "app/lessons/matmul/matmul.h"
#include "base/child.h"
#include "kernels/device/resources.h"
#include "tests/support/support.h"

static const int sides[] = {1, 17, 1000, 1025};

TEST(the_judge_sees_one_wrong_entry_among_many) {
    enum { N = 300 };
    float *a = keep(g_new(float, 3 * N * N), g_free), *b = a + N * N, *c = b + N * N;
    matrix_fill(a, MATRIX_A, N, 0, N);
    matrix_fill(b, MATRIX_B, N, 0, N);
    multiply_by_loops(a, b, c, N, true, NULL);
    assert_true(product_is_right(product_check(c, N, 0, N)));
    assert_true(product_is_right(product_check(c + 7 * N, N, 7, 3)));
    c[N * N - 1] += 0.05f;
    assert_false(product_is_right(product_check(c, N, 0, N)));
    c[N * N - 1] = NAN;
    assert_false(product_is_right(product_check(c, N, 0, N)));
}

static bool cubic(void *ms_at_1000, int n, double *ms, G_GNUC_UNUSED Error *error) {
    *ms = *(double *)ms_at_1000 * pow(n / 1000.0, 3);
    return true;
}

TEST(a_slow_mode_shrinks_to_its_budget) {
    Error error;
    int n;
    assert_works(fit_multiply(cubic, &(double){100}, 4096, 100, &n, &error));
    assert_int_equal(n, 960);
    assert_works(fit_multiply(cubic, &(double){1}, 4096, 100, &n, &error));
    assert_int_equal(n, 4096);
    assert_contains(record_text(measure_mode(cpu_setup(), "matmul", "serial", "n=16384"), figure_note),
                    "to fit its time budget");
}

static void need(const Setup *setup, int mode) {
    const char *why_unavailable = mode_why_unavailable(&matmul_lesson, mode, &setup->machine);
    if (why_unavailable)
        skip_because(why_unavailable);
}

static void right_at_sides(const Setup *setup, int first, int last, int least, int most) {
    set_variable("PETALSCOPE_FULL_SIZE", "1");
    for (int mode = first; mode <= last; mode++) {
        need(setup, mode);
        for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
            if (sides[i] < least || sides[i] > most)
                continue;
            const Record *record =
                measure_mode(setup, "matmul", matmul_lesson.modes[mode].name, text_of("n=%d", sides[i]));
            assert_near(record_figure(record, figure_n_used), sides[i], 0);
            assert_near(record_figure(record, figure_on_gpu), setup->machine.gpu_count > 0, 0);
        }
    }
}

static void right_at_every_side(const Setup *setup, int first, int last) {
    right_at_sides(setup, first, last, 1, MAX_MATRIX_SIDE);
}

TEST(cpu_modes_are_right_at_small_sides) {
    right_at_sides(cpu_setup(), MATMUL_SERIAL, MATMUL_BLAS, 1, 256);
}

TEST(cpu_modes_are_right_at_large_sides) {
    right_at_sides(cpu_setup(), MATMUL_SERIAL, MATMUL_BLAS, 257, MAX_MATRIX_SIDE);
}

TEST(openacc_says_when_it_ran_on_the_host) {
    need(cpu_setup(), MATMUL_OPENACC);
    measure_mode(cpu_setup(), "matmul", "openacc", "n=1");
    assert_contains(record_text(measure_mode(cpu_setup(), "matmul", "openacc", "n=17"), figure_ran_on),
                    "the host");
}

TEST(gpu_kernels_are_right) {
    right_at_every_side(gpu_setup(), MATMUL_NAIVE, MATMUL_CUBLAS);
}

TEST(gpu_openacc_is_right) {
    right_at_every_side(gpu_setup(), MATMUL_OPENACC, MATMUL_OPENACC);
}

// Each kernel once, with both sizes of tile, for compute-sanitizer.
TEST(gpu_each_kernel_once) {
    gpu_setup();
    Error error;
    for (Gemm gemm = GEMM_NAIVE; gemm <= GEMM_TENSOR + 2; gemm++) {
        int n = gemm <= GEMM_TENSOR ? 129 : 1793;
        if (n > 129 && g_getenv("PETALSCOPE_TEST_SMALL"))
            break;
        void *resources = keep(matmul_kernels.open(n, &error), resources_close);
        double ms;
        need(gpu_setup(), MATMUL_NAIVE + (int)MIN(gemm, GEMM_TENSOR));
        assert_works(resources && matmul_kernels.reset(resources, &error) &&
                     matmul_kernels.trip(resources, n == 129 ? gemm : gemm - 2, &ms, &error));
        assert_true(product_is_right(product_check(matmul_kernels.product(resources), n, 0, n)));
    }
}

// As a cluster's user would: one mpirun measures every mode that can run, and petalscope replays it.
static void ring_is_right(int ranks, int side, size_t modes) {
    const char *path = scratch(text_of("ring-%d-%d.json.gz", ranks, side));
    assert_status(run_command("PETALSCOPE_FULL_SIZE=1", "ASAN_OPTIONS=detect_leaks=0" /* Open MPI leaks */,
                              "OMPI_MCA_plm_rsh_agent=sh", MPIRUN, "--allow-run-as-root", "--oversubscribe",
                              "--mca", "pml", "ob1", "--mca", "btl", "self,vader", "-n", text_of("%d", ranks),
                              (char *)keep(helper_path("petalscope-mpi"), g_free), "--set",
                              text_of("n=%d", side), "--budget", "0", "--record", path),
                  0);
    json_t *rows =
        json_lines(petalscope("bench", "--device", "cpu", "--replay", path, "--format", "json").out);
    for (size_t row = MATMUL_MPI_BLAS; row < MATMUL_MPI_BLAS + modes; row++) {
        assert_true(json_is_true(field(rows, row, "ok")));
        assert_near(number_field(rows, row, "n_used"), side, 0);
        assert_int_equal(json_integer_value(json_object_get(field(rows, row, "knobs"), "ranks")), ranks);
    }
}

static void ring_is_right_with(const Setup *setup, int ranks) {
    need(setup, MATMUL_MPI_BLAS);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        ring_is_right(ranks, sides[i], setup->machine.gpu_count ? 4 : 1);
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
    need(cpu_setup(), MATMUL_MPI_BLAS);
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
    need(cpu_setup(), MATMUL_MPI_BLAS);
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
    command_run(app, COMMAND_MODE, MATMUL_MPI_BLAS);
    while (line_count(run_command("cat", scratch("pids")).out) < 2)
        g_usleep(20000);
    press_keys(app, "1");
    app_settled(app, true);
    no_rank_is_left();
}
