#include "app/photos/load.h"

#include <errno.h>
#include <stb_image.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "kernels/flowers/types.h"

enum { MAX_MEGAPIXELS = 256 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static FILE *open_ordinary(const char *path, Fault *fault) {
    struct stat status;
    if (stat(path, &status) == 0 && !(S_ISREG(status.st_mode) && status.st_size > 0)) {
        fail(fault, S_ISREG(status.st_mode) ? "the file is empty" : "not an ordinary file");
        return NULL;
    }
    FILE *file = fopen(path, "rb");
    if (!file)
        fail(fault, "%s", g_strerror(errno));
    return file;
}

// Leaves the file at its start.
static const char *format_of(FILE *file) {
    char start[4] = {0};
    if (fread(start, 1, sizeof start, file) < sizeof start || fseek(file, 0, SEEK_SET) != 0)
        return NULL;
    if (memcmp(start, "\xff\xd8\xff", 3) == 0)
        return "JPEG";
    if (memcmp(start, "\x89PNG", 4) == 0)
        return "PNG";
    return memcmp(start, "BM", 2) == 0 ? "BMP" : NULL;
}

bool photo_seems_one(const char *path) {
    if (g_regex_match_simple("\\.(jpe?g|png|bmp|gif|webp|tiff?|heic|avif)$", path,
                             G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return true;
    Fault ignored;
    g_autoptr(FILE) file = open_ordinary(path, &ignored);
    return file && format_of(file);
}

// stb_image makes up black pixels when a file ends early, so the reader notes that it was asked for more.
typedef struct {
    FILE *file;
    bool ran_out;
} Reader;

static int read_bytes(void *context, char *bytes, int count) {
    Reader *reader = context;
    int got = (int)fread(bytes, 1, (size_t)count, reader->file);
    reader->ran_out = reader->ran_out || (got == 0 && count > 0);
    return got;
}

static void skip_bytes(void *context, int count) {
    Reader *reader = context;
    reader->ran_out = reader->ran_out || fseek(reader->file, count, SEEK_CUR) != 0;
}

static int at_end(void *context) {
    const Reader *reader = context;
    return feof(reader->file) || ferror(reader->file);
}

static Picture *on_white(const uint8_t *rgba, int width, int height) {
    Picture *picture = picture_new(width, height);
    for (size_t i = 0; i < (size_t)width * height; i++, rgba += 4)
        for (int channel = 0; channel < 3; channel++)
            picture->rgb[3 * i + channel] = (uint8_t)(255 - ((255 - rgba[channel]) * rgba[3] + 127) / 255);
    return picture;
}

static Picture *decode(FILE *file, const char *format, Fault *fault) {
    int width = 0, height = 0, channels;
    if (stbi_info_from_file(file, &width, &height, &channels) &&
        (double)width * abs(height) > MAX_MEGAPIXELS * 1e6) {
        fail(fault, "%d×%d is over %d megapixels", width, abs(height), MAX_MEGAPIXELS);
        return NULL;
    }
    Reader reader = {file, false};
    const stbi_io_callbacks calls = {read_bytes, skip_bytes, at_end};
    uint8_t *rgba = stbi_load_from_callbacks(&calls, &reader, &width, &height, &channels, 4);
    Picture *picture = NULL;
    if (ferror(file))
        fail(fault, "it cannot be read to its end");
    else if (reader.ran_out || (!rgba && feof(file)))
        fail(fault, "the %s is cut off or damaged", format);
    else if (!rgba || width < 1 || height < 1)
        fail(fault, "cannot decode the %s: %s", format, rgba ? "it has no pixels" : stbi_failure_reason());
    else
        picture = on_white(rgba, width, height);
    stbi_image_free(rgba);
    return picture;
}

Picture *photo_load(const char *path, Fault *fault) {
    g_autoptr(FILE) file = open_ordinary(path, fault);
    if (!file)
        return NULL;
    const char *format = format_of(file);
    if (!format) {
        fail(fault, "not a JPEG, PNG or BMP picture");
        return NULL;
    }
    g_autoptr(Picture) whole = decode(file, format, fault);
    return whole ? picture_within(whole, FLOWER_MAX_SIDE) : NULL;
}
