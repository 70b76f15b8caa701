#include "app/control/app.h"

#include "app/view/frame.h"
#include "kernels/host/host.h"

enum { TOAST_MS = 4000, BAD_TOAST_MS = 10000 };

App *app_create(const Setup *setup, const State *state, const char *out_folder) {
    App *app = g_new(App, 1);
    *app = (App){.setup = setup,
                 .state = *state,
                 .runner = runner_create(setup),
                 .out_folder = out_folder,
                 .saver = saver_create()};
    app_follow_state(app, true);
    return app;
}

bool app_destroy(App *app) {
    runner_destroy(app->runner);
    board_clear(&app->board);
    bool saved = saver_destroy(app->saver);
    g_free(app);
    return saved;
}

void app_follow_state(App *app, bool afresh) {
    const State *state = &app->state;
    const Choice *choice = &state->choices[state->lesson];
    runner_wish(app->runner, (Wish){state_lesson(state), choice->mode, choice->settings, state->paused},
                afresh);
    app_refresh(app);
}

void app_refresh(App *app) {
    unsigned version = runner_version(app->runner);
    if (version != app->board_version) {
        board_clear(&app->board);
        app->board = runner_board(app->runner);
        app->board_version = version;
        app->changed = true;
    }
    bool failed;
    for (char *news; (news = saver_news(app->saver, &failed)); g_free(news))
        app_toast(app, failed, "%s", news);
    if (*app->toast && host_now_ms() > app->toast_until_ms) {
        app->toast[0] = '\0';
        app->changed = true;
    }
}

bool app_settled(App *app, bool wait) {
    bool settled = runner_settled(app->runner, wait);
    app_refresh(app);
    return settled;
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

static void draw(const App *app, Canvas *canvas, cairo_t *cairo, CanvasSetup frame, bool as_slide) {
    Scene scene = scene_of(app->setup, &app->state, &app->board);
    scene.window = app->has_window ? &app->window : NULL;
    scene.toast = app->toast;
    scene.toast_is_bad = app->toast_is_bad;
    scene.as_slide = as_slide;
    frame.theme = app->state.theme;
    frame.zoom = state_zoom(&app->state);
    draw_frame(canvas, canvas_begin(canvas, cairo, frame), &scene);
}

void app_draw_screen(void *app, Canvas *canvas, cairo_t *cairo, CanvasSetup frame) {
    draw(app, canvas, cairo, frame, false);
}

void app_draw_slide(void *app, Canvas *canvas, cairo_t *cairo, CanvasSetup frame) {
    draw(app, canvas, cairo, frame, true);
}

void app_save_screenshot(App *app) {
    if (saver_is_full(app->saver)) {
        app_toast(app, true, "Not saved: earlier screenshots are still being written");
        return;
    }
    app->toast[0] = '\0'; // the last screenshot's message is no part of this one
    const Lesson *lesson = state_lesson(&app->state);
    g_autofree char *stem = g_strdup_printf("petalscope-%s-%s", lesson->name,
                                            lesson->modes[app->state.choices[app->state.lesson].mode].name);
    Fault fault;
    Canvas *canvas = canvas_create();
    cairo_surface_t *image = export_render(app_draw_screen, app, canvas, app->width, app->height, &fault);
    canvas_destroy(canvas);
    if (image)
        saver_save(app->saver, image, app->out_folder, stem);
    else
        app_toast(app, true, "%s", fault.text);
}
