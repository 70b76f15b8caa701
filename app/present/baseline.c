#include "app/present/baseline.h"

#include "base/log.h"

static bool has_the_steps_knobs(const App *app) {
    const Lesson *lesson = state_lesson(&app->state);
    for (int k = 0; k < lesson->knob_count; k++)
        if (mode_uses_knob(&lesson->modes[app->awaited.mode], k) &&
            app->awaited.settings.value[k] != app->state.choices[app->state.lesson].settings.value[k])
            return false;
    return true;
}

// Beside a recorded mode the baseline is the recording's too, so that both are from one machine.
bool baseline_needs_its_own_run(const App *app) {
    const Lesson *lesson = state_lesson(&app->state);
    return app->awaited.mode >= 0 && !has_the_steps_knobs(app) &&
           !setup_why_unavailable(&app->setup, lesson, app->awaited.mode) &&
           !setup_why_unavailable(&app->setup, lesson, app->state.choices[app->state.lesson].mode);
}

static void pin(App *app, const Record *record) {
    if (!app->baselines[app->state.lesson])
        app->baselines[app->state.lesson] = record_without_pictures(record);
    app->awaited.mode = -1;
    app->changed = true;
}

static void give_up(App *app, const char *why) {
    app_toast(app, true, "No baseline: %s %s", state_lesson(&app->state)->modes[app->awaited.mode].name, why);
    complain("warning: %s", app->toast);
    app->awaited.mode = -1;
}

void baseline_take_own_run(App *app, const Results *results) {
    const Record *record = results_rung(results, app->awaited.mode);
    g_autofree char *why = record && record->problem ? g_strconcat("failed: ", record->problem, NULL) : NULL;
    if (why)
        give_up(app, why);
    else if (record && record->complete)
        pin(app, record);
}

void baseline_refresh(App *app) {
    if (app->awaited.mode < 0 || baseline_needs_its_own_run(app))
        return;
    g_auto(Scene) scene = scene_of(&app->setup, &app->state, &app->results);
    const Record *record = scene.rungs[app->awaited.mode];
    bool is_hidden = app->awaited.mode >= scene.first_hidden;
    if (!has_the_steps_knobs(app) && !is_hidden) {
        record = recording_nearest_beside(app->setup.recording, scene.lesson, app->awaited.mode,
                                          &app->awaited.settings, scene.recorded_on);
        record = record && record_is_at(record, &app->awaited.settings) ? record : NULL;
    }
    bool may_yet_come = is_hidden || (has_the_steps_knobs(app) && !(scene.source && scene.source->recorded));
    if (record && record->complete)
        pin(app, record);
    else if (!record && !may_yet_come)
        give_up(app, "was not recorded on this machine at these knobs");
}
