// PNG, BMP, GIF and TGA, by stb_image. It allocates before it checks a size, so each size is read here first.
#include <math.h>
#include <stb_image.h>

#include "app/photos/formats/format.h"

// stb_image makes up black pixels when a file ends early, so the reader notes that it was asked for more.
typedef struct {
    FILE *stream;
    bool ran_out;
} Reader;

static int read_bytes(void *context, char *bytes, int count) {
    Reader *reader = context;
    int got = (int)fread(bytes, 1, (size_t)count, reader->stream);
    reader->ran_out = reader->ran_out || (got == 0 && count > 0);
    return got;
}

static void skip_bytes(void *context, int count) {
    Reader *reader = context;
    reader->ran_out = reader->ran_out || fseek(reader->stream, count, SEEK_CUR) != 0;
}

static int at_end(void *context) {
    const Reader *reader = context;
    return feof(reader->stream) || ferror(reader->stream);
}

// `least_bytes` is what the file must hold at that size.
static Picture *decode(PhotoFile *file, double width, double height, double least_bytes, Fault *fault) {
    enum { SHORTEST_HEADER = 18 };
    if (file->length < SHORTEST_HEADER)
        return decoding_cut_off(file, fault);
    if (!decoding_admit(file, width, height, fault))
        return NULL;
    if ((double)file->length < least_bytes)
        return decoding_cut_off(file, fault);
    Reader reader = {file->stream, false};
    const stbi_io_callbacks calls = {read_bytes, skip_bytes, at_end};
    int columns, rows, channels;
    uint8_t *rgba = stbi_load_from_callbacks(&calls, &reader, &columns, &rows, &channels, 4);
    Picture *picture = NULL;
    if (reader.ran_out || ferror(file->stream) || (!rgba && feof(file->stream))) {
        decoding_cut_off(file, fault);
    } else if (!rgba || columns < 1 || rows < 1) {
        const char *cause = rgba ? NULL : stbi_failure_reason();
        fail(fault, "cannot decode the %s: %s", file->format, cause && *cause ? cause : "it is damaged");
    } else {
        picture = picture_new(columns, rows);
        lay_on_white(picture->rgb, rgba, (size_t)columns * rows, false);
    }
    stbi_image_free(rgba);
    return picture;
}

Picture *decode_png(PhotoFile *file, Fault *fault) {
    file->orientation = chunked_orientation(file, false);
    return decode(file, big_endian(file->head + 16, 4), big_endian(file->head + 20, 4), 0, fault);
}

Picture *decode_bmp(PhotoFile *file, Fault *fault) {
    enum { RLE8 = 1, RLE4 = 2 };
    bool old = file->head[14] == 12; // OS/2's header, with short fields
    const uint8_t *sides = file->head + 18;
    double width = little_endian(sides, old ? 2 : 4),
           height = old ? little_endian(sides + 2, 2) : fabs((double)(int32_t)little_endian(sides + 4, 4));
    if (!old && (file->head[30] == RLE8 || file->head[30] == RLE4)) {
        fail(fault, "a run-length (RLE) BMP is not read: save it as JPEG or PNG");
        return NULL;
    }
    bool packed = !old && file->head[30] != 0;
    return decode(file, width, height, packed ? 0 : width * height * file->head[old ? 24 : 28] / 8, fault);
}

Picture *decode_gif(PhotoFile *file, Fault *fault) {
    return decode(file, little_endian(file->head + 6, 2), little_endian(file->head + 8, 2), 0, fault);
}

// stb_image reads a plain TGA a row at a time, and does not notice when the last one comes short.
Picture *decode_tga(PhotoFile *file, Fault *fault) {
    const uint8_t *head = file->head;
    double width = little_endian(head + 12, 2), height = little_endian(head + 14, 2);
    bool packed = head[2] & 8;
    return decode(file, width, height, packed ? 0 : 18 + head[0] + width * height * ceil_div(head[16], 8),
                  fault);
}
