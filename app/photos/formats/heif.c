// HEIC and AVIF, by libheif, which turns them upright itself. It and its video codecs are large and may be
// missing, so it is opened when the first such file comes.
#include "app/photos/formats/format.h"

#ifdef HAVE_LIBHEIF
#include <dlfcn.h>
#include <libheif/heif.h>
#include <string.h>

#define EACH_CALL(apply)                                                                                     \
    apply(context_alloc) apply(context_free) apply(context_read_from_file)                                   \
        apply(context_get_primary_image_handle) apply(image_handle_get_width) apply(image_handle_get_height) \
            apply(image_handle_release) apply(decode_image) apply(image_get_width) apply(image_get_height)   \
                apply(image_get_plane_readonly) apply(image_release) apply(get_version)                      \
                    apply(get_version_number)
#define DECLARE(name) __typeof__(heif_##name) *(name);
#define FIND(name) &&(calls.name = dlsym(library, "heif_" #name))

typedef struct {
    EACH_CALL(DECLARE)
} Heif;

static void *open_library(G_GNUC_UNUSED void *unused) {
    static Heif calls;
    void *library = dlopen("libheif.so.1", RTLD_NOW | RTLD_LOCAL);
    bool whole = library EACH_CALL(FIND);
    // Newer releases load their codecs here.
    struct heif_error (*start)(void *) = whole ? dlsym(library, "heif_init") : NULL;
    return whole && (!start || start(NULL).code == heif_error_Ok) ? &calls : NULL;
}

static const Heif *library(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, open_library, NULL);
}

const char *heif_why_unavailable(void) {
    return library() ? NULL : "libheif is not installed";
}

// libheif calls a layout that is newer than itself invalid, so its word is no proof of damage.
static bool heif_ok(struct heif_error failure, const PhotoFile *file, Error *error) {
    enum { FIRST_TO_READ_GAIN_MAPS = 1 << 24 | 18 << 16 }; // 1.18
    enum { NO_MATCHING_DECODER = 6003 };                   // older headers have no name for it
    if (failure.code == heif_error_Ok)
        return true;
    Boxes boxes = boxes_survey(file);
    if (boxes.cut_off)
        return decoding_cut_off(file, error);
    const char *version = library()->get_version();
    if (failure.subcode == heif_suberror_Unsupported_codec || (int)failure.subcode == NO_MATCHING_DECODER)
        return fail(error, "libheif %s has no decoder for this %s: install its plugins", version,
                    file->format);
    if (boxes.has_gain_map && library()->get_version_number() < FIRST_TO_READ_GAIN_MAPS)
        return fail(error,
                    "libheif %s is too old for this HDR %s: install 1.18 or later, or save the photo as JPEG",
                    version, file->format);
    return fail(error, "libheif %s cannot read this %s, and may be too old for it: %.*s", version,
                file->format, (int)strcspn(failure.message, "\n"), failure.message);
}

static Picture *pixels_of(const Heif *heif, const struct heif_image *image, const PhotoFile *file,
                          Error *error) {
    int width = heif->image_get_width(image, heif_channel_interleaved),
        height = heif->image_get_height(image, heif_channel_interleaved), stride;
    const uint8_t *rgba = heif->image_get_plane_readonly(image, heif_channel_interleaved, &stride);
    if (!rgba || width < 1 || height < 1)
        return decoding_cut_off(file, error);
    Picture *picture = picture_new(width, height);
    for (size_t y = 0; y < (size_t)height; y++)
        lay_on_white(picture->rgb + 3 * y * width, rgba + y * stride, (size_t)width, false);
    return picture;
}

static Picture *decode_primary(PhotoFile *file, Error *error) {
    const Heif *heif = library();
    struct heif_context *context = heif->context_alloc();
    struct heif_image_handle *handle = NULL;
    struct heif_image *image = NULL;
    bool decoded =
        heif_ok(heif->context_read_from_file(context, file->path, NULL), file, error) &&
        heif_ok(heif->context_get_primary_image_handle(context, &handle), file, error) &&
        decoding_admit(file, heif->image_handle_get_width(handle), heif->image_handle_get_height(handle),
                       error) &&
        heif_ok(heif->decode_image(handle, &image, heif_colorspace_RGB, heif_chroma_interleaved_RGBA, NULL),
                file, error);
    Picture *picture = decoded ? pixels_of(heif, image, file, error) : NULL;
    if (image)
        heif->image_release(image);
    if (handle)
        heif->image_handle_release(handle);
    heif->context_free(context);
    return picture;
}

#else

const char *heif_why_unavailable(void) {
    return "this build was made without libheif's headers";
}

static Picture *decode_primary(G_GNUC_UNUSED PhotoFile *file, G_GNUC_UNUSED Error *error) {
    return NULL;
}

#endif

Picture *decode_heif(PhotoFile *file, Error *error) {
    if (!heif_why_unavailable())
        return decode_primary(file, error);
    fail(error, "%s needs libheif, but %s", file->format, heif_why_unavailable());
    return NULL;
}
