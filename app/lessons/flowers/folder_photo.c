#include "app/lessons/flowers/folder_photo.h"

#include <string.h>

#include "app/photos/load.h"
#include "base/log.h"
#include "features-version.h" // the build writes it

#define FEATURES_KIND "features " FEATURES_VERSION
#define ORIGINAL_KIND "original " FEATURES_VERSION

// An original's blob is this, and then its pixels.
typedef struct {
    int width, height;
} Sides;

static GBytes *blob_of_picture(const Picture *picture) {
    Sides sides = {picture->width, picture->height};
    GByteArray *blob = g_byte_array_sized_new(sizeof sides + picture_bytes(picture));
    g_byte_array_append(blob, (const uint8_t *)&sides, sizeof sides);
    g_byte_array_append(blob, picture->rgb, picture_bytes(picture));
    return g_byte_array_free_to_bytes(blob);
}

static Picture *picture_of_blob(GBytes *blob) {
    const Sides *sides = g_bytes_get_region(blob, sizeof *sides, 0, 1);
    if (!sides || MIN(sides->width, sides->height) < 1 || MAX(sides->width, sides->height) > PAINTED_SIDE)
        return NULL;
    const uint8_t *rgb = g_bytes_get_region(blob, 3, sizeof *sides, (size_t)sides->width * sides->height);
    if (!rgb)
        return NULL;
    Picture *picture = picture_new(sides->width, sides->height);
    memcpy(picture->rgb, rgb, picture_bytes(picture));
    return picture;
}

static Picture *load_or_warn(const char *path) {
    Error error;
    Picture *picture = photo_load(path, &error);
    if (!picture)
        complain("warning: %s: %s", path, error.text);
    return picture;
}

bool folder_photo_recall(FolderPhoto photo, PhotoCache *cache) {
    g_autofree char *path = g_build_filename(photo.folder, photo.name, NULL);
    g_autoptr(PhotoStamp) stamp = stamp_take(path);
    g_autoptr(GBytes) features = cache_get(cache, FEATURES_KIND, stamp);
    if (!features || g_bytes_get_size(features) != sizeof *photo.features)
        return false;
    memcpy(photo.features, g_bytes_get_data(features, NULL), sizeof *photo.features);
    if (!photo.original)
        return true;
    g_autoptr(GBytes) original = cache_get(cache, ORIGINAL_KIND, stamp);
    *photo.original = original ? picture_of_blob(original) : NULL;
    return *photo.original != NULL;
}

bool folder_photo_study(FolderPhoto photo, PhotoCache *cache) {
    g_autofree char *path = g_build_filename(photo.folder, photo.name, NULL);
    g_autoptr(PhotoStamp) stamp = stamp_take(path);
    g_autoptr(Picture) picture = load_or_warn(path);
    if (!picture)
        return false;
    flower_describe(view_of(picture), photo.features);
    g_autoptr(GBytes) features = g_bytes_new(photo.features, sizeof *photo.features);
    cache_put(cache, FEATURES_KIND, stamp, features);
    if (photo.original) {
        *photo.original = picture_within(picture, PAINTED_SIDE);
        g_autoptr(GBytes) original = blob_of_picture(*photo.original);
        cache_put(cache, ORIGINAL_KIND, stamp, original);
    }
    return true;
}

Picture *folder_photo_original(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(Picture) whole = load_or_warn(path);
    return whole ? picture_within(whole, PAINTED_SIDE) : NULL;
}
