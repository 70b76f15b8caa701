// BMP. stb_image reads the plain forms, and gdk-pixbuf run-length ones and OS/2's with a palette.
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "app/photos/formats/format.h"

#ifdef HAVE_GDK_PIXBUF
#include <gdk-pixbuf/gdk-pixbuf.h>

static Picture *pixels_of(const GdkPixbuf *pixbuf) {
    size_t width = gdk_pixbuf_get_width(pixbuf), height = gdk_pixbuf_get_height(pixbuf);
    Picture *picture = picture_new((int)width, (int)height);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = gdk_pixbuf_read_pixels(pixbuf) + y * gdk_pixbuf_get_rowstride(pixbuf);
        if (gdk_pixbuf_get_has_alpha(pixbuf))
            lay_on_white(picture->rgb + 3 * y * width, row, width, false);
        else
            memcpy(picture->rgb + 3 * y * width, row, 3 * width);
    }
    return picture;
}

// Closes the loader, whatever happens.
static bool feed(GdkPixbufLoader *loader, FILE *stream, GError **failure) {
    uint8_t block[16384];
    for (size_t count; (count = fread(block, 1, sizeof block, stream)) > 0;)
        if (!gdk_pixbuf_loader_write(loader, block, count, failure))
            return false;
    return gdk_pixbuf_loader_close(loader, failure);
}

static Picture *decode_rare(PhotoFile *file, const char *form, Error *error) {
    g_autoptr(GError) failure = NULL;
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type("bmp", &failure);
    if (!loader) {
        fail(error, "%s needs gdk-pixbuf's BMP loader, which is not installed", form);
        return NULL;
    }
    const GdkPixbuf *pixbuf =
        feed(loader, file->stream, &failure) ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    if (failure) {
        fail(error, "cannot decode the BMP: %s", failure->message);
        return NULL;
    }
    return pixbuf && !ferror(file->stream) ? pixels_of(pixbuf) : decoding_cut_off(file, error);
}

#else

static Picture *decode_rare(G_GNUC_UNUSED PhotoFile *file, const char *form, Error *error) {
    fail(error, "%s needs gdk-pixbuf, but this build was made without it", form);
    return NULL;
}

#endif

enum { FILE_HEADER = 14, OS2_HEADER = 12, WINDOWS_HEADER = 40 };
enum { UNCOMPRESSED, RLE8, RLE4, BIT_FIELDS };

typedef struct {
    uint32_t length, pixels_at, bits, compression, compressed_bytes;
    double width, height;
} Header;

static Header header_of(const uint8_t *head) {
    Header header = {.length = little_endian(head + 14, 4), .pixels_at = little_endian(head + 10, 4)};
    if (header.length == OS2_HEADER) {
        header.width = little_endian(head + 18, 2);
        header.height = little_endian(head + 20, 2);
        header.bits = little_endian(head + 24, 2);
    } else {
        header.width = little_endian(head + 18, 4);
        header.height =
            fabs((double)(int32_t)little_endian(head + 22, 4)); // negative when the top row is first
        header.bits = little_endian(head + 28, 2);
        header.compression = little_endian(head + 30, 4);
        header.compressed_bytes = little_endian(head + 34, 4);
    }
    return header;
}

static bool is_run_length(const Header *header) {
    return header->compression == RLE8 || header->compression == RLE4;
}

// Zeros are valid runs, so a file that ends in them must have its end marker where the header says.
static bool runs_are_finished(const PhotoFile *file, const Header *header) {
    char marker[2];
    off_t end = (off_t)header->pixels_at + header->compressed_bytes;
    return byte_before_zero_tail(file) == NO_ZERO_TAIL ||
           (pread(fileno(file->stream), marker, 2, end - 2) == 2 && memcmp(marker, "\0\1", 2) == 0);
}

// Neither library always tells when the pixels end early.
static bool is_whole(const PhotoFile *file, const Header *header) {
    double held = (double)file->length - header->pixels_at;
    if (is_run_length(header))
        return held >= header->compressed_bytes && runs_are_finished(file, header);
    if (header->compression > BIT_FIELDS) // a form that the decoder refuses by name
        return true;
    double row = ceil(header->width * header->bits / 8), padded_row = 4 * ceil(row / 4);
    return held >= padded_row * (header->height - 1) + row;
}

// True-colour pixels may come after a table of suggested colours, which stb_image refuses or skips twice.
// So it is given a header that leads straight to the pixels.
static Picture *decode_true_colour(PhotoFile *file, const Header *header, Error *error) {
    enum { MASK_BYTES = 12, LONGEST_HEADER = 124 }; // format_of lets no longer one through
    bool masks_follow = header->length == WINDOWS_HEADER && header->compression == BIT_FIELDS;
    uint32_t length = FILE_HEADER + header->length + (masks_follow ? MASK_BYTES : 0);
    uint8_t prefix[FILE_HEADER + LONGEST_HEADER];
    if (header->pixels_at < length || fread(prefix, 1, length, file->stream) != length ||
        fseeko(file->stream, header->pixels_at, SEEK_SET) != 0)
        return decoding_cut_off(file, error);
    uint32_t pixels_at = GUINT32_TO_LE(length);
    memcpy(prefix + 10, &pixels_at, sizeof pixels_at);
    return decode_plain_bmp(file, header->width, header->height, prefix, length, error);
}

Picture *decode_bmp(PhotoFile *file, Error *error) {
    Header header = header_of(file->head);
    if (file->length < FILE_HEADER + OS2_HEADER)
        return decoding_cut_off(file, error);
    if (!decoding_admit(file, header.width, header.height, error))
        return NULL;
    if (!is_whole(file, &header))
        return decoding_cut_off(file, error);
    if (is_run_length(&header))
        return decode_rare(file, "a run-length BMP", error);
    if (header.bits > 8)
        return decode_true_colour(file, &header, error);
    if (header.length == OS2_HEADER)
        return decode_rare(file, "an OS/2 BMP with a palette", error);
    return decode_plain_bmp(file, header.width, header.height, NULL, 0, error);
}
