// The running program: the state, the measurements that follow it, and what is drawn of both.
// One thread makes all these calls.
#pragma once

#include <sys/stat.h>

#include "app/measure/scheduler.h"
#include "app/present/saver.h"
#include "app/record/recording.h"
#include "app/screen/scene.h"
#include "app/screen/state.h"
#include "app/screen/user_view.h"
#include "ui/window/window.h"

// The baseline that a tour's step asks for, until it is pinned.
typedef struct {
    int mode; // -1 for none
    Settings settings;
    bool being_measured; // at those knobs, so the results are not the screen's
} AwaitedBaseline;

typedef struct {
    Setup setup;
    State state;
    UserView *user_view;   // NULL where there is none. The app closes it
    const char *user_file; // that it shows
    bool trust;            // a kernel may run unconfined
    Scheduler *scheduler;
    Results results;
    unsigned results_version;
    int selected_lesson;
    Record **baselines; // one for each lesson; NULL where none is pinned
    Recording *seen;    // when not NULL, it gets every complete record on screen

    GArray *tour;          // of TourStep; NULL where there is none
    const char *tour_path; // NULL unless it is a user's file
    int tour_step;         // -1 before the first
    AwaitedBaseline awaited;
    struct {
        struct stat opened, seen; // what the file was like when it was read, and at the last look
        double looked_ms;
    } tour_file;

    // The title, the card and the user view point into steps, so those outlive a reload.
    GArray *shown_tour, *user_views_tour;
    int shown_step;

    Point pointer;
    const char *out_folder;
    Saver *saver;
    int width, height; // of a screenshot
    bool has_window;
    WindowStatus window;

    char toast[600];
    bool toast_is_bad;
    double toast_until_ms;
    bool changed;           // since a frame was last asked for
    bool has_undrawn_input; // so the last frame's targets may be another lesson's
} App;

// Starts measuring at once, unless the state is on a user view. The caller then gives it that.
App *app_create(const Setup *setup, const State *state, const char *out_folder, Recording *seen);

// Waits for screenshots still being written. False if any of them failed.
bool app_destroy(App *app);

// Ends a pause, and starts the animation from its beginning.
void app_start_over(App *app);

// Tells the measuring thread what the state now asks for.
void app_follow_state(App *app, bool afresh);

// Returns once no lesson runs any more. Another app may then use the setup, whose photos serve one at a time.
void app_stop_measuring(App *app);

// Takes back a GPU that was out of memory. Another lesson does so too.
void app_retry_gpu(App *app);

// The chosen mode's figures, measured or recorded; or NULL.
Record *app_record(const App *app);

// How long an animation takes to come round.
double app_round_ms(Steps steps);

// Moves the animation on by this much real time, if there is one and it is not paused.
bool app_animate(App *app, double elapsed_ms);

// Takes in new results and messages.
void app_refresh(App *app);

// Whether every figure on screen has been measured; with `wait`, it returns once that is so.
bool app_settled(App *app, bool wait);

// What is on screen, such as "memory / copy". Free it.
char *app_screen_name(const App *app, const char *between);

// A line in the footer, for a few seconds.
void app_toast(App *app, bool bad, const char *format, ...) G_GNUC_PRINTF(3, 4);

// All that is on screen. Clear it.
Scene app_scene(const App *app, bool as_slide);

// DrawSlides whose context is the app: the screen as it is, and its slide with a caption in place of the
// keys.
void app_draw_screen(void *app, Canvas *canvas, cairo_t *cairo, CanvasSetup frame);
void app_draw_slide(void *app, Canvas *canvas, cairo_t *cairo, CanvasSetup frame);

// The screen as PNG; or with `as_set`, its slide as PNG and PDF, and its numbers as CSV.
void app_save_screenshot(App *app, bool as_set);
