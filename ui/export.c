#include "ui/export.h"

cairo_surface_t *export_render(DrawSlide *draw, void *context, Canvas *canvas, int width, int height,
                               Fault *fault) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cairo = cairo_create(image);
    draw(context, canvas, cairo, (CanvasSetup){.width = width, .height = height});
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    if (status == CAIRO_STATUS_SUCCESS) {
        cairo_surface_flush(image);
        return image;
    }
    fail(fault, "cannot draw the slide: %s", cairo_status_to_string(status));
    cairo_surface_destroy(image);
    return NULL;
}

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned length) {
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

GBytes *export_encode_png(cairo_surface_t *image, Fault *fault) {
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    cairo_status_t status = cairo_surface_write_to_png_stream(image, append, bytes);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
    fail(fault, "cannot encode the PNG: %s", cairo_status_to_string(status));
    return NULL;
}
