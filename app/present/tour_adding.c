// The key A: the screen becomes a step of the user's tour.
#include <errno.h>
#include <gio/gio.h>
#include <string.h>

#include "app/present/tour/tour.h"
#include "app/present/touring.h"
#include "base/file.h"

char *touring_file(const char *tour_path, const char *out_folder) {
    return tour_path ? g_strdup(tour_path) : g_build_filename(out_folder, "petalscope-tour.txt", NULL);
}

static TourStep step_of_lesson(const App *app) {
    const State *state = &app->state;
    g_auto(Scene) scene = scene_of(&app->setup, state, &app->results);
    const Record *pinned = app->baselines[state->lesson];
    Steps steps = scene_steps(&scene);
    bool stands_still = steps.count > 1 && (state->paused || state->first_step > 0 || steps.waits);
    TourStep step = {.lesson = state->lesson,
                     .mode = scene.mode,
                     .settings = scene.settings,
                     .code = state->code,
                     .timing = state->timing,
                     .guess = state->guess.on,
                     .first_hidden = scene.first_hidden,
                     .baseline = pinned ? pinned->mode : app->awaited.mode,
                     .baseline_settings = pinned ? scene.settings : app->awaited.settings,
                     .panel = lesson_keyed_panel(state->panel) || screen_panel(scene.lesson, state->panel)
                                  ? state->panel
                                  : NULL,
                     .counters = state->counters,
                     .words = state->words,
                     .picture_step = stands_still ? step_at_phase(steps, scene_phase(&scene)) + 1 : 0,
                     .timeline_from = state->timeline_from,
                     .timeline_cut = state->timeline_cut,
                     .code_page = state->words  ? state->words_page
                                  : state->code ? state->code_page
                                                : 0};
    for (int k = 0; pinned && k < scene.lesson->knob_count; k++)
        if (mode_uses_knob(&scene.lesson->modes[pinned->mode], k) &&
            (!pinned->recorded || knob_is_recorded(scene.lesson, pinned->mode, k)))
            step.baseline_settings.value[k] = pinned->settings.value[k];
    return step;
}

static TourStep step_of_user_view(const App *app) {
    const UserView *view = app->user_view;
    UserPlace place = view->place(view);
    return (TourStep){.kind = g_str_equal(view->name, "try") ? STEP_TRY : STEP_REPLAY,
                      .path = (char *)app->user_file,
                      .panel = place.panel,
                      .picture_step = place.row,
                      .timeline_from = place.hidden_left,
                      .timeline_cut = place.hidden};
}

// Relative to the tour, where the file is in its folder or below. Free it.
static char *path_for_tour(const char *path, const char *tour_path) {
    g_autofree char *folder = file_folder(tour_path);
    g_autoptr(GFile) parent = g_file_new_for_path(folder), file = g_file_new_for_path(path);
    char *relative = g_file_get_relative_path(parent, file);
    return relative ? relative : g_file_get_path(file);
}

// The step borrows what it points to.
static bool append_screen(const App *app, const char *tour_path, Error *error) {
    const State *state = &app->state;
    TourStep step = state->on_card        ? *tour_step_at(app->shown_tour, app->shown_step)
                    : state->on_user_view ? step_of_user_view(app)
                                          : step_of_lesson(app);
    g_autofree char *typed_path = step.typed_path = step.path ? path_for_tour(step.path, tour_path) : NULL;
    step.title = (char *)state->title;
    if (typed_path && (strpbrk(typed_path, "|\r\n") || !g_utf8_validate(typed_path, -1, NULL)))
        return fail(error, "Not added: a tour cannot name a file with a | or a line break in its name, or "
                           "one that is not UTF-8");
    if (!app->tour_path && g_mkdir_with_parents(app->out_folder, 0777) != 0)
        return fail(error, "cannot make the folder %s: %s", app->out_folder, g_strerror(errno));
    return tour_append(tour_path, &step, error);
}

void touring_append(App *app) {
    g_autofree char *path = touring_file(app->tour_path, app->out_folder);
    Error error;
    if (!append_screen(app, path, &error)) {
        app_toast(app, true, "%s", error.text);
        return;
    }
    if (!app->tour_path || touring_reload(app))
        app_toast(app, false, "Added to %s", path);
    else
        app_toast(app, true, "Added, but the tour still has a mistake. The terminal names it");
}
