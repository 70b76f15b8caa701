// One slide as a file's bytes.
#pragma once

#include "app/present/app.h"

// `extension` is png, pdf or svg.
GBytes *still_of(App *app, const char *extension, Error *error);
