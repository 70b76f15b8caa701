// Every lesson's check fails on a spoiled result. The debug lesson's is in debug.c.
#include "app/lessons/flowers/flowers.h"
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
