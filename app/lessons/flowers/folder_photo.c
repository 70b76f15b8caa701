#include "app/lessons/flowers/folder_photo.h"

#include "app/photos/cache/pictures.h"
#include "app/photos/load.h"
#include "base/log.h"
#include "features-version.h" // the build writes it

#define FEATURES_KIND "features " FEATURES_VERSION
#define ORIGINAL_KIND "original " FEATURES_VERSION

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
    if (!cache_get(cache, FEATURES_KIND, stamp, photo.features, sizeof *photo.features))
        return false;
    if (!photo.original)
        return true;
    *photo.original = cache_get_picture(cache, ORIGINAL_KIND, stamp, PAINTED_SIDE);
    return *photo.original != NULL;
}

bool folder_photo_study(FolderPhoto photo, PhotoCache *cache) {
    g_autofree char *path = g_build_filename(photo.folder, photo.name, NULL);
    g_autoptr(PhotoStamp) stamp = stamp_take(path);
    g_autoptr(Picture) picture = load_or_warn(path);
    if (!picture)
        return false;
    flower_describe(view_of(picture), photo.features);
    cache_put(cache, FEATURES_KIND, stamp, photo.features, sizeof *photo.features);
    if (photo.original) {
        *photo.original = picture_within(picture, PAINTED_SIDE);
        cache_put_picture(cache, ORIGINAL_KIND, stamp, *photo.original);
    }
    return true;
}

Picture *folder_photo_original(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(Picture) whole = load_or_warn(path);
    return whole ? picture_within(whole, PAINTED_SIDE) : NULL;
}
