// Every lesson's check fails on a spoiled result. The debug lesson's is in debug.c.
#include "app/lessons/flowers/flowers.h"
#include "kernels/device/resources.h"
#include "kernels/transfers/transfers.h"
#include "kernels/vecadd/vecadd.h"
#include "tests/support/support.h"

static const char *const spoilings[] = {"zeros", "last-dropped", "nan"};

static void fails_when_spoiled(const char *lesson, const char *mode, const char *knobs) {
    set_variable("PETALSCOPE_FAULT", "");
    measure_mode(cpu_setup(), lesson, mode, knobs);
    for (size_t i = 0; i < G_N_ELEMENTS(spoilings); i++) {
        set_variable("PETALSCOPE_FAULT", spoilings[i]);
        const Record *record = try_mode(cpu_setup(), lesson, mode, knobs);
        if (record->ok || record->problem)
            flunk("%s / %s at '%s' does not fail its check under %s", lesson, mode, knobs, spoilings[i]);
    }
}

TEST(spoiled_verdicts_fail) {
    fails_when_spoiled("flowers", "cpu", "photos=2");
}

static const Record *live_flowers(const char *faults, double deadline_ms) {
    set_variable("PETALSCOPE_FAULT", faults);
    App *app = start_app(cpu_setup(), "flowers");
    app->state.choices[0].settings.value[FLOWERS_DEADLINE] = deadline_ms;
    app_follow_state(app, false);
    app_settled(app, true);
    Record *record = keep(record_ref(app_record(app)), (GDestroyNotify)record_unref);
    release_early(app); // so that no thread reads the variable while it changes
    return record;
}

TEST(the_live_flowers_are_not_ok_with_none_right) {
    assert_true(live_flowers("", 60000)->ok);
    assert_false(live_flowers("nan", 60000)->ok);
    const Record *all_late = live_flowers("", 0.01);
    assert_near(record_figure(all_late, figure_right), 0, 0);
    assert_false(all_late->ok);
}

enum { N = 1024 };

// The other lessons' kernels run on a GPU alone, so their checks get arrays that are made here.
static void judges(bool (*is_right)(const float *), float right[N]) {
    assert_true(is_right(right));
    assert_false(is_right((float[N]){0}));
    right[N - 1] = 0;
    assert_false(is_right(right));
    right[N - 1] = NAN;
    assert_false(is_right(right));
}

static bool added_three_times(const float *c) {
    return sums_are_right(c, N, 3);
}

static bool reversed(const float *out) {
    return reversal_is_right(out, N);
}

TEST(spoiled_additions_reversals_and_transposes_fail) {
    float sums[N], reversal[N];
    for (size_t i = 0; i < N; i++) {
        sums[i] = 3 * (input_a(i) + input_b(i));
        reversal[N - 1 - i] = reversal_input(i);
    }
    judges(added_three_times, sums);
    judges(reversed, reversal);
}

TEST(a_spoiled_ping_pong_fails) {
    uint32_t ball[N];
    for (uint32_t i = 0; i < N; i++)
        ball[i] = hash32(i) + 1;
    assert_true(ping_pong_is_right(ball, N));
    assert_false(ping_pong_is_right((uint32_t[N]){0}, N));
    ball[N - 1]--;
    assert_false(ping_pong_is_right(ball, N));
}

// The real kernels are given one element too few, or are not run at all.
TEST(gpu_checks_see_a_dropped_element) {
    enum { SIZE = 1000003 };
    gpu_setup();
    Error error;
    double ms[VECADD_PHASES];
    bool ok;
    void *resources = keep(vecadd_kernels.open(SIZE, false, &error), resources_close);
    assert_works(
        resources && vecadd_kernels.reset(resources, &error) &&
        vecadd_kernels.run(resources, (VecaddRun){VECADD_ONE_STREAM, SIZE - 1, .work = 1}, ms, &error));
    assert_false(vecadd_kernels.check(resources, (VecaddRun){VECADD_ONE_STREAM, SIZE, .work = 1}));

    resources = keep(reverse_kernels.open(ROUTE_PINNED, SIZE, &error), resources_close);
    assert_works(resources && reverse_kernels.reset(resources, &error) &&
                 reverse_kernels.check(resources, &ok, &error));
    assert_false(ok);
}
