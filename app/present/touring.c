#include "app/present/touring.h"

#include <stdio.h>

#include "app/homework/view/try_view.h"
#include "app/present/tour/tour.h"
#include "app/tracing/trace_view.h"
#include "base/log.h"

static void show_lesson(App *app, const TourStep *step) {
    State *state = &app->state;
    state->lesson = step->lesson;
    state->choices[step->lesson] = (Choice){step->mode, 0, step->settings};
    state->code = step->code;
    state->timing = step->timing;
    state->panel = step->panel;
    state->counters = step->counters;
    state->words = step->words;
    state->guess = (Guess){step->guess, step->lesson, step->first_hidden};
    *(step->words ? &state->words_page : &state->code_page) = step->code_page;
    state->first_step = step->picture_step;
    state->timeline_from = step->timeline_from;
    state->timeline_cut = step->timeline_cut;
    g_clear_pointer(&app->baselines[step->lesson], record_unref);
    app->awaited = (AwaitedBaseline){step->baseline, step->baseline_settings};
}

static void show_user_file(App *app, const TourStep *step) {
    if (app->user_view)
        app->user_view->close(app->user_view);
    g_clear_pointer(&app->user_views_tour, g_array_unref);
    app->user_views_tour = g_array_ref(app->tour);
    app->user_file = step->path;
    app->user_view = step->kind == STEP_TRY
                         ? try_view_open(step->path, machine_gpu_number(&app->setup.machine), app->trust)
                         : trace_view_open(step->trace);
    app->user_view->go(app->user_view,
                       (UserPlace){step->panel, step->picture_step, step->timeline_from, step->timeline_cut});
    app->state.on_user_view = true;
}

void touring_print_note(const App *app) {
    const TourStep *step = tour_step_at(app->tour, app->tour_step);
    bool tour_has_notes = false;
    for (int i = 0; i < (int)app->tour->len; i++)
        tour_has_notes = tour_has_notes || tour_step_at(app->tour, i)->note;
    if (!app->has_window || !tour_has_notes)
        return;
    g_autofree char *name = tour_step_name(step), *heading = printable(step->title ? step->title : name);
    g_auto(GStrv) paragraphs = g_strsplit(step->note ? step->note : "", "\n", -1);
    printf("\n── %d of %u: %s\n", app->tour_step + 1, app->tour->len, heading);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_autofree char *plain = printable(*paragraph);
        puts(plain);
    }
    fflush(stdout); // a terminal that has gone is reported at the end, and must not stop the lecture
}

int touring_hidden_after_answer(const App *app) {
    if (!app->tour || app->tour_step < 0 || app->tour_step + 1 >= (int)app->tour->len)
        return -1;
    const State *state = &app->state;
    const TourStep *next = tour_step_at(app->tour, app->tour_step + 1);
    int mode = state->choices[state->lesson].mode;
    bool asks = state->guess.on && state->guess.first_hidden <= mode;
    bool answers = next->kind == STEP_LESSON && next->lesson == state->lesson && next->mode == mode &&
                   next->guess && next->first_hidden > mode;
    return asks && answers ? next->first_hidden : -1;
}

void touring_go(App *app, int index) {
    State *state = &app->state;
    const TourStep *step = tour_step_at(app->tour, index);
    g_clear_pointer(&app->shown_tour, g_array_unref);
    app->shown_tour = g_array_ref(app->tour);
    app->shown_step = app->tour_step = index;
    app->awaited.mode = -1;
    app_start_over(app);
    state->on_user_view = state->on_card = state->words = false;
    state->title = step->title;
    if (step->kind == STEP_LESSON)
        show_lesson(app, step);
    else if (step->kind == STEP_TRY || step->kind == STEP_REPLAY)
        show_user_file(app, step);
    else
        state->on_card = true;
    app->changed = true;
    touring_print_note(app);
    app_follow_state(app, false);
}
