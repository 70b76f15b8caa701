// Draws a slide with no display.
#pragma once

#include "base/file.h"
#include "ui/canvas.h"

// Must call canvas_begin with `cairo`, and a setup made from `frame`.
typedef void DrawSlide(void *context, Canvas *canvas, cairo_t *cairo, CanvasSetup frame);

// Release it with cairo_surface_destroy.
cairo_surface_t *export_render(DrawSlide *draw, void *context, Canvas *canvas, int width, int height,
                               Error *error);

GBytes *export_encode_png(cairo_surface_t *image, Error *error);

GBytes *export_svg(DrawSlide *draw, void *context, Canvas *canvas, int width, int height, Error *error);

// A PDF in memory. Closing gives its bytes, or what went wrong on any page.
typedef struct Document Document;
Document *document_open(int width, int height);
void document_add_page(Document *document, DrawSlide *draw, void *context, Canvas *canvas);
GBytes *document_close(Document *document, Error *error);
