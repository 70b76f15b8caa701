#include "app/present/export/still.h"

#include <string.h>

GBytes *still_of(App *app, const char *extension, Error *error) {
    Canvas *canvas = canvas_create();
    GBytes *bytes;
    if (strcmp(extension, "png") == 0) {
        cairo_surface_t *image = export_render(app_draw_slide, app, canvas, app->width, app->height, error);
        bytes = image ? export_encode_png(image, error) : NULL;
        cairo_surface_destroy(image);
    } else if (strcmp(extension, "svg") == 0) {
        bytes = export_svg(app_draw_slide, app, canvas, app->width, app->height, error);
    } else {
        Document *document = document_open(app->width, app->height);
        document_add_page(document, app_draw_slide, app, canvas);
        bytes = document_close(document, error);
    }
    canvas_destroy(canvas);
    return bytes;
}
