// Matrix multiply on the tensor cores: its checks, its accuracy, and which kernel it picks.
#include "tests/gpu/tensor_cores.h"

#include "app/lessons/matmul/fragments.h"
#include "app/lessons/matmul/matmul.h"
#include "tests/support/support.h"

static void skip_without_cuda_code(void) {
    if (!wgmma_descriptor)
        skip_because("this build has no CUDA");
}

static void need_tensor_cores(void) {
    if (why_no_tensor_cores(&gpu_setup()->machine))
        skip_because(why_no_tensor_cores(&gpu_setup()->machine));
}

TEST(our_halves_are_those_that_cuda_rounds_to) {
    enum { N = 700 }; // enough for ties, and for some entries below the smallest normal half
    skip_without_cuda_code();
    uint16_t *halves = keep(g_new(uint16_t, N * N), g_free);
    matrix_fill_halves(halves, MATRIX_B, N);
    int subnormal = 0;
    for (int i = 0; i < N * N; i++) {
        assert_int_equal(halves[i], half_bits_by_cuda(matrix_entry(MATRIX_B, i / N, i % N)));
        subnormal += (halves[i] & 0x7c00) == 0;
    }
    assert_true(subnormal > 0);
}

static double with_bits(double value, int bits) {
    int exponent;
    double fraction = frexp(value, &exponent);
    return ldexp(rint(ldexp(fraction, bits)), exponent - bits);
}

static float *product_with_bits(int n, int input_bits, int sum_bits) {
    float *c = keep(g_new0(float, (size_t)n *n), g_free);
    for (int i = 0; i < n * n; i++)
        for (int k = 0; k < n; k++)
            c[i] = (float)with_bits(c[i] + with_bits(matrix_entry(MATRIX_A, i / n, k), input_bits) *
                                               with_bits(matrix_entry(MATRIX_B, k, i % n), input_bits),
                                    sum_bits);
    return c;
}

TEST(the_check_of_halves_wants_16_bit_inputs_and_float_sums) {
    enum { N = 70, HALF_BITS = 11, FLOAT_BITS = 24 };
    float *right = product_with_bits(N, HALF_BITS, FLOAT_BITS);
    Check check = half_product_verdict(right, N);
    assert_true(check.ok);
    assert_near(check.error, 2.6e-4, 0.4e-4);
    assert_true(check.exact_error < 1e-6);
    assert_false(half_product_verdict(product_with_bits(N, HALF_BITS, HALF_BITS), N).ok);
    assert_false(half_product_verdict(product_with_bits(N, FLOAT_BITS, FLOAT_BITS), N).ok);
    right[N * N - 1] += 0.01f;
    assert_false(half_product_verdict(right, N).ok);
    right[N * N - 1] = NAN;
    assert_false(half_product_verdict(right, N).ok);
}

// The PTX manual's fields: the address from bit 0, the two strides from 16 and 32, and the swizzle from 62.
TEST(a_descriptor_has_its_fields_where_the_manual_says) {
    skip_without_cuda_code();
    assert_int_equal(wgmma_descriptor(0x400, 0, 8192), 0x4000004002000040);
    assert_int_equal(wgmma_descriptor(0x38400, 2048 + 32, 16384), 0x40000040040038c2);
}

TEST(the_host_refuses_what_tma_cannot_copy) {
    skip_without_cuda_code();
    _Alignas(16) char memory[32] = {0};
    Error error;
    assert_false(try_tensor_map(memory + 2, 64, 64, 64, &error));
    assert_contains(error.text, "16 bytes");
    assert_false(try_tensor_map(memory, 64, 60, 64, &error));
    assert_contains(error.text, "16 bytes");
    assert_false(try_tensor_map(memory, 0, 64, 64, &error));
    assert_contains(error.text, "empty");
    assert_false(try_tensor_map(memory, 64, 64, 264, &error));
    assert_contains(error.text, "not 264");
}

TEST(a_wait_gives_up_after_a_second_and_the_next_at_once) {
    enum { MILLISECOND = 1000000 };
    skip_without_cuda_code();
    unsigned gave_up = 0;
    int looks;
    assert_true(try_wait(900, MILLISECOND, &gave_up, &looks));
    assert_true(try_wait(3, 2000 * MILLISECOND, &gave_up, &looks)); // a block that was paused
    assert_int_equal(gave_up, 0);
    assert_false(try_wait(INT_MAX, MILLISECOND, &gave_up, &looks));
    assert_in_range(looks, 1000, 1005);
    assert_int_equal(gave_up, 1);
    assert_false(try_wait(INT_MAX, MILLISECOND, &gave_up, &looks));
    assert_in_range(looks, 1, 5);
}

// The PTX manual's table for m16n8k16, at lane 13: group 3, and place 1 in it.
TEST(the_drawn_fragments_are_the_manuals) {
    const int of_a[][2] = {{3, 2}, {3, 3}, {11, 2}, {11, 3}, {3, 10}, {3, 11}, {11, 10}, {11, 11}};
    const int of_b[][2] = {{2, 3}, {3, 3}, {10, 3}, {11, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(of_a); i++)
        assert_int_equal(lane_holding_a(of_a[i][0], of_a[i][1]), 13);
    for (size_t i = 0; i < G_N_ELEMENTS(of_b); i++)
        assert_int_equal(lane_holding_b(of_b[i][0], of_b[i][1]), 13);
}

TEST(an_older_gpu_or_build_is_told_why_and_gets_the_recording) {
    const char *const rungs[][2] = {
        {"matmul", "tensor"}, {"matmul", "half"}, {"matmul", "cublas-half"}, {"attention", "tuned"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rungs); i++) {
        const Lesson *lesson = lesson_at(lesson_index(rungs[i][0]));
        int mode = lesson_mode_index(lesson, rungs[i][1]);
        Setup *setup = copy_of_setup(cpu_setup());
        Settings settings = lesson_defaults(lesson);
        setup->machine = (Machine){1, {.major = 7}};
        assert_contains(mode_why_unavailable(lesson, mode, &setup->machine), "compute capability 8.0");
        assert_non_null(setup_stand_in(setup, lesson, mode, &settings));
        assert_contains(
            mode_why_unavailable(lesson, mode, &(Machine){1, {.major = 9, .runs_older_code = true}}),
            "older GPU");
        assert_null(mode_why_unavailable(lesson, mode, &(Machine){1, {.major = 8}}));
    }
}

// The sizes reach every width of tile, a ring that goes round, and a band of tiles that is not whole.
TEST(gpu_both_kernels_of_each_rung_are_right) {
    need_tensor_cores();
    const char *const modes[] = {"tensor", "half"};
    const int sides[] = {1, 129, 641, 1153, 2303};
    for (size_t m = 0; m < G_N_ELEMENTS(modes); m++)
        for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
            OpenRung rung = open_rung("matmul", modes[m], text_of("n=%d", sides[i]));
            assert_true(run_and_check(rung).ok);
            matmul_forget_wgmma(rung.buffers);
            assert_true(run_and_check(rung).ok);
            release_early(rung.buffers);
        }
}

static double error_on_these_inputs(OpenRung rung, int n) {
    Error error;
    assert_works(rung.problem->reset(rung.buffers, &rung.run, &error));
    assert_works(problem_time(rung.problem, rung.buffers, &rung.run, false, (double[MAX_PHASES]){0}, &error));
    FloatMatrices m = matmul_host_matrices(rung.buffers);
    ProductCheck check = {0};
    for (int sample = 0; sample < 4096; sample++) {
        int at = (int)(hash32((uint32_t)sample) % (uint32_t)(n * n));
        double exact = 0;
        for (int k = 0; k < n; k++)
            exact += (double)m.a[at / n * n + k] * m.b[k * n + at % n];
        check.squared_error += (m.c[at] - exact) * (m.c[at] - exact);
        check.squared_size += exact * exact;
    }
    return product_error(check);
}

// With `mixed`, A's columns take every scale in turn, and B's rows the inverse.
static void assert_as_exact_as_cublas(int n, double of_a, double of_b, bool mixed) {
    OpenRung ours = open_rung("matmul", "tensor", text_of("n=%d", n));
    FloatMatrices m = matmul_host_matrices(ours.buffers);
    for (int i = 0; i < n * n; i++) {
        m.a[i] *= (float)(mixed ? pow(10, i % n % 31 - 15) : of_a);
        m.b[i] *= (float)(mixed ? pow(10, 15 - i / n % 31) : of_b);
    }
    double library = error_on_these_inputs(rung_changed(ours, "matmul", "cublas", ""), n);
    double with_best = error_on_these_inputs(ours, n);
    matmul_forget_wgmma(ours.buffers);
    double with_mma_sync = error_on_these_inputs(ours, n);
    print_message("n=%d, scales %g and %g: %.2g and %.2g; cuBLAS %.2g\n", n, of_a, of_b, with_best,
                  with_mma_sync, library);
    assert_true(library < 1e-5 && with_best <= library && with_mma_sync <= library);
    release_early(ours.buffers);
}

TEST(gpu_tensor_is_as_exact_as_cublas_at_any_scale) {
    need_tensor_cores();
    const int sides[] = {2, 100, 256, 1000, 2048};
    const double scales[][2] = {{1, 1}, {1e-15, 1e-15}, {1e15, 1e15}, {1e-15, 1e15}, {1e-8, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        for (size_t s = 0; s < G_N_ELEMENTS(scales); s++)
            assert_as_exact_as_cublas(sides[i], scales[s][0], scales[s][1], false);
        assert_as_exact_as_cublas(sides[i], NAN, NAN, true);
    }
}

static void assert_giving_up_is_reported(const char *lesson, const char *mode, bool (*pretend)(void *)) {
    OpenRung rung = open_rung(lesson, mode, "n=200");
    assert_true(run_and_check(rung).ok);
    assert_true(pretend(rung.buffers));
    Error error;
    assert_false(rung.problem->check(rung.buffers, &rung.run, &(Check){0}, &error));
    assert_contains(error.text, "gave up waiting");
    assert_true(run_and_check(rung).ok);
}

TEST(gpu_a_wait_that_expired_becomes_a_message) {
    need_tensor_cores();
    assert_giving_up_is_reported("matmul", "half", matmul_pretend_to_give_up);
    assert_giving_up_is_reported("attention", "tuned", attention_pretend_to_give_up);
}

// With this variable the driver passes over the code for sm_90a, as it does on any other GPU.
TEST(gpu_code_that_lacks_wgmma_picks_mma_sync) {
    need_tensor_cores();
    json_t *rows = json_lines(run_command("CUDA_FORCE_PTX_JIT=1", program_path(), "bench", "matmul", "--mode",
                                          "half", "--set", "n=300", "--format", "json")
                                  .out);
    assert_true(json_is_true(field(rows, 0, "ok")));
    assert_string_equal(text_field(rows, 0, "tensor_instruction"), "mma.sync");
}
