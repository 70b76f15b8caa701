#include "app/lessons/flowers/feature_store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "app/photos/cache/place.h"
#include "base/host.h"

enum { NO_FILE = -1 };

struct FeatureStore {
    PhotoFeatures *array;
    size_t bytes;
    int file;
};

// A write through a map has no way to report a full disk, so the blocks are taken beforehand.
static bool take_disk_space(int file, size_t bytes, Error *error) {
    int cause = posix_fallocate(file, 0, (off_t)bytes);
    return cause == 0 || fail(error, "%s", g_strerror(cause));
}

static int open_file(size_t bytes, const char *photo_folder, Error *error) {
    g_autofree char *folder = cache_place(photo_folder, error);
    if (!folder)
        return NO_FILE;
    g_autofree char *path = g_build_filename(folder, "features-XXXXXX", NULL);
    int file =
        g_mkdir_with_parents(folder, 0700) == 0 ? g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600) : NO_FILE;
    Error cause;
    if (file == NO_FILE || unlink(path) != 0)
        fail(&cause, "%s", g_strerror(errno));
    else if (!cache_disk_has_room(folder, (int64_t)bytes))
        fail(&cause, "%s", g_strerror(ENOSPC));
    else if (take_disk_space(file, bytes, &cause))
        return file;
    if (file != NO_FILE)
        close(file);
    fail(error, "%s: %s", folder, cause.text);
    return NO_FILE;
}

FeatureStore *feature_store_open(int count, bool wants_file, const char *photo_folder, Error *error) {
    size_t bytes = count * sizeof(PhotoFeatures);
    Error no_file, no_memory;
    int file = wants_file ? open_file(bytes, photo_folder, &no_file) : NO_FILE;
    if (wants_file && file == NO_FILE && !host_has_room((double)bytes, &no_memory)) {
        refuse(error, "the photos' features need %.1f GiB, which fit neither in memory nor on disk (%s)",
               (double)bytes / 0x1p30, no_file.text);
        return NULL;
    }
    int sharing = file == NO_FILE ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED;
    void *array = mmap(NULL, bytes, PROT_READ | PROT_WRITE, sharing, file, 0);
    if (array != MAP_FAILED)
        return g_memdup2(&(FeatureStore){array, bytes, file}, sizeof(FeatureStore));
    fail(error, "no room for the photos' features: %s", g_strerror(errno));
    if (file != NO_FILE)
        close(file);
    return NULL;
}

// Nothing reads the file after this, so nothing is lost if closing it fails.
void feature_store_close(FeatureStore *store) {
    munmap(store->array, store->bytes);
    if (store->file != NO_FILE)
        close(store->file);
    g_free(store);
}

PhotoFeatures *feature_store_array(const FeatureStore *store) {
    return store->array;
}

bool feature_store_grow(FeatureStore *store, int count, Error *error) {
    size_t bytes = count * sizeof(PhotoFeatures);
    Error cause;
    if (bytes <= store->bytes)
        return true;
    if (store->file != NO_FILE && !take_disk_space(store->file, bytes, &cause))
        return fail(error, "no room for another photo: %s", cause.text);
    void *array = mremap(store->array, store->bytes, bytes, MREMAP_MAYMOVE);
    if (array == MAP_FAILED)
        return fail(error, "no room for another photo: %s", g_strerror(errno));
    store->array = array;
    store->bytes = bytes;
    return true;
}

// The file keeps what was written, also in a page that a neighbour shares. A failure only leaves the pages
// in.
static void release(const PhotoFeatures *first, int count) {
    size_t into_page = (uintptr_t)first % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)first - into_page, into_page + count * sizeof *first, MADV_DONTNEED);
}

PhotosCopied feature_store_releaser(const FeatureStore *store) {
    return store->file == NO_FILE ? NULL : release;
}
