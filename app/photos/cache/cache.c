#include "app/photos/cache/cache.h"

#include <errno.h>
#include <stdatomic.h>

#include "app/photos/cache/entry.h"
#include "app/photos/cache/place.h"
#include "app/photos/cache/room.h"
#include "base/log.h"
#include "decoders-version.h" // the build writes it

enum { USUAL_BOUND_MB = 1500, LARGEST_BOUND_MB = 1000000000 };

struct PhotoCache {
    char *folder; // NULL, as the room is, where nothing is kept
    CacheRoom *room;
    atomic_bool troubled;
    Error first_trouble;
};

static int64_t bound_in_bytes(void) {
    const char *given = g_getenv("PETALSCOPE_CACHE_MB");
    gint64 megabytes = USUAL_BOUND_MB;
    if (given && *given && !g_ascii_string_to_signed(given, 10, 0, LARGEST_BOUND_MB, &megabytes, NULL))
        complain("warning: PETALSCOPE_CACHE_MB=%s is no whole number of megabytes, so %d is used", given,
                 USUAL_BOUND_MB);
    return megabytes * 1000000;
}

static void note_trouble(PhotoCache *cache, const Error *trouble) {
    if (!atomic_exchange(&cache->troubled, true))
        cache->first_trouble = *trouble;
}

PhotoCache *cache_open(const char *photo_folder) {
    PhotoCache *cache = g_new0(PhotoCache, 1);
    int64_t bound = bound_in_bytes();
    if (bound == 0)
        return cache;
    Error error;
    cache->folder = cache_place(photo_folder, &error);
    if (cache->folder)
        cache->room = room_open(cache->folder, bound);
    else
        note_trouble(cache, &error);
    return cache;
}

void cache_close(PhotoCache *cache) {
    if (cache->troubled)
        complain("warning: not all photos are cached for the next start: %s", cache->first_trouble.text);
    g_clear_pointer(&cache->room, room_close);
    g_free(cache->folder);
    g_free(cache);
}

// The version is in the name, so that two versions of the program do not overwrite each other's entries.
static char *name_of(const char *kind, const PhotoStamp *stamp) {
    g_autofree char *key = g_strjoin("\n", DECODERS_VERSION, kind, stamp->path, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return g_strconcat(hash, ENTRY_EXTENSION, NULL);
}

// The photo's state is only in the seal, so that a changed photo replaces its own entry.
static char *seal_of(const char *name, const PhotoStamp *stamp) {
    g_autofree char *key = g_strjoin("\n", name, stamp->state, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
}

bool cache_get(PhotoCache *cache, const char *kind, const PhotoStamp *stamp, void *blob, size_t length) {
    if (!cache->folder || !stamp)
        return false;
    g_autofree char *name = name_of(kind, stamp), *seal = seal_of(name, stamp);
    g_autofree char *path = g_build_filename(cache->folder, name, NULL);
    if (!entry_read(path, seal, blob, length))
        return false;
    room_hold(cache->room, name);
    return true;
}

// It holds copies of private photos, so only its owner may look in.
static bool make_folder(const char *folder, Error *error) {
    return g_mkdir_with_parents(folder, 0700) == 0 ||
           fail(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
}

void cache_put(PhotoCache *cache, const char *kind, const PhotoStamp *stamp, const void *blob,
               size_t length) {
    if (!cache->folder || !stamp || !stamp_still_holds(stamp))
        return;
    g_autofree char *name = name_of(kind, stamp), *seal = seal_of(name, stamp);
    g_autofree char *path = g_build_filename(cache->folder, name, NULL);
    Error error;
    if (!make_folder(cache->folder, &error) ||
        !room_make(cache->room, name, (int64_t)entry_size(length), &error) ||
        !entry_write(path, seal, blob, length, &error))
        note_trouble(cache, &error);
}
