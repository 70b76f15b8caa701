// Draws a slide with no display, and writes files whole or not at all.
#pragma once

#include "kernels/host/fault.h"
#include "ui/canvas.h"

// Must call canvas_begin with `cairo`, and a setup made from `frame`.
typedef void DrawSlide(void *context, Canvas *canvas, cairo_t *cairo, CanvasSetup frame);

// Release it with cairo_surface_destroy.
cairo_surface_t *export_render(DrawSlide *draw, void *context, Canvas *canvas, int width, int height,
                               Fault *fault);

GBytes *export_encode_png(cairo_surface_t *image, Fault *fault);

// Whether export_write is likely to work, for asking before slow work.
bool export_is_possible(const char *path, Fault *fault);

// An earlier file of that name stays as it was unless all goes well.
bool export_write(const char *path, GBytes *bytes, Fault *fault);

// Writes FOLDER/STEM-001.EXTENSION, or the first number that is free, and returns that path.
// It makes the folder if need be.
char *export_write_new(const char *folder, const char *stem, const char *extension, GBytes *bytes,
                       Fault *fault);
