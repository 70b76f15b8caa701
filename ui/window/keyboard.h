// The window's keys, read from the X server. GLUT reports only ASCII characters, so it cannot tell a key's
// place, Caps Lock from Shift, or a held key from a new press.
#pragma once

#include <stdbool.h>

#include "base/error.h"

typedef struct Keyboard Keyboard;

typedef struct {
    char name[32]; // as xdotool spells it
    bool repeated; // it is being held down
} Keystroke;

// `window` is the X window.
Keyboard *keyboard_open(unsigned long window, Error *error);
void keyboard_close(Keyboard *keyboard);

// Never waits. False when no key has been pressed since.
bool keyboard_next(Keyboard *keyboard, Keystroke *keystroke);
