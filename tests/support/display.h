// The real window on an X server of the test's own, or on PETALSCOPE_TEST_DISPLAY where that is set.
#pragma once

#include "tests/support/support.h"

typedef struct Desktop Desktop;

// Starts petalscope with these arguments, and waits for its window. Both end with the test.
Desktop *open_window_with(const char *const *arguments);
#define open_window(...) open_window_with((const char *const[]){__VA_ARGS__, NULL})

// Runs xdotool with these words, in which WINDOW stands for the window.
void xdotool(Desktop *desktop, const char *words);

// Each fails the test if it does not come about.
void await_title(Desktop *desktop, const char *title);
void await_lesson(Desktop *desktop, const char *name); // in any mode
void await_log(Desktop *desktop, const char *part);
Picture *await_screenshot(const char *path);
void await_screen(Desktop *desktop, const Picture *expected);
void await_drawing(Desktop *desktop); // anything but one flat colour
Result await_exit(Desktop *desktop);

// What the X server shows in the window.
Picture *capture(Desktop *desktop);

double resident_bytes(Desktop *desktop);

void send_signal(Desktop *desktop, int number);
void ask_to_close(Desktop *desktop);

// These skip the test on a display that is not its own.
void set_keyboard_layout(Desktop *desktop, const char *layout);
void end_x_server(Desktop *desktop);
