// Puts a frame on screen: the pictures first, then cairo's layer with its holes over them.
#pragma once

#include "ui/canvas.h"
#include "ui/window/textures.h"

typedef struct Compositor Compositor;

Compositor *compositor_create(Error *error);
void compositor_destroy(Compositor *compositor);

// `slide` is the ARGB32 image that `canvas` last drew on, as large as the window. Only the pixels
// in `changed` differ from the last one.
bool compositor_draw(Compositor *compositor, Textures *textures, const Canvas *canvas, cairo_surface_t *slide,
                     Rect changed, Error *error);
