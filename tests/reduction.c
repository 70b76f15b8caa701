// The reduction: its sums, its check and its tree.
#include <string.h>

#include "app/lessons/reduction/reduction.h"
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

static TreeStep recorded_step(const char *name, int level) {
    int mode = lesson_mode_index(&reduction_lesson, name);
    Settings defaults = lesson_defaults(&reduction_lesson);
    Tree tree = tree_of(recording_nearest(cpu_setup()->recording, &reduction_lesson, mode, &defaults));
    return tree_step(&tree, level);
}

TEST(the_recorded_trees_show_divergence_and_conflicts_where_they_occur) {
    TreeStep interleaved = recorded_step("interleaved", 1), strided = recorded_step("strided", 1);
    TreeStep sequential = recorded_step("sequential", 1);
    assert_true(interleaved.workers == 32 && interleaved.divergent[0] && interleaved.divergent[1]);
    assert_int_equal(interleaved.conflict_ways, 1);
    assert_false(strided.divergent[0] || strided.divergent[1]);
    assert_int_equal(strided.conflict_ways, 2);
    assert_false(sequential.divergent[0]);
    assert_int_equal(sequential.conflict_ways, 1);
    assert_int_equal(recorded_step("sequential", 6).workers, 1);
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
    skip_without_cpu_runner();
    int trees = 0;
    for (int mode = 0; mode < reduction_lesson.mode_count; mode++) {
        Settings defaults = lesson_defaults(&reduction_lesson);
        g_autoptr(Record) record = record_new(&reduction_lesson, mode, &defaults);
        tree_add_to_record(record);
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
