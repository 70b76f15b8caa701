#include "app/photos/cache/place.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>

// The XDG specification says to ignore a relative path, which g_get_user_cache_dir does not.
static char *usual_place(void) {
    const char *given = g_getenv("XDG_CACHE_HOME");
    if (given && g_path_is_absolute(given))
        return g_build_filename(given, "petalscope", "photos", NULL);
    return g_build_filename(g_get_home_dir(), ".cache", "petalscope", "photos", NULL);
}

// As realpath, for a path whose last parts may not exist yet.
static char *without_links(const char *path) {
    char *real = realpath(path, NULL);
    if (real)
        return real;
    g_autofree char *parent = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (g_str_equal(parent, path))
        return g_strdup(path);
    g_autofree char *real_parent = without_links(parent);
    return g_build_filename(real_parent, name, NULL);
}

// A hidden folder is no part of the database, so `--db ~` may still use ~/.cache.
static bool lies_among_photos(const char *place, const char *photo_folder) {
    g_autofree char *real_place = without_links(place), *real_photos = without_links(photo_folder);
    g_autofree char *inner = g_build_filename(real_place, "/", NULL);
    g_autofree char *outer = g_build_filename(real_photos, "/", NULL);
    if (!g_str_has_prefix(inner, outer))
        return false;
    const char *within = inner + strlen(outer) - 1; // from the slash on
    return !strstr(within, "/.");
}

char *cache_place(const char *photo_folder, Error *error) {
    g_autofree char *place = usual_place();
    if (!photo_folder || !lies_among_photos(place, photo_folder))
        return g_steal_pointer(&place);
    fail(error, "%s lies inside %s", place, photo_folder);
    return NULL;
}

// So much of a disk is left free, or a tenth of a small disk.
enum { DISK_RESERVE = 256 << 20 };

// Where the disk does not say, the write will.
bool cache_disk_has_room(const char *folder, int64_t bytes) {
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0 || disk.f_blocks == 0)
        return true;
    double size = (double)disk.f_blocks * disk.f_frsize, available = (double)disk.f_bavail * disk.f_frsize;
    return available - bytes >= MIN(size / 10, DISK_RESERVE);
}
