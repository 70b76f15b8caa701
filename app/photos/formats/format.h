// What every picture format gives the loader, and what the decoders share.
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "base/picture.h"

enum { HEAD_BYTES = 64, UPRIGHT = 1 };

typedef struct {
    const char *path;
    FILE *stream;                 // at its start when a decoder gets it
    uint8_t head[HEAD_BYTES + 1]; // padded with zeros, so also a string
    size_t length;
    const char *format; // its name
    int orientation;    // as EXIF counts them, from 1 to 8; a decoder sets it and leaves the turning
    bool holds_turn;    // of the one large picture that may be in memory
} PhotoFile;

typedef Picture *Decoder(PhotoFile *file, Error *error);

typedef struct {
    const char *name;
    Decoder *decode;     // NULL for a format that can only be named
    const char *refusal; // for a file that is no picture at all; else NULL
} Format;

// format.c: by the file's first bytes. Every member is NULL where they say nothing.
Format format_of(const PhotoFile *file);

Decoder decode_jpeg, decode_png, decode_bmp, decode_gif, decode_tga, decode_netpbm, decode_webp, decode_tiff,
    decode_heif, decode_avif_sequence;

// stb.c: a BMP that is not compressed, as `prefix` and then the rest of the stream.
Picture *decode_plain_bmp(PhotoFile *file, double width, double height, const uint8_t *prefix,
                          size_t prefix_length, Error *error);

// decoding.c. A decoder asks this before it allocates, and may have to wait for another large picture.
bool decoding_admit(PhotoFile *file, double width, double height, Error *error);
void decoding_end(PhotoFile *file);

// Always NULL, so that a decoder can return it.
Picture *decoding_cut_off(const PhotoFile *file, Error *error);

// Some ways of copying give a file its full length first. This gives the last byte before a long tail of
// zeros, or NO_ZERO_TAIL.
enum { NO_ZERO_TAIL = -1 };
int byte_before_zero_tail(const PhotoFile *file);

uint32_t little_endian(const uint8_t *bytes, int count);
uint32_t big_endian(const uint8_t *bytes, int count);

// Adobe's programs, which wrote nearly every CMYK JPEG, store the inks inverted.
void inks_to_rgb(uint8_t *rgb, const uint8_t *cmyk, int pixels, bool inverted);

// Turns RGBA pixels into RGB ones.
void lay_on_white(uint8_t *to, const uint8_t *rgba, size_t pixels, bool premultiplied);

// orientation.c. The block may come with or without its "Exif" prefix.
int exif_orientation(const uint8_t *block, size_t length);

// From the EXIF chunk of a PNG or a WebP, if it has one. Leaves the stream at its start.
int chunked_orientation(const PhotoFile *file, bool riff);

// The caller owns a reference.
Picture *picture_upright(Picture *stored, int orientation);

// boxes.c: what the outermost boxes of a HEIC or an AVIF tell.
typedef struct {
    bool cut_off;
    bool has_gain_map; // the extra picture from which a recent phone makes an HDR photo
} Boxes;
Boxes boxes_survey(const PhotoFile *file);

// heif.c: why HEIC and AVIF cannot be read here, or NULL.
const char *heif_why_unavailable(void);
