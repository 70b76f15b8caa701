// Which way up a photo was stored, and turning it upright.
#include <libexif/exif-data.h>
#include <string.h>

#include "app/photos/formats/format.h"

enum { MAX_EXIF_BYTES = 1 << 16, MAX_CHUNKS = 100000 };

int exif_orientation(const uint8_t *block, size_t length) {
    static const uint8_t prefix[] = {'E', 'x', 'i', 'f', 0, 0};
    g_autoptr(GByteArray) whole = g_byte_array_new();
    if (length < sizeof prefix || memcmp(block, prefix, sizeof prefix) != 0)
        g_byte_array_append(whole, prefix, sizeof prefix);
    g_byte_array_append(whole, block, (unsigned)length);
    ExifData *exif = exif_data_new_from_data(whole->data, whole->len);
    if (!exif)
        return UPRIGHT;
    const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    int orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                          ? exif_get_short(entry->data, exif_data_get_byte_order(exif))
                          : UPRIGHT;
    exif_data_unref(exif);
    return orientation;
}

// A PNG's chunk is length, name, data and checksum. A RIFF one is name, length and data of even length.
int chunked_orientation(const PhotoFile *file, bool riff) {
    int orientation = UPRIGHT;
    uint8_t header[8];
    off_t at = riff ? 12 : 8;
    for (int chunk = 0; chunk < MAX_CHUNKS && fseeko(file->stream, at, SEEK_SET) == 0 &&
                        fread(header, sizeof header, 1, file->stream) == 1;
         chunk++) {
        uint32_t length = riff ? little_endian(header + 4, 4) : big_endian(header, 4);
        if (memcmp(riff ? header : header + 4, riff ? "EXIF" : "eXIf", 4) == 0) {
            g_autofree uint8_t *block = g_malloc(MAX_EXIF_BYTES);
            orientation = exif_orientation(block, fread(block, 1, MIN(length, MAX_EXIF_BYTES), file->stream));
            break;
        }
        at += (off_t)sizeof header + length + (riff ? length % 2 : 4);
    }
    rewind(file->stream);
    return orientation;
}

Picture *picture_upright(Picture *stored, int orientation) {
    if (orientation <= UPRIGHT || orientation > 8)
        return picture_ref(stored);
    bool transposed = orientation >= 5;
    bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Picture *upright =
        transposed ? picture_new(stored->height, stored->width) : picture_new(stored->width, stored->height);
    uint8_t *out = upright->rgb;
    for (int y = 0; y < upright->height; y++)
        for (int x = 0; x < upright->width; x++, out += 3) {
            int u = transposed ? y : x, v = transposed ? x : y;
            u = from_right ? stored->width - 1 - u : u;
            v = from_bottom ? stored->height - 1 - v : v;
            memcpy(out, stored->rgb + 3 * ((size_t)v * stored->width + u), 3);
        }
    return upright;
}
