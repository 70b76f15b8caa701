// `petalscope [LESSON]`: joins the app to the window.
#include <malloc.h>

#include "app/cli/record_files.h"
#include "app/cli/verbs.h"
#include "app/measure/gate.h"
#include "app/present/menu.h"
#include "app/present/touring.h"
#include "base/host.h"

// An animation leaves at least this long between frames, for samples to fall in.
enum { GAP_MS = 5 };

typedef struct {
    App *app;
    const Options *options;
    char **next_key; // of --keys
    double animated_ms, drawn_ms;
} Client;

static void draw(void *context, Canvas *canvas, cairo_t *cairo, CanvasSetup frame) {
    App *app = ((Client *)context)->app;
    gate_frame_begins();
    app->window = window_status();
    app->has_undrawn_input = false;
    app_draw_screen(app, canvas, cairo, frame);
}

static void drawn(void *context) {
    ((Client *)context)->drawn_ms = host_now_ms();
    gate_frame_ends();
}

static void press(void *context, const char *key, bool repeated) {
    App *app = ((Client *)context)->app;
    CommandId id;
    int argument;
    if (repeated && !(command_of_key(key, &id, &argument) && command_of(id, argument).repeats))
        return;
    app->pointer = (Point){NAN, NAN}; // a resting pointer's hint would cover every slide after
    command_press(app, key);
}

static WindowRequests tick(void *context) {
    Client *client = context;
    App *app = client->app;
    app->width = window_status().width;
    app->height = window_status().height;
    touring_follow_file(app);
    app_refresh(app);
    double now = host_now_ms();
    bool animate = false;
    double gap_left_ms = state_lesson(&app->state)->streams ? 0 : GAP_MS - (now - client->drawn_ms);
    if (gap_left_ms <= 0) {
        animate = app_animate(app, now - client->animated_ms);
        client->animated_ms = now;
    }
    if (*client->next_key && (!command_key_waits(*client->next_key) || app_settled(app, false)))
        command_press(app, *client->next_key++);

    const State *state = &app->state;
    WindowRequests requests = {.redraw = app->changed,
                               .animate = animate,
                               .ask_again_ms = gap_left_ms > 0 ? (unsigned)ceil(gap_left_ms) : 0,
                               .restless = app->results.restless ||
                                           (app->results.latest &&
                                            state_lesson(state)->modes[app->results.latest->mode].restless &&
                                            !state->paused),
                               .full_screen = state->full_screen,
                               .quit = state->quit};
    g_autofree char *name = app_screen_name(app, " / ");
    g_snprintf(requests.title, sizeof requests.title, "petalscope: %s", name);
    app->changed = false;
    return requests;
}

static void point(void *context, const Canvas *canvas, PointerAction action, Point pixel) {
    App *app = ((Client *)context)->app;
    State *state = &app->state;
    const Target *target = canvas_target_at(canvas, pixel);
    double along = target && target->command == COMMAND_TIMELINE
                       ? (canvas_point_at(canvas, pixel).x - target->box.x) / target->box.w
                       : NAN;
    app->pointer = pixel;
    app->changed = true;
    if (state->blank) {
        if (action == POINTER_CLICK || action == POINTER_RIGHT_CLICK)
            command_run(app, COMMAND_BLANK, 1);
    } else if (action == POINTER_RIGHT_CLICK) {
        menu_open(state, canvas_point_at(canvas, pixel));
        app_follow_state(app, false);
    } else if (state->on_user_view && (action == POINTER_WHEEL_UP || action == POINTER_WHEEL_DOWN)) {
        app->user_view->wheel(app->user_view, along, action == POINTER_WHEEL_UP);
    } else if (!target || app->has_undrawn_input) {
        return;
    } else if (action == POINTER_WHEEL_UP || action == POINTER_WHEEL_DOWN) {
        if (!isnan(along))
            state_zoom_timeline(state, along, action == POINTER_WHEEL_UP);
    } else if (action == POINTER_CLICK) {
        command_run(app, (CommandId)target->command, target->argument);
    } else if (target->command == COMMAND_MENU_ITEM) {
        state->menu_column = target->argument % MENU_COLUMNS;
        state->menu_row = target->argument / MENU_COLUMNS;
    }
}

// Saving comes first, since a measurement under way can take a while to stop.
static bool save_and_stop(Client *client) {
    app_refresh(client->app);
    bool saved = record_files_write(client->options, client->app->seen);
    app_destroy(client->app); // a screenshot that failed was reported then, and quitting is still status 0
    return saved;
}

static void lost(void *context) {
    save_and_stop(context);
}

static void keep_the_heap_small(void) {
    // One heap for all threads. Each further one keeps its top for good, which malloc_trim cannot reach.
    mallopt(M_ARENA_MAX, 1);
    // Pictures and software GL's textures get pages of their own, which go back to the system when freed.
    // Left alone, glibc moves them into the heap, where the next aligned block never fits the last one's
    // hole.
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
}

int run_window(const Options *options, Setup *setup) {
    keep_the_heap_small();
    Error error;
    if (!window_open(options->width, options->height, &error) ||
        !machine_open(&setup->machine, options->device, true, &error)) {
        complain("%s", error.text);
        return STATUS_FAILED;
    }
    setup->has_window = true;
    if (setup->machine.gpu_count > 0)
        window_try_interop(&cuda_interop);
    g_auto(GStrv) keys = options_keys(options);
    g_autoptr(Recording) seen = options->record || options->trace ? recording_new() : NULL;
    Client client = {options_app(options, setup, seen), options, keys, host_now_ms()};
    window_run(&(WindowClient){&client, draw, drawn, tick, press, point, lost});
    return save_and_stop(&client) ? STATUS_OK : STATUS_FAILED;
}
