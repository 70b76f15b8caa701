#include "app/photos/load.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/photos/formats/format.h"

static void photo_close(PhotoFile *file) {
    decoding_end(file);
    if (file->stream)
        fclose(file->stream);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PhotoFile, photo_close)

static bool photo_open(PhotoFile *file, const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return fail(error, "%s", g_strerror(errno));
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return fail(error, S_ISREG(status.st_mode) ? "the file is empty" : "not an ordinary file");
    *file = (PhotoFile){path, fopen(path, "rbe"), .length = (size_t)status.st_size, .orientation = UPRIGHT};
    if (!file->stream || pread(fileno(file->stream), file->head, HEAD_BYTES, 0) < 0)
        return fail(error, "%s", g_strerror(errno));
    return true;
}

bool photo_seems_one(const char *path) {
    if (g_regex_match_simple("\\.(jpe?g|jfif|png|bmp|gif|tga|p[bgp]m|webp|tiff?|hei[cf]|avif)$", path,
                             G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return true;
    Error ignored;
    g_auto(PhotoFile) file = {0};
    return photo_open(&file, path, &ignored) && format_of(&file).name;
}

Picture *photo_load(const char *path, Error *error) {
    g_auto(PhotoFile) file = {0};
    if (!photo_open(&file, path, error))
        return NULL;
    Format format = format_of(&file);
    file.format = format.name;
    if (format.refusal)
        fail(error, "it is %s, not a photo", format.refusal);
    else if (!format.name)
        fail(error, "not a JPEG, PNG, BMP, GIF, TGA, PPM, WebP, TIFF, HEIC or AVIF picture");
    else if (!format.decode)
        fail(error, "the %s format is not read: save it as JPEG or PNG", format.name);
    g_autoptr(Picture) whole = format.decode ? format.decode(&file, error) : NULL;
    g_autoptr(Picture) shrunk = whole ? picture_within(whole, PHOTO_MAX_SIDE) : NULL;
    return shrunk ? picture_upright(shrunk, file.orientation) : NULL;
}
