// Attention: its check, its memory, its traffic, and what its screens say.
#include "app/lessons/attention/view.h"
#include "tests/cpu_runner/running.h"
#include "tests/gpu/tensor_cores.h"

static const char *const modes[] = {"unfused", "online-softmax", "flash", "tuned"};

TEST(the_check_catches_a_plain_softmax_and_other_mistakes) {
    assert_right(run_fixture("only_right_attention_passes"), "the test of attention's check");
}

TEST(the_runners_halves_round_as_a_gpus_do) {
    assert_right(run_fixture("halves_round_to_nearest_even"), "the conversion to FP16");
}

TEST(no_length_takes_2_gb) {
    for (int n = 1; n <= LONGEST_SEQUENCE; n++) {
        assert_in_range(heads_that_fit(n), 1, ATTENTION_HEADS);
        assert_true(input_and_output_bytes(n) + heads_that_fit(n) * score_bytes_of_a_head(n) < 2e9);
    }
    assert_int_equal(heads_that_fit(4096), 16);
}

// Each trip moves the scores of all the heads, and the picture lists the trips.
static void assert_traffic(const Record *record, int trips) {
    double n = record_figure(record, figure_n_used), scores = ATTENTION_HEADS * score_bytes_of_a_head(n);
    assert_near(record_figure(record, figure_dram_bytes) / scores, trips, 0.15);
}

TEST(the_recorded_counters_show_the_trips_that_are_drawn) {
    const int trips[] = {UNFUSED_TRIPS, 2, 0, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        const Record *record = shipped_record("attention", modes[i], "n=4096");
        assert_near(record_figure(record, figure_n_used), 4096, 0);
        assert_traffic(record, trips[i]);
        assert_true(record_figure(record, figure_largest_score) > 89);
    }
}

TEST(the_running_maximum_ends_at_the_true_total) {
    RunningTotal last = running_total_after(EXAMPLE_KEYS);
    double total = 0;
    for (int key = 0; key < EXAMPLE_KEYS; key++)
        total += exp(example_scores[key]);
    assert_near(last.total * exp(last.largest), total, 1e-9 * total);
    assert_contains(screen_text(replay_rung("attention", "online-softmax", "")), "× 0.135");
}

TEST(the_memory_panel_says_what_was_allocated) {
    App *app = replay_rung("attention", "unfused", "n=4096");
    app->state.panel = "memory";
    assert_contains(screen_text(app), "1.1 GiB");
    assert_contains(screen_text(app), "16 of the 64 heads");
    app = replay_rung("attention", "flash", "n=4096");
    app->state.panel = "memory";
    assert_contains(screen_text(app), "128 MiB");
}

// Around the tiles of 16, 64, 128 and 192, and once round the ring of stages.
TEST(gpu_rungs_are_right_at_lengths_that_no_tile_divides) {
    const int lengths[] = {1, 2, 15, 63, 65, 127, 128, 129, 191, 193, 257, 641, 1009, 2049, 4097};
    for (size_t m = 0; m < G_N_ELEMENTS(modes); m++) {
        if (mode_why_unavailable(&attention_lesson, (int)m, &gpu_setup()->machine))
            continue;
        for (size_t i = 0;
             i < G_N_ELEMENTS(lengths) && (lengths[i] < 700 || !g_getenv("PETALSCOPE_TEST_SMALL")); i++) {
            OpenRung rung = open_rung("attention", modes[m], text_of("n=%d", lengths[i]));
            assert_true(run_and_check(rung).ok);
            attention_forget_wgmma(rung.buffers);
            assert_true(run_and_check(rung).ok);
            release_early(rung.buffers);
        }
    }
}

TEST(gpu_the_longest_sequence_is_right) {
    if (why_no_tensor_cores(&gpu_setup()->machine))
        skip_because(why_no_tensor_cores(&gpu_setup()->machine));
    assert_true(run_and_check(open_rung("attention", "tuned", "n=16384")).ok);
    assert_true(run_and_check(open_rung("attention", "unfused", "n=16383")).ok);
}

TEST(gpu_counters_show_the_fall_in_traffic) {
    assert_traffic(count_mode("attention", "unfused", "n=2048"), UNFUSED_TRIPS);
    assert_traffic(count_mode("attention", "online-softmax", "n=2048"), 2);
    assert_traffic(count_mode("attention", "flash", "n=2048"), 0);
}
