// The scan: its check, its networks, and the order in which blocks may start.
#include "app/lessons/scan/view.h"
#include "tests/cpu_runner/running.h"

static ScanOnCpu *real_scan;

static void scan_without_the_last(const unsigned *in, unsigned *out, int n) {
    real_scan(in, out, n - 1);
}

static void exclusive_scan(const unsigned *in, unsigned *out, int n) {
    out[0] = 0;
    real_scan(in, out + 1, n - 1);
}

// As a tile that never got the sum of those before it.
static void scan_of_two_halves(const unsigned *in, unsigned *out, int n) {
    real_scan(in, out, n / 2);
    real_scan(in + n / 2, out + n / 2, n - n / 2);
}

TEST(the_loop_passes_and_a_spoiled_scan_fails) {
    ScanOnCpu *const spoilers[] = {scan_without_the_last, exclusive_scan, scan_of_two_halves};
    measure_mode(cpu_setup(), "scan", "cpu", "n=1");
    OpenRung rung = open_rung("scan", "cpu", "n=4097");
    assert_true(run_and_check(rung).ok);
    real_scan = (ScanOnCpu *)rung.run.code;
    for (size_t i = 0; i < G_N_ELEMENTS(spoilers); i++) {
        rung.run.code = (const void *)spoilers[i];
        assert_false(run_and_check(rung).ok);
    }
}

static void assert_network(const char *mode, int work, int depth) {
    skip_without_cpu_runner();
    Record *record = blank_record("scan", mode, "");
    network_add_to_record(record);
    const Series *network = record_series(record, figure_network);
    assert_int_equal(network->rows, work);
    assert_near(series_at(network, work - 1, ADDITION_STEP), depth - 1, 0);
}

TEST(the_networks_have_the_textbooks_work_and_depth) {
    assert_network("kogge-stone", 15 + 14 + 12 + 8, 4);
    assert_network("brent-kung", 2 * 16 - 2 - 4, 2 * 4 - 1);
}

TEST(each_network_on_screen_ends_in_the_true_sums) {
    const char *const modes[] = {"cpu", "kogge-stone", "brent-kung"};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        const char *text = screen_text(replay_rung("scan", modes[i], ""));
        for (int place = 0; place < NETWORK_WIDTH; place++)
            assert_contains(text,
                            text_of("\n%d\n%d\n", small_input(place), sum_of_small_inputs(0, place + 1)));
    }
}

TEST(looking_back_is_right_in_whatever_order_blocks_start) {
    assert_right(run_fixture("look_back_is_right_in_any_order"), "look-back");
    assert_right(run_fixture("tuned_scan_is_right_in_any_order"), "tuned");
}

TEST(a_tile_taken_from_block_idx_is_caught_and_its_wait_ends) {
    assert_right(run_fixture("look_back_by_block_index_gives_up"), "the test of look-back by blockIdx");
    assert_right(run_fixture("tuned_scan_by_block_index_gives_up"), "the test of tuned by blockIdx");
}

TEST(the_recording_has_the_large_size_of_both_lessons) {
    const char *const lessons[] = {"scan", "histogram"};
    for (size_t i = 0; i < G_N_ELEMENTS(lessons); i++) {
        assert_near(record_figure(shipped_record(lessons[i], "tuned", "n=2^28"), figure_n_used), 0x1p28, 0);
        assert_near(record_figure(shipped_record(lessons[i], "cub", "n=2^28"), figure_n_used), 0x1p28, 0);
    }
}

TEST(gpu_small_scans_are_right) {
    assert_gpu_rungs_are_right("scan", "n=300007",
                               (const char *const[]){"n=1", "n=2", "n=31", "n=1023", "n=7680", "n=7681",
                                                     "n=12287", "n=12288", "n=12289", "n=300007", NULL});
}

// The last has more tiles than the second pass takes at once.
TEST(gpu_large_scans_are_right) {
    assert_gpu_rungs_are_right("scan", "n=67108865",
                               (const char *const[]){"n=4194303", "n=16777217", "n=67108865", NULL});
}

TEST(gpu_check_sees_a_dropped_number) {
    OpenRung whole = open_rung("scan", "tuned", "n=1000003");
    assert_true(run_and_check(whole).ok);
    assert_false(check_after(whole, rung_changed(whole, "scan", "tuned", "n=1000002")).ok);
}
