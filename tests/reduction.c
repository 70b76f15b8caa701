// The reduction: its sums, its check and its tree.
#include <string.h>

#include "app/lessons/reduction/tree.h"
#include "tests/faulty/faults.h"
#include "tests/support/support.h"

static const size_t awkward_sizes[] = {1,     31,    1023,    1025,          4095,         4097,
                                       65535, 65537, 1000003, (1 << 22) - 1, (1 << 22) + 1};
static const char *const types[] = {"int", "float", "double"};

TEST(one_float_accumulator_drifts) {
    const Record *record = measure_mode(cpu_setup(), "reduction", "cpu", "n=2^26");
    assert_near(record_figure(record, figure_relative_error), 0.5, 0.001); // it sticks at 2^24
    assert_near(record_figure(record, figure_exact_error), 0, 0);
    assert_near(record_figure(record, figure_error_bound), 0, 0);
}

TEST(the_loop_is_right_at_awkward_sizes) {
    for (size_t s = 0; s < 9; s++)
        for (int t = 0; t < NUMBER_TYPES; t++)
            measure_mode(cpu_setup(), "reduction", "cpu",
                         text_of("n=%zu type=%s", awkward_sizes[s], types[t]));
}

static SumOnCpu *real_sum;

static void sum_of_zeros(G_GNUC_UNUSED const void *in, G_GNUC_UNUSED size_t n, void *total) {
    memset(total, 0, sizeof(double));
}

static void sum_without_the_last(const void *in, size_t n, void *total) {
    real_sum(in, n - 1, total);
}

static void sum_of_nan(G_GNUC_UNUSED const void *in, G_GNUC_UNUSED size_t n, void *total) {
    memset(total, 0xff, sizeof(double));
}

// At 2^24 floats, the bound on one accumulator's rounding is over 1.
TEST(a_spoiled_sum_fails) {
    SumOnCpu *const spoilers[] = {sum_of_zeros, sum_without_the_last, sum_of_nan};
    for (int t = 0; t < NUMBER_TYPES; t++) {
        OpenRung rung = open_rung("reduction", "cpu",
                                  text_of("type=%s n=%s", types[t], t == NUMBER_FLOAT ? "2^24" : "1000003"));
        assert_true(run_and_check(rung).ok);
        real_sum = ((SumOnCpu *const *)rung.run.code)[t];
        for (size_t i = 0; i < G_N_ELEMENTS(spoilers); i++) {
            SumOnCpu *const spoiled[NUMBER_TYPES] = {spoilers[i], spoilers[i], spoilers[i]};
            rung.run.code = spoiled;
            assert_false(run_and_check(rung).ok);
        }
    }
}

TEST(exact_inputs_stay_within_what_a_float_can_count) {
    for (size_t n = 1 << 20; n <= (size_t)1 << 26; n *= 4) {
        double true_sum = 1 / (1 - judge_sum(NUMBER_FLOAT, INPUTS_EXACT, n, (Sum){.real = 1}).error);
        assert_true(true_sum > 0x1p20 && true_sum < 0x1p23);
    }
}

static Check sum_is_right(OpenRung buffers, const char *mode, const char *knobs) {
    OpenRung rung = rung_changed(buffers, "reduction", mode, knobs);
    Check check = run_and_check(rung);
    if (!check.ok)
        flunk("%s is wrong at %s, on %ss", mode, knobs, types[sum_type(&rung.run)]);
    return check;
}

static void every_gpu_sum_is_right(OpenRung buffers, const char *knobs) {
    for (int mode = 0; mode < reduction_lesson.mode_count; mode++)
        if (reduction_lesson.modes[mode].gpus > 0)
            sum_is_right(buffers, reduction_lesson.modes[mode].name, knobs);
}

TEST(gpu_sums_are_right_at_every_size_type_and_block) {
    for (int t = 0; t < NUMBER_TYPES; t++) {
        OpenRung buffers = open_rung("reduction", "atomic", text_of("n=2^23 type=%s", types[t]));
        for (size_t s = 0; s < G_N_ELEMENTS(awkward_sizes); s++)
            for (int block = 32; block <= 1024; block *= 2) {
                every_gpu_sum_is_right(buffers, text_of("n=%zu block=%d", awkward_sizes[s], block));
                sum_is_right(buffers, "atomic",
                             text_of("n=%zu block=%d add=cas", MIN(awkward_sizes[s], 1025), block));
            }
    }
}

// Few enough launches for compute-sanitizer.
TEST(gpu_small_sums_are_right) {
    for (int t = 0; t < NUMBER_TYPES; t++)
        every_gpu_sum_is_right(open_rung("reduction", "atomic", text_of("n=20011 type=%s", types[t])),
                               text_of("block=%d", 128 << t));
}

TEST(gpu_check_sees_a_dropped_element) {
    OpenRung buffers = open_rung("reduction", "atomic", "n=1000003 type=int");
    for (int mode = 1; mode < reduction_lesson.mode_count; mode++) {
        const char *name = reduction_lesson.modes[mode].name;
        OpenRung whole = rung_changed(buffers, "reduction", name, "n=1000003");
        assert_false(check_after(whole, rung_changed(whole, "reduction", name, "n=1000002")).ok);
    }
}

TEST(gpu_tuned_sum_repeats_its_bits) {
    OpenRung rung = open_rung("reduction", "tuned", "n=16777221 block=256");
    double first = run_and_check(rung).error;
    rung.run.passed_before = true;
    for (int i = 0; i < 200; i++)
        assert_near(run_and_check(rung).error, first, 0);
}

TEST(gpu_tuned_sum_goes_past_2_to_the_31) {
    gpu_setup();
    if (!(sizeof(int) * 0x1.1p31 < gpu_free_bytes() / 4))
        skip_unless_harm_is_allowed("takes over a quarter of this GPU's free memory");
    OpenRung rung = open_rung("reduction", "tuned", "n=2148483651 type=int block=256");
    assert_true(run_and_check(rung).ok);
}

TEST(gpu_compare_and_swap_shrinks_its_size_and_says_so) {
    const Record *record = measure_mode(gpu_setup(), "reduction", "atomic", "type=double add=cas");
    assert_true(record_figure(record, figure_n_used) < 0x1p26);
    assert_contains(record_text(record, figure_note), "under 100 ms");
}

static Record *watched(const char *name, const char *knobs) {
    skip_without_cpu_runner();
    Settings settings = lesson_defaults(&reduction_lesson);
    Error error;
    assert_works(lesson_apply(&reduction_lesson, knobs, &settings, &error));
    Record *record = record_new(&reduction_lesson, lesson_mode_index(&reduction_lesson, name), &settings);
    tree_add_to_record(record);
    return record;
}

TEST(only_the_interleaved_tree_diverges_and_only_the_strided_one_conflicts) {
    g_autoptr(Record) interleaved = watched("interleaved", "");
    g_autoptr(Record) strided = watched("strided", "");
    g_autoptr(Record) sequential = watched("sequential", "");
    BlockStep spread = block_step(interleaved, 1), packed = block_step(strided, 1);
    assert_true(spread.additions == 128 && spread.busy_warps == 16 && step_is_divergent(&spread));
    assert_true(spread.adders[15] == 0x11111111 && spread.conflict_ways == 1);
    assert_true(packed.additions == 128 && packed.busy_warps == 4 && packed.conflict_ways == 4);
    assert_true(packed.loads == 8 && packed.stores == 4);
    assert_int_equal(packed.sources[1], 6);
    assert_int_equal(block_step_count(sequential), 9);
    for (int i = 0; i < 9; i++) {
        BlockStep of_strided = block_step(strided, i), of_sequential = block_step(sequential, i);
        assert_false(step_is_divergent(&of_strided) || step_is_divergent(&of_sequential));
        assert_int_equal(of_sequential.conflict_ways, 1);
        assert_int_equal(of_sequential.additions, 256 >> i);
    }
}

TEST(the_global_tree_goes_to_memory_at_each_step_and_the_shuffles_at_none) {
    g_autoptr(Record) global = watched("global", "");
    g_autoptr(Record) shuffle = watched("shuffle", "block=1024");
    assert_int_equal(block_step(global, 1).loads, 32);
    assert_int_equal(block_step(global, 1).stores, 16);
    for (int i = 0; i < 10; i++) {
        BlockStep step = block_step(shuffle, i);
        assert_int_equal(step.loads + step.stores, 0);
        assert_int_equal(step.additions, 512 >> i);
        assert_int_equal(step.busy_warps, i < 5 ? 32 : 1);
    }
}

TEST(tuned_has_four_wide_loads_in_flight_where_shuffle_has_one_narrow_one) {
    g_autoptr(Record) shuffle = watched("shuffle", "block=64");
    g_autoptr(Record) tuned = watched("tuned", "block=64");
    g_autoptr(Record) doubles = watched("tuned", "block=64 type=double");
    assert_near(record_figure(shuffle, figure_input_loads), 1, 0);
    assert_near(record_figure(shuffle, figure_input_load_bytes), 4, 0);
    assert_near(record_figure(tuned, figure_input_loads), 4, 0);
    assert_near(record_figure(tuned, figure_input_load_bytes), 16, 0);
    assert_near(record_figure(doubles, figure_input_loads), 4, 0);
}

TEST(the_shipped_sums_give_a_bound_that_can_fail_and_an_unclamped_share) {
    const GPtrArray *records = cpu_setup()->recording->records;
    int sums = 0;
    for (unsigned i = 0; i < records->len; i++) {
        assert_false(record_figure(records->pdata[i], figure_error_bound) > 0.01);
        assert_false(record_figure(records->pdata[i], figure_limit_share) == 1);
        sums += record_figure(records->pdata[i], figure_exact_error) == 0;
    }
    assert_true(sums >= reduction_lesson.mode_count);
}

TEST(the_cpu_runner_gives_each_tree_the_sum_of_its_inputs) {
    int trees = 0;
    for (int mode = 0; mode < reduction_lesson.mode_count; mode++) {
        g_autoptr(Record) record = watched(reduction_lesson.modes[mode].name, "block=64");
        if (!*mode_says(&reduction_lesson.modes[mode], "tree"))
            continue;
        Tree tree = tree_of(record);
        int total = 0;
        for (int cell = 0; cell < TREE_WIDTH; cell++)
            total += tree.cells[0][cell].value;
        assert_true(total > 0);
        assert_int_equal(tree.cells[TREE_LEVELS - 1][0].value, total);
        trees++;
    }
    assert_true(trees >= 6);
}
