// Statistics, the harness, knobs and the way figures are written.
#include "app/measure/sampling.h"
#include "tests/support/support.h"

TEST(an_outlier_moves_neither_median_nor_spread) {
    Summary calm = summarise((double[]){11, 9, 10, 12, 8}, 5),
            wild = summarise((double[]){11, 9, 10, 900, 8}, 5);
    assert_near(calm.median, 10, 0);
    assert_near(calm.spread, 0.1, 1e-12);
    assert_near(wild.median, 10, 0);
    assert_near(wild.spread, 0.1, 1e-12);
    assert_true(wild.p99 > 800);
}

TEST(overlapping_intervals_count_once) {
    assert_near(intervals_covered((Interval[]){{7, 9}, {0, 4}, {1, 2}, {3, 5}, {6, 6}}, 5), 7, 0);
    assert_near(intervals_covered(NULL, 0), 0, 0);
}

TEST(quantiles_interpolate_and_no_samples_give_no_figures) {
    double samples[101];
    for (int i = 0; i <= 100; i++)
        samples[i] = 100 - i;
    assert_near(summarise(samples, 101).p99, 99, 1e-9);
    assert_near(summarise(samples, 2).median, 99.5, 0);
    assert_true(isnan(summarise(samples, 0).median));
}

typedef struct {
    int calls, fail_at;
    double jitter;
    bool right;
} Fake;

static bool fake_sample(void *context, double ms[MAX_PHASES], Error *error) {
    Fake *fake = context;
    ms[0] = fake->calls == 0 ? 5000 : 10 + fake->jitter * (fake->calls % 5 - 2);
    ms[1] = 3;
    return ++fake->calls != fake->fail_at || fail(error, "it broke");
}

static bool fake_check(void *context, bool *ok, G_GNUC_UNUSED Error *error) {
    *ok = ((Fake *)context)->right;
    return true;
}

static bool measure_fake(Fake fake, bool cancelled, Measurement *result, Error *error) {
    Cancel cancel = CANCEL_LOWERED;
    cancel_set(&cancel, cancelled);
    return benchmark_measure(&(Job){.cancel = &cancel},
                             (Benchmark){&fake, fake_sample, fake_check, .budget_ms = 6e4}, result, error);
}

TEST(the_harness_warms_up_then_samples_until_stable) {
    Error error;
    Measurement steady, noisy;
    assert_works(measure_fake((Fake){.right = true}, false, &steady, &error));
    assert_works(measure_fake((Fake){.jitter = 1}, false, &noisy, &error));
    assert_near(steady.phase[0].p99, 10, 0);
    assert_near(steady.phase[1].median, 3, 0);
    assert_int_equal(steady.phase[0].count, 21);
    assert_true(noisy.phase[0].count > 1000);
    assert_true(steady.ok);
    assert_false(noisy.ok);
}

TEST(the_harness_stops_on_failure_and_on_cancel) {
    Error error;
    Measurement result;
    assert_false(measure_fake((Fake){.fail_at = 7}, false, &result, &error));
    assert_string_equal(error.text, "it broke");
    assert_false(measure_fake((Fake){0}, true, &result, &error));
    assert_string_equal(error.text, "cancelled");
}

TEST(sizes_read_in_every_form) {
    const struct {
        const char *text;
        double amount;
    } good[] = {{"1000003", 1000003}, {"1e6", 1e6},    {"2^24", 16777216}, {"16M", 16e6},
                {"16Mi", 16777216},   {"4.1M", 4.1e6}, {"4Ki", 4096},      {"0.5", 0.5}};
    double amount;
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        assert_true(parse_amount(good[i].text, &amount));
        assert_near(amount, good[i].amount, 0);
    }
    const char *bad[] = {"", "M", "nan", "inf", "0x10", "1e999", "2^", "2^9999", "16MB", "1 ", "1,5", "--1"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        if (parse_amount(bad[i], &amount))
            flunk("'%s' was read as %g", bad[i], amount);
}

TEST(knobs_turn_from_any_value_and_stop_at_their_ends) {
    Knob number = {"n", .min = 1, .max = 100, KNOB_STEPS(1, 10, 100)}, choice = {"c", KNOB_CHOICES("a", "b")};
    assert_near(knob_turned(&number, 7, 1), 10, 0);
    assert_near(knob_turned(&number, 7, -1), 1, 0);
    assert_near(knob_turned(&number, 100, 1), 100, 0);
    assert_near(knob_turned(&choice, 1, 1), 0, 0);
}

TEST(every_knob_allows_its_own_default_and_steps) {
    for (int l = 0; l < lesson_count(); l++)
        for (const Knob *knob = lesson_at(l)->knobs; knob < lesson_at(l)->knobs + lesson_at(l)->knob_count;
             knob++) {
            assert_true(knob_allows(knob, knob->initial));
            for (int i = 1; i < knob->step_count; i++)
                assert_true(knob->steps[i - 1] < knob->steps[i]);
            if (knob->step_count > 0 && !knob->only_steps)
                assert_true(knob->steps[0] >= knob->min && knob->steps[knob->step_count - 1] <= knob->max);
        }
}

TEST(figures_read_as_people_write_them) {
    assert_string_equal(format_count(48210).text, "48,210");
    assert_string_equal(format_count(-123456).text, "-123,456");
    assert_string_equal(format_ms(0.09).text, "90.0 µs");
    assert_string_equal(format_ms(0.3).text, "0.300 ms");
    assert_string_equal(format_ms(1200).text, "1.20 s");
    assert_string_equal(format_ms(9.996).text, "10.0 ms");
    assert_string_equal(format_bytes(NAN).text, "–");
    assert_string_equal(format_ms(NAN).text, "–");
    assert_string_equal(format_percent(0.99999).text, "99.9 %");
    assert_string_equal(format_percent(1).text, "100 %");
}
