#include "ui/export.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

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

bool export_is_possible(const char *path, Fault *fault) {
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(fault, "cannot write %s: it is not an ordinary file", path);
    g_autofree char *folder = g_path_get_dirname(path);
    return g_access(folder, W_OK | X_OK) == 0 || fail(fault, "cannot write %s: %s", path, g_strerror(errno));
}

bool export_write(const char *path, GBytes *bytes, Fault *fault) {
    if (!export_is_possible(path, fault))
        return false;
    g_autoptr(GError) error = NULL;
    size_t length;
    const char *data = g_bytes_get_data(bytes, &length);
    if (g_file_set_contents(path, data, (gssize)length, &error))
        return true;
    const char *cause = strrchr(error->message, ':'); // before it, GLib names its temporary file
    return fail(fault, "cannot write %s: %s", path, cause ? cause + 2 : error->message);
}

char *export_write_new(const char *folder, const char *stem, const char *extension, GBytes *bytes,
                       Fault *fault) {
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        fail(fault, "cannot make the folder %s: %s", folder, g_strerror(errno));
        return NULL;
    }
    for (int number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("%s-%03d.%s", stem, number, extension);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        int claim = g_open(path, O_WRONLY | O_CREAT | O_EXCL, 0666); // another window may want it too
        if (claim < 0 && errno == EEXIST)
            continue;
        if (claim < 0 || !g_close(claim, NULL))
            fail(fault, "cannot write %s: %s", path, g_strerror(errno));
        else if (export_write(path, bytes, fault))
            return g_steal_pointer(&path);
        if (claim >= 0 && g_unlink(path) != 0)
            fail(fault, "cannot write %s, nor remove it: %s", path, g_strerror(errno));
        return NULL;
    }
}
