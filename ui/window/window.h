// The GLUT window. GLUT keeps one window's worth of global state, so this does too.
#pragma once

#include "base/interop.h"
#include "ui/export.h"

typedef enum {
    POINTER_MOVE,
    POINTER_CLICK,
    POINTER_RIGHT_CLICK,
    POINTER_WHEEL_UP,
    POINTER_WHEEL_DOWN,
    POINTER_LEFT
} PointerAction;

// What the client wants of the window after a tick.
typedef struct {
    bool redraw, full_screen, quit;
    bool animate;          // only what the canvas noted as animated has changed
    bool restless;         // draw everything, pictures included, again and again without pause
    unsigned ask_again_ms; // where the next tick should come sooner than usual; else 0
    char title[96];
} WindowRequests;

typedef struct {
    void *context;
    DrawSlide *draw;
    void (*drawn)(void *context);          // once the GPU has finished that frame
    WindowRequests (*tick)(void *context); // about 60 times a second, and after any input
    void (*key)(void *context, const char *name, bool repeated); // as xdotool spells it
    void (*pointer)(void *context, const Canvas *canvas, PointerAction action, Point pixel);
    void (*lost)(void *context); // the X server has gone, and the process ends when this returns
} WindowClient;

typedef struct {
    int width, height;
    const char *why_no_interop; // NULL while CUDA writes the pictures
    const char *renderer;
    long interop_count;
    double frames_per_s; // over the last second
    double frame_ms;     // drawing the last frame, up to the swap
} WindowStatus;

// A size of 0 takes 1920 × 1080, or what fits the screen. The GL context is current afterwards.
bool window_open(int width, int height, Error *error);

// Call it once a GPU is open.
void window_try_interop(const Interop *cuda);

// Until the client quits, the window is closed, or a signal asks it to end. Closes the window.
void window_run(const WindowClient *client);

WindowStatus window_status(void);
