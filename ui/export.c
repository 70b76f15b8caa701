#include "ui/export.h"

#include <cairo-pdf.h>

cairo_surface_t *export_render(DrawSlide *draw, void *context, Canvas *canvas, int width, int height,
                               Error *error) {
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cairo = cairo_create(image);
    draw(context, canvas, cairo, (CanvasSetup){.width = width, .height = height});
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    if (status == CAIRO_STATUS_SUCCESS) {
        cairo_surface_flush(image);
        return image;
    }
    fail(error, "cannot draw the slide: %s", cairo_status_to_string(status));
    cairo_surface_destroy(image);
    return NULL;
}

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned length) {
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

GBytes *export_encode_png(cairo_surface_t *image, Error *error) {
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    cairo_status_t status = cairo_surface_write_to_png_stream(image, append, bytes);
    if (status == CAIRO_STATUS_SUCCESS)
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
    fail(error, "cannot encode the PNG: %s", cairo_status_to_string(status));
    return NULL;
}

GBytes *export_svg(DrawSlide *draw, void *context, Canvas *canvas, int width, int height, Error *error) {
    g_autoptr(Svg) svg = svg_new(SVG_FILE);
    draw(context, canvas, NULL, (CanvasSetup){width, height, .svg = svg});
    if (!svg_is_whole(svg, error))
        return NULL;
    g_autofree char *tag = svg_opening_tag(svg), *elements = svg_elements(svg);
    GString *file = g_string_new(NULL);
    g_string_printf(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n%s\n%s</svg>\n", tag, elements);
    return g_string_free_to_bytes(file);
}

struct Document {
    GByteArray *bytes;
    cairo_surface_t *surface;
    CanvasSetup frame;
    cairo_status_t status;
};

Document *document_open(int width, int height) {
    Document *document = g_new(Document, 1);
    *document = (Document){g_byte_array_new(), .frame = {width, height}};
    document->surface = cairo_pdf_surface_create_for_stream(append, document->bytes, width, height);
    return document;
}

void document_add_page(Document *document, DrawSlide *draw, void *context, Canvas *canvas) {
    cairo_t *cairo = cairo_create(document->surface);
    draw(context, canvas, cairo, document->frame);
    cairo_show_page(cairo);
    document->status = document->status ? document->status : cairo_status(cairo);
    cairo_destroy(cairo);
}

GBytes *document_close(Document *document, Error *error) {
    cairo_surface_finish(document->surface);
    cairo_status_t status = document->status ? document->status : cairo_surface_status(document->surface);
    cairo_surface_destroy(document->surface);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(document->bytes);
    g_free(document);
    if (status != CAIRO_STATUS_SUCCESS)
        fail(error, "cannot draw the slide: %s", cairo_status_to_string(status));
    return status == CAIRO_STATUS_SUCCESS ? g_steal_pointer(&bytes) : NULL;
}
