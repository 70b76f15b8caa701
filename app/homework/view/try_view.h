// The screen of `petalscope try`.
#pragma once

#include "app/screen/user_view.h"

// It starts checking at once. `gpu` is a GPU's number, or -1.
UserView *try_view_open(const char *path, int gpu, bool trust);

// The names of its panels. It ends with NULL.
extern const char *const try_panel_names[];
