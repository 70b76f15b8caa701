// PNG, BMP, GIF and TGA, by stb_image. It allocates before it checks a size, so each size is read here first.
#include <stb_image.h>
#include <string.h>

#include "app/photos/formats/format.h"

// stb_image makes up black pixels when a file ends early, so the reader notes that it was asked for more.
typedef struct {
    FILE *stream;
    const uint8_t *prefix; // is read before the stream
    size_t prefix_length;
    bool ran_out;
} Reader;

static int read_bytes(void *context, char *bytes, int count) {
    Reader *reader = context;
    if (reader->prefix_length > 0) {
        size_t taken = MIN(reader->prefix_length, (size_t)count);
        memcpy(bytes, reader->prefix, taken);
        reader->prefix += taken;
        reader->prefix_length -= taken;
        return (int)taken;
    }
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

typedef struct {
    double width, height;
    double least_bytes;    // that the file must hold at that size
    bool opaque;           // whatever a fourth channel says
    const uint8_t *prefix; // as in Reader
    size_t prefix_length;
} Header;

static Picture *decode(PhotoFile *file, Header header, Error *error) {
    enum { SHORTEST_HEADER = 18 };
    if (file->length < SHORTEST_HEADER)
        return decoding_cut_off(file, error);
    if (!decoding_admit(file, header.width, header.height, error))
        return NULL;
    if ((double)file->length < header.least_bytes)
        return decoding_cut_off(file, error);
    Reader reader = {file->stream, header.prefix, header.prefix_length};
    const stbi_io_callbacks calls = {read_bytes, skip_bytes, at_end};
    int columns, rows, channels;
    uint8_t *rgba = stbi_load_from_callbacks(&calls, &reader, &columns, &rows, &channels, 4);
    Picture *picture = NULL;
    if (reader.ran_out || ferror(file->stream) || (!rgba && feof(file->stream))) {
        decoding_cut_off(file, error);
    } else if (!rgba || columns < 1 || rows < 1) {
        const char *cause = rgba ? NULL : stbi_failure_reason();
        fail(error, "cannot decode the %s: %s", file->format, cause && *cause ? cause : "it is damaged");
    } else {
        for (size_t i = 0; header.opaque && i < (size_t)columns * rows; i++)
            rgba[4 * i + 3] = 255;
        picture = picture_new(columns, rows);
        lay_on_white(picture->rgb, rgba, (size_t)columns * rows, false);
    }
    stbi_image_free(rgba);
    return picture;
}

Picture *decode_png(PhotoFile *file, Error *error) {
    file->orientation = chunked_orientation(file, false);
    const uint8_t *header = memmem(file->head, HEAD_BYTES - 8, "IHDR", 4); // Apple puts a chunk before it
    if (!header)
        return decoding_cut_off(file, error);
    return decode(file, (Header){big_endian(header + 4, 4), big_endian(header + 8, 4)}, error);
}

Picture *decode_plain_bmp(PhotoFile *file, double width, double height, const uint8_t *prefix,
                          size_t prefix_length, Error *error) {
    return decode(file, (Header){width, height, .prefix = prefix, .prefix_length = prefix_length}, error);
}

Picture *decode_gif(PhotoFile *file, Error *error) {
    enum { TRAILER = ';' };
    Header header = {little_endian(file->head + 6, 2), little_endian(file->head + 8, 2)};
    if (!decoding_admit(file, header.width, header.height, error))
        return NULL;
    int last = byte_before_zero_tail(file);
    return last == NO_ZERO_TAIL || last == TRAILER ? decode(file, header, error)
                                                   : decoding_cut_off(file, error);
}

// stb_image reads a plain TGA a row at a time, and does not notice when the last one comes short.
Picture *decode_tga(PhotoFile *file, Error *error) {
    const uint8_t *head = file->head;
    double width = little_endian(head + 12, 2), height = little_endian(head + 14, 2);
    bool packed = head[2] & 8;
    double least_bytes = packed ? 0 : 18 + head[0] + width * height * ceil_div(head[16], 8);
    return decode(file, (Header){width, height, least_bytes, .opaque = head[17] % 16 == 0}, error);
}
