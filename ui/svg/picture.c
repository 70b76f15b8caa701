// Pictures: exact PNGs in a file, and on a page small WebPs that are each kept once.
#include <string.h>
#include <webp/encode.h>

#include "ui/export.h"
#include "ui/svg/drawing.h"

// Noise compresses badly, and nobody sees what it loses. A picture that fills a slide may hold small print.
static float quality_of(const PictureNote *note) {
    enum { LARGE = 800 };
    return note->grain ? 25 : fmax(note->pixels.w, note->pixels.h) < LARGE ? 45 : 85;
}

static GBytes *encode_webp(cairo_surface_t *image, float quality) {
    uint8_t *bytes = NULL;
    size_t length = WebPEncodeBGRA(cairo_image_surface_get_data(image), cairo_image_surface_get_width(image),
                                   cairo_image_surface_get_height(image),
                                   cairo_image_surface_get_stride(image), quality, &bytes);
    return length > 0 ? g_bytes_new_with_free_func(bytes, length, WebPFree, bytes) : NULL;
}

// Free it.
static char *in_base64(Svg *svg, const PictureNote *note) {
    cairo_surface_t *image = picture_note_render(note);
    g_autoptr(GBytes) bytes = cairo_surface_status(image) != CAIRO_STATUS_SUCCESS ? NULL
                              : svg->kind == SVG_FILE ? export_encode_png(image, &(Error){0})
                                                      : encode_webp(image, quality_of(note));
    cairo_surface_destroy(image);
    svg->lost_a_picture = svg->lost_a_picture || !bytes;
    return bytes ? g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : g_strdup("");
}

// A grainy picture is a little coarser on a page, and each grain is one pixel, which the browser draws large.
static char *encode_for_page(Svg *svg, PictureNote note, double scale) {
    scale /= note.grain + 1;
    note.pixels = (Rect){0, 0, ceil(note.pixels.w * scale), ceil(note.pixels.h * scale)};
    note.grain = MIN(note.grain, 1);
    return in_base64(svg, &note);
}

static PagePicture *picture_at(const Svg *svg, unsigned index) {
    return &g_array_index(svg->pictures, PagePicture, index);
}

// From 1. Most frames show the very pictures of the frame before, and those are not even encoded again.
static int number_on_page(Svg *svg, Rect box, const PictureNote *note) {
    Rect crop = note->crop;
    g_autofree char *key = g_strdup_printf("%p %g %g %g %g %g %g %d", (void *)note->picture, box.w, box.h,
                                           crop.x, crop.y, crop.w, crop.h, note->grain);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(svg->numbers_by_note, key));
    if (number > 0)
        return number;
    g_autofree char *encoded = encode_for_page(svg, *note, 1);
    number = GPOINTER_TO_INT(g_hash_table_lookup(svg->numbers_by_bytes, encoded));
    if (number == 0) {
        g_array_append_vals(svg->pictures, &(PagePicture){*note, box, encoded}, 1);
        number = (int)svg->pictures->len;
        g_hash_table_insert(svg->numbers_by_bytes, g_steal_pointer(&encoded), GINT_TO_POINTER(number));
    }
    g_ptr_array_add(svg->kept_pictures, picture_ref(note->picture));
    g_hash_table_insert(svg->numbers_by_note, g_steal_pointer(&key), GINT_TO_POINTER(number));
    return number;
}

void svg_picture(Svg *svg, Rect box, const PictureNote *note) {
    if (svg->kind == SVG_PAGE) {
        int number = number_on_page(svg, box, note);
        picture_at(svg, number - 1)->last_frame = svg->frame;
        g_string_append_printf(svg->elements, "<use href=\"#picture%d\"", number);
        svg_add_number(svg->elements, "x", box.x);
        svg_add_number(svg->elements, "y", box.y);
    } else {
        g_autofree char *encoded = in_base64(svg, note);
        g_string_append_printf(svg->elements, "<image xlink:href=\"data:image/png;base64,%s\"", encoded);
        svg_add_box(svg->elements, box);
    }
    g_string_append(svg->elements, "/>\n");
}

void svg_keep_pictures_sharp(Svg *svg) {
    for (unsigned i = 0; i < svg->pictures->len; i++)
        picture_at(svg, i)->stays_sharp |= picture_at(svg, i)->last_frame == svg->frame;
}

// A smaller picture has more detail in each pixel, so its bytes fall more slowly than its area.
static double scale_within(const Svg *svg, double room) {
    const double bytes_by_side = 1.3, smallest = 0.4;
    double bytes = 0;
    for (unsigned i = 0; i < svg->pictures->len; i++)
        bytes += picture_at(svg, i)->stays_sharp ? 0 : (double)strlen(picture_at(svg, i)->encoded);
    return bytes <= room ? 1 : fmax(smallest, pow(room / bytes, 1 / bytes_by_side));
}

char *svg_pictures(Svg *svg, double room) {
    double scale = scale_within(svg, room);
    GString *images = g_string_new(NULL);
    for (unsigned i = 0; i < svg->pictures->len; i++) {
        const PagePicture *picture = picture_at(svg, i);
        g_autofree char *smaller =
            scale < 1 && !picture->stays_sharp ? encode_for_page(svg, picture->note, scale) : NULL;
        g_string_append_printf(images, "<image id=\"picture%u\"%s", i + 1,
                               picture->note.grain ? " class=\"grainy\"" : "");
        svg_add_box(images, (Rect){0, 0, picture->box.w, picture->box.h});
        g_string_append_printf(images, " preserveAspectRatio=\"none\" href=\"data:image/webp;base64,%s\"/>\n",
                               smaller ? smaller : picture->encoded);
    }
    return g_string_free(images, false);
}

bool svg_is_whole(const Svg *svg, Error *error) {
    return !svg->lost_a_picture || fail(error, "cannot encode a picture of the slide");
}
