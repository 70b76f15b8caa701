// The canvas's pictures: holes for the window's shaders to fill, or painted by cairo for a file.
#include "ui/canvas_private.h"

enum { GRAIN = 2 };

// The pixel under the middle of a square, along one axis. shaders/picture.frag picks the same one.
static int picked(int square, int grain, double shown, double crop_from, double crop_length, int length) {
    double along = crop_from + (square + 0.5) * grain / shown * crop_length;
    return (int)fmin(along * length, length - 1);
}

static void paint_grains(cairo_t *cairo, const PictureNote *note) {
    const Picture *picture = note->picture;
    Rect at = note->pixels, crop = note->crop;
    int width = (int)ceil(at.w / note->grain), height = (int)ceil(at.h / note->grain);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    uint8_t *rows = cairo_image_surface_get_data(surface);
    for (int y = 0; rows && y < height; y++) {
        uint32_t *row = (uint32_t *)(rows + (ptrdiff_t)y * cairo_image_surface_get_stride(surface));
        size_t first = (size_t)picked(y, note->grain, at.h, crop.y, crop.h, picture->height) * picture->width;
        for (int x = 0; x < width; x++) {
            const uint8_t *rgb =
                &picture->rgb[3 * (first + picked(x, note->grain, at.w, crop.x, crop.w, picture->width))];
            row[x] = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
        }
    }
    cairo_surface_mark_dirty(surface);
    cairo_translate(cairo, at.x, at.y);
    cairo_scale(cairo, note->grain, note->grain);
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_fill(cairo);
    cairo_surface_destroy(surface);
}

static void paint(cairo_t *cairo, const PictureNote *note) {
    double full_width = note->pixels.w / note->crop.w, full_height = note->pixels.h / note->crop.h;
    // cairo's own shrinking is slow, so it gets the picture at about the size it needs.
    g_autoptr(Picture) small = picture_within(note->picture, (int)lround(fmax(full_width, full_height)));
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, small->width, small->height);
    uint8_t *rows = cairo_image_surface_get_data(surface);
    const uint8_t *rgb = small->rgb;
    for (ptrdiff_t y = 0; rows && y < small->height; y++) {
        uint32_t *row = (uint32_t *)(rows + y * cairo_image_surface_get_stride(surface));
        for (int x = 0; x < small->width; x++, rgb += 3)
            row[x] = (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    }
    cairo_surface_mark_dirty(surface);
    cairo_translate(cairo, note->pixels.x - note->crop.x * full_width,
                    note->pixels.y - note->crop.y * full_height);
    cairo_scale(cairo, full_width / small->width, full_height / small->height);
    cairo_set_source_surface(cairo, surface, 0, 0); // a surface that failed passes its error to `cairo`
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_fill(cairo);
    cairo_surface_destroy(surface);
}

cairo_surface_t *picture_note_render(const PictureNote *note) {
    Rect at = note->pixels;
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)at.w, (int)at.h);
    cairo_t *cairo = cairo_create(image);
    cairo_translate(cairo, -at.x, -at.y);
    cairo_rectangle(cairo, at.x, at.y, at.w, at.h);
    (note->grain ? paint_grains : paint)(cairo, note);
    cairo_destroy(cairo);
    cairo_surface_flush(image);
    return image;
}

static void place(Canvas *canvas, Rect box, Rect crop, Picture *picture, bool grainy) {
    double s = canvas->scale;
    Rect pixels = {round(box.x * s), round(box.y * s), round(box.w * s), round(box.h * s)};
    if (!(pixels.w >= 1 && pixels.h >= 1))
        return;
    PictureNote note = {pixels, crop, picture_ref(picture), grainy ? (int)fmax(1, ceil(GRAIN * s)) : 0};
    g_array_append_val(canvas->pictures, note);
    if (canvas->setup.svg) {
        svg_picture(canvas->setup.svg, box, &note);
        return;
    }

    cairo_t *cairo = canvas->cairo;
    cairo_save(cairo);
    cairo_identity_matrix(cairo);
    cairo_rectangle(cairo, pixels.x, pixels.y, pixels.w, pixels.h);
    if (canvas->setup.picture_holes) {
        cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
        cairo_fill(cairo);
    } else {
        (grainy ? paint_grains : paint)(cairo, &note);
    }
    cairo_restore(cairo);
}

Rect canvas_picture(Canvas *canvas, Rect box, Picture *picture) {
    double scale = fmin(box.w / picture->width, box.h / picture->height);
    Rect shown = centred(box, picture->width * scale, picture->height * scale);
    place(canvas, shown, (Rect){0, 0, 1, 1}, picture, false);
    return shown;
}

Rect picture_covering(Rect box, const Picture *picture) {
    double scale = fmax(box.w / picture->width, box.h / picture->height);
    return centred(box, picture->width * scale, picture->height * scale);
}

static Rect middle_of(Rect box, const Picture *picture) {
    Rect whole = picture_covering(box, picture);
    return centred((Rect){0, 0, 1, 1}, box.w / whole.w, box.h / whole.h);
}

void canvas_thumbnail(Canvas *canvas, Rect box, Picture *picture) {
    place(canvas, box, middle_of(box, picture), picture, false);
}

void canvas_picture_grainy(Canvas *canvas, Rect box, Picture *picture) {
    place(canvas, box, middle_of(box, picture), picture, true);
}
