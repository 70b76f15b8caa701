#include "app/present/touring.h"

#include <errno.h>

#include "app/present/tour.h"
#include "app/screen/scene.h"
#include "base/log.h"

void touring_go(App *app, int index) {
    const TourStep *step = &g_array_index(app->tour, TourStep, index);
    State *state = &app->state;
    app->tour_step = index;
    state->on_user_view = false;
    state->lesson = step->lesson;
    state->choices[step->lesson] = (Choice){step->mode, 0, step->settings};
    state->code = step->code;
    state->timing = step->timing;
    state->panel = step->panel;
    state->counters = step->counters;
    state->words = step->words;
    state->guess = (Guess){step->guess, step->lesson, step->mode};
    state->title = step->title;
    g_clear_pointer(&app->baselines[step->lesson], record_unref);
    app->awaited_baseline = step->baseline;
    app_start_over(app);
    *(step->words ? &state->words_page : &state->code_page) = step->code_page;
    state->first_step = step->picture_step;
    app_follow_state(app, false);
}

void touring_refresh(App *app) {
    if (app->awaited_baseline < 0)
        return;
    g_auto(Scene) scene = scene_of(&app->setup, &app->state, &app->results);
    const Record *record = scene.rungs[app->awaited_baseline];
    if (!record && scene.source && scene.source->recorded && app->awaited_baseline < scene.first_hidden) {
        app_toast(app, true, "No baseline: %s was not recorded on this machine at these knobs",
                  scene.lesson->modes[app->awaited_baseline].name);
        complain("warning: %s", app->toast);
        app->awaited_baseline = -1;
    }
    if (record && record->complete && !app->baselines[app->state.lesson]) {
        app->baselines[app->state.lesson] = record_without_pictures(record);
        app->awaited_baseline = -1;
        app->changed = true;
    }
}

char *touring_file(const char *tour_path, const char *out_folder) {
    return tour_path ? g_strdup(tour_path) : g_build_filename(out_folder, "petalscope-tour.txt", NULL);
}

void touring_append(App *app) {
    const State *state = &app->state;
    g_auto(Scene) scene = scene_of(&app->setup, state, &app->results);
    const Record *baseline = app->baselines[state->lesson];
    Steps steps = scene_steps(&scene);
    bool stands_still = steps.count > 1 && (state->paused || state->first_step > 0 || steps.waits);
    TourStep step = {.lesson = state->lesson,
                     .mode = scene.mode,
                     .settings = scene.settings,
                     .code = state->code,
                     .timing = state->timing,
                     .guess = scene.hidden,
                     .baseline = baseline ? baseline->mode : -1,
                     .panel = state->panel,
                     .counters = state->counters,
                     .words = state->words,
                     .picture_step = stands_still ? step_at_phase(steps, scene_phase(&scene)) + 1 : 0,
                     .code_page = state->words  ? state->words_page
                                  : state->code ? state->code_page
                                                : 0};
    g_autofree char *title = step.title = g_strdup(state->title);
    g_autofree char *path = touring_file(app->tour_path, app->out_folder);
    Error error;
    if (!app->tour_path && g_mkdir_with_parents(app->out_folder, 0777) != 0) {
        app_toast(app, true, "cannot make the folder %s: %s", app->out_folder, g_strerror(errno));
    } else if (!tour_append(path, &step, &error)) {
        app_toast(app, true, "%s", error.text);
    } else {
        app_toast(app, false, "Added to %s", path);
        if (app->tour_path) {
            step.title = g_steal_pointer(&title);
            g_array_append_val(app->tour, step);
        }
    }
}
