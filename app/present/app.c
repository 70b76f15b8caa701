#include "app/present/app.h"

#include "app/present/baseline.h"
#include "app/present/dialogs.h"
#include "app/present/export/figure_csv.h"
#include "app/present/export/still.h"
#include "app/present/tour/tour.h"
#include "app/screen/frame.h"
#include "base/host.h"
#include "base/interrupt.h"

enum { TOAST_MS = 4000, BAD_TOAST_MS = 10000, GLIDE_MS = 8000, STEP_MS = 2200, LONGEST_ROUND_MS = 20000 };
enum { POLL_US = 10000 };

App *app_create(const Setup *setup, const State *state, const char *out_folder, Recording *seen) {
    App *app = g_new(App, 1);
    *app = (App){.setup = *setup,
                 .state = state_copy(state),
                 .baselines = g_new0(Record *, lesson_count()),
                 .scheduler = scheduler_create(setup),
                 .seen = seen,
                 .tour_step = -1,
                 .awaited.mode = -1,
                 .pointer = {NAN, NAN},
                 .out_folder = out_folder,
                 .saver = saver_create()};
    app_follow_state(app, true);
    return app;
}

bool app_destroy(App *app) {
    if (app->user_view)
        app->user_view->close(app->user_view);
    scheduler_destroy(app->scheduler);
    results_clear(&app->results);
    for (int i = 0; i < lesson_count(); i++)
        record_unref(app->baselines[i]);
    g_free(app->baselines);
    state_clear(&app->state);
    g_clear_pointer(&app->tour, g_array_unref);
    g_clear_pointer(&app->shown_tour, g_array_unref);
    g_clear_pointer(&app->user_views_tour, g_array_unref);
    bool saved = saver_destroy(app->saver);
    g_free(app);
    return saved;
}

void app_start_over(App *app) {
    State *state = &app->state;
    state->paused = false;
    state->step = state->first_step = state->code_page = state->words_page = 0;
    state->phase = NAN;
    state->timeline_from = state->timeline_cut = 0;
}

static void send_selection(App *app, bool afresh) {
    g_auto(Scene) scene = scene_of(&app->setup, &app->state, &(Results){0});
    bool unwatched = scene.hidden || state_hides_pictures(&app->state) || app->state.words ||
                     app->state.overlay != OVERLAY_NONE || app->state.blank;
    Selection selection = {scene.lesson,      scene.mode, scene.settings,
                           app->state.paused, unwatched,  state_panel(&app->state)->is_costly};
    app->awaited.being_measured = baseline_needs_its_own_run(app);
    if (app->awaited.being_measured)
        selection = (Selection){scene.lesson, app->awaited.mode, app->awaited.settings, .unwatched = true};
    scheduler_select(app->scheduler, state_shows_lesson(&app->state) ? selection : (Selection){0}, afresh);
}

// False if it has not changed.
static bool take_results(App *app) {
    unsigned version = scheduler_version(app->scheduler), news_count = app->results.news_count;
    if (version == app->results_version)
        return false;
    results_clear(&app->results);
    app->results = scheduler_results(app->scheduler);
    app->results_version = version;
    app->setup.machine = app->results.machine;
    app->changed = true;
    if (app->results.news_count != news_count)
        app_toast(app, app->results.news_is_bad, "%s", app->results.news);
    if (app->awaited.being_measured) {
        baseline_take_own_run(app, &app->results);
        results_clear(&app->results);
    }
    return true;
}

void app_stop_measuring(App *app) {
    scheduler_destroy(app->scheduler);
    app->scheduler = scheduler_create(&app->setup);
}

void app_retry_gpu(App *app) {
    scheduler_retry_gpu(app->scheduler);
    app_refresh(app);
}

void app_follow_state(App *app, bool afresh) {
    if (app->state.lesson != app->selected_lesson)
        scheduler_retry_gpu(app->scheduler);
    app->selected_lesson = app->state.lesson;
    take_results(app);
    send_selection(app, afresh);
    app_refresh(app);
}

Record *app_record(const App *app) {
    g_auto(Scene) scene = scene_of(&app->setup, &app->state, &app->results);
    return (Record *)scene.record;
}

double app_round_ms(Steps steps) {
    return steps.glides ? GLIDE_MS : MIN(steps.count * STEP_MS, LONGEST_ROUND_MS);
}

bool app_animate(App *app, double elapsed_ms) {
    State *state = &app->state;
    g_auto(Scene) scene = scene_of(&app->setup, state, &app->results);
    Steps steps = scene_steps(&scene);
    bool measuring = !scene.record && !scene_why_unavailable(&scene);
    bool held_by_tour = state->first_step > 0;
    if (!state_shows_lesson(state) || state->blank || state->paused || held_by_tour || state->words ||
        steps.count == 0 || steps.waits || measuring)
        return false;
    int step_before = scene_step(&scene);
    state->phase = fmod(scene_phase(&scene) + elapsed_ms / app_round_ms(steps), 1);
    // A new step may change any part of the screen. What glides says which part it changes.
    app->changed = app->changed || (scene_step(&scene) != step_before && !scene_panel_steps(&scene).glides);
    return steps.glides;
}

static void keep_what_is_seen(App *app) {
    g_auto(Scene) scene = scene_of(&app->setup, &app->state, &app->results);
    for (int mode = 0; mode < scene.lesson->mode_count; mode++) {
        Record *record = (Record *)scene.rungs[mode];
        if (record && record->complete && record->recorded == app->setup.replaying) {
            g_autoptr(Record) plain = record_without_pictures(record);
            recording_add(app->seen, plain);
        }
    }
}

void app_refresh(App *app) {
    DeviceHealth health = app->setup.machine.health;
    if (take_results(app) && app->seen)
        keep_what_is_seen(app);
    if (app->setup.machine.health != health || // beside a recording, the knobs are the recording's
        app->awaited.being_measured != baseline_needs_its_own_run(app))
        send_selection(app, false);
    baseline_refresh(app);
    if (app->user_view && app->user_view->refresh && app->user_view->refresh(app->user_view))
        app->changed = true;
    bool failed;
    for (char *news; (news = saver_news(app->saver, &failed)); g_free(news))
        app_toast(app, failed, "%s", news);
    if (*app->toast && host_now_ms() > app->toast_until_ms) {
        app->toast[0] = '\0';
        app->changed = true;
    }
}

static bool user_view_settled(App *app, bool wait) {
    for (;; g_usleep(POLL_US)) {
        app_refresh(app);
        bool settled = !app->user_view->settled || app->user_view->settled(app->user_view);
        if (settled || !wait || interrupted())
            return settled;
    }
}

bool app_settled(App *app, bool wait) {
    if (app->state.on_user_view)
        return user_view_settled(app, wait);
    for (; wait && app->awaited.being_measured && !interrupted(); g_usleep(POLL_US))
        app_refresh(app);
    for (;;) {
        DeviceHealth health = app->setup.machine.health;
        bool settled = !app->awaited.being_measured && scheduler_settled(app->scheduler, wait);
        app_refresh(app);
        if (app->setup.machine.health == health)
            return settled;
    }
}

char *app_screen_name(const App *app, const char *between) {
    const State *state = &app->state;
    const Lesson *lesson = state_lesson(state);
    if (state->on_card)
        return g_strconcat("tour", between, format_exact(app->tour_step + 1).text, NULL);
    if (!app->user_view || !state->on_user_view)
        return g_strconcat(lesson->name, between, lesson->modes[state->choices[state->lesson].mode].name,
                           NULL);
    UserHeading heading = {0};
    app->user_view->heading(app->user_view, &heading);
    return g_strconcat(app->user_view->name, between, heading.status, NULL);
}

void app_toast(App *app, bool bad, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(app->toast, sizeof app->toast, format, arguments);
    va_end(arguments);
    app->toast_is_bad = bad;
    app->toast_until_ms = host_now_ms() + (bad ? BAD_TOAST_MS : TOAST_MS);
    app->changed = true;
}

static Card card_of(const TourStep *step) {
    return (Card){step->title ? step->title : "", (const char *const *)step->lines, step->picture,
                  step->kind == STEP_TITLE};
}

Scene app_scene(const App *app, bool as_slide) {
    Scene scene = scene_of(&app->setup, &app->state, &app->results);
    scene.window = app->has_window ? &app->window : NULL;
    scene.baseline = app->baselines[app->state.lesson];
    scene.user_view = app->user_view;
    if (app->state.on_card && app->shown_tour)
        scene.card = card_of(tour_step_at(app->shown_tour, app->shown_step));
    scene.has_tour = app->tour != NULL;
    scene.toast = app->toast;
    scene.toast_is_bad = app->toast_is_bad;
    scene.as_slide = as_slide;
    return scene;
}

static void draw(const App *app, Canvas *canvas, cairo_t *cairo, CanvasSetup frame, bool as_slide) {
    g_auto(Scene) scene = app_scene(app, as_slide);
    frame.pointer = as_slide ? NULL : &app->pointer;
    frame.theme = app->state.theme;
    frame.zoom = state_zoom(&app->state);
    Rect whole = canvas_begin(canvas, cairo, frame);
    if (app->state.blank) {
        canvas_fill(canvas, inset(whole, -1, -1), 0, INK_BLANK);
        return;
    }
    draw_frame(canvas, whole, &scene);
    if (as_slide && app->state.bare)
        return;
    draw_dialogs(canvas, whole, &scene);
    draw_hint(canvas, whole);
}

void app_draw_screen(void *app, Canvas *canvas, cairo_t *cairo, CanvasSetup frame) {
    draw(app, canvas, cairo, frame, false);
}

void app_draw_slide(void *app, Canvas *canvas, cairo_t *cairo, CanvasSetup frame) {
    draw(app, canvas, cairo, frame, true);
}

void app_save_screenshot(App *app, bool as_set) {
    if (saver_is_full(app->saver)) {
        app_toast(app, true, "Not saved: earlier screenshots are still being written");
        return;
    }
    app->toast[0] = '\0'; // the last screenshot's message is no part of this one
    const UserView *view = app->state.on_user_view ? app->user_view : NULL;
    g_autofree char *name = view ? g_strdup(view->name) : app_screen_name(app, "-"),
                    *stem = g_strconcat("petalscope-", name, NULL);
    Error error;
    Canvas *canvas = canvas_create();
    cairo_surface_t *image = export_render(as_set ? app_draw_slide : app_draw_screen, app, canvas, app->width,
                                           app->height, &error);
    canvas_destroy(canvas);
    GBytes *pdf = image && as_set ? still_of(app, "pdf", &error) : NULL;
    g_auto(Scene) scene = scene_of(&app->setup, &app->state, &app->results);
    if (image && (pdf || !as_set)) {
        saver_save(app->saver, image, pdf,
                   !as_set ? NULL
                   : view  ? view->csv(view)
                           : figure_csv(&scene),
                   app->out_folder, stem);
    } else {
        cairo_surface_destroy(image);
        app_toast(app, true, "%s", error.text);
    }
}
