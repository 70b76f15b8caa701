// The flowers: their check and their ladder. classifier.c and service.c test their parts.
#include "tests/support/flowers.h"

TEST(spoiled_verdicts_fail) {
    static const char *const faults[] = {"zeros", "last-dropped", "nan"};
    set_variable("PETALSCOPE_FAULT", "");
    measure_mode(cpu_setup(), "flowers", "cpu", "photos=2");
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        set_variable("PETALSCOPE_FAULT", faults[i]);
        const Record *record = try_mode(cpu_setup(), "flowers", "cpu", "photos=2");
        if (record->ok || record->problem)
            flunk("the flowers do not fail their check under %s", faults[i]);
    }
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

TEST(a_rung_keeps_what_those_below_it_changed) {
    if (!rung_named("naive")->code)
        skip_because("this build has no CUDA");
    assert_true(rung_named("naive")->redraws_always && rung_named("reuse")->redraws_always);
    assert_true(flowers_lesson.modes[lesson_mode_index(&flowers_lesson, "reuse")].restless);
    assert_false(rung_named("on-demand")->redraws_always || rung_named("tuned")->redraws_always);
    assert_false(rung_named("precompute")->pinned_pictures);
    assert_true(rung_named("pinned")->pinned_pictures && rung_named("tuned")->pinned_pictures);
    assert_int_equal(rung_named("graph")->batch_size, 1);
    assert_int_equal(rung_named("tuned")->batch_size, MAX_BATCH);
}
