// The histogram: its inputs, its check, and its warps' banks.
#include "app/lessons/histogram/histogram.h"
#include "tests/support/support.h"

static int bins_in_use(ByteInput input) {
    enum { N = 100003 };
    const unsigned *counts = true_counts(input, N);
    unsigned total = 0;
    int used = 0;
    for (int bin = 0; bin < BIN_COUNT; bin++) {
        total += counts[bin];
        used += counts[bin] > N / BIN_COUNT / 2;
    }
    assert_int_equal(total, N);
    return used;
}

TEST(the_inputs_are_even_uneven_and_all_in_one_bin) {
    assert_int_equal(bins_in_use(BYTES_RANDOM), BIN_COUNT);
    assert_in_range(bins_in_use(BYTES_FLOWER), 20, 220);
    assert_int_equal(bins_in_use(BYTES_EQUAL), 1);
}

static CountOnCpu *real_count;

static void count_without_the_last(const uint8_t *in, unsigned *bins, int n) {
    real_count(in, bins, n - 1);
}

static void count_without_zeroing(const uint8_t *in, unsigned *bins, int n) {
    for (int i = 0; i < n; i++)
        bins[in[i]]++;
}

TEST(the_loop_passes_and_a_spoiled_count_fails) {
    const char *const knobs[] = {"n=1", "n=4097 input=flower", "n=1009 input=equal"};
    for (size_t i = 0; i < G_N_ELEMENTS(knobs); i++) {
        OpenRung rung = open_rung("histogram", "cpu", knobs[i]);
        assert_true(run_and_check(rung).ok);
        real_count = (CountOnCpu *)rung.run.code;
        rung.run.code = (const void *)count_without_the_last;
        assert_false(run_and_check(rung).ok);
        rung.run.code = (const void *)count_without_zeroing;
        assert_false(run_and_check(rung).ok);
    }
}

static double worst_ways(const char *mode, const char *knobs) {
    skip_without_cpu_runner();
    Record *record = blank_record("histogram", mode, knobs);
    warp_atomics_add_to_record(record);
    const Series *atomics = record_series(record, figure_warp_atomics);
    assert_int_equal(atomics->rows, WATCHED_ATOMICS);
    double worst = 0;
    for (int row = 0; row < atomics->rows; row++)
        worst = fmax(worst, series_at(atomics, row, ATOMIC_WAYS));
    return worst;
}

TEST(a_copy_for_each_lane_ends_the_bank_conflicts) {
    assert_true(worst_ways("coarsened", "input=random") >= 3);
    assert_near(worst_ways("tuned", "input=random"), 1, 0);
    assert_near(worst_ways("tuned", "input=flower"), 1, 0);
}

TEST(the_input_changes_the_queues_on_screen) {
    assert_contains(screen_text(replay_rung("histogram", "global", "input=equal")),
                    "the longest queue began with 48");
    assert_contains(screen_text(replay_rung("histogram", "private", "input=equal")), "make only 3 atomics");
    assert_contains(screen_text(replay_rung("histogram", "global", "")), "the longest queue began with 10");
}

TEST(a_change_gets_no_credit_at_a_size_that_is_all_launch) {
    const char *small = screen_text(replay_rung("histogram", "coarsened", "n=2^16"));
    assert_contains(small, "goes on launching the kernels");
    assert_null(strstr(small, "a thread makes it"));
    assert_contains(screen_text(replay_rung("histogram", "coarsened", "n=2^24")), "a thread makes it");
}

TEST(the_lessons_own_counter_reaches_bench) {
    json_t *rows = json_lines(
        petalscope("bench", "histogram", "--mode", "tuned", "--replay", "builtin", "--format", "json").out);
    assert_near(json_number_value(json_object_get(field(rows, 0, "counters"), "atomic_turns")), 1, 0.25);
}

TEST(gpu_small_counts_are_right) {
    assert_gpu_rungs_are_right("histogram", "n=1000003",
                               (const char *const[]){"n=1", "n=15 input=equal", "n=17 input=flower", "n=1023",
                                                     "n=65537 input=equal", "n=1000003 input=flower",
                                                     "n=1000003", NULL});
}

TEST(gpu_large_counts_are_right) {
    assert_gpu_rungs_are_right("histogram", "n=16777217",
                               (const char *const[]){"n=16777215", "n=16777217 input=equal", NULL});
}

TEST(gpu_check_sees_a_dropped_byte) {
    OpenRung whole = open_rung("histogram", "tuned", "n=1000003");
    assert_true(run_and_check(whole).ok);
    assert_false(check_after(whole, rung_changed(whole, "histogram", "tuned", "n=1000002")).ok);
}
