#include "app/photos/cache/room.h"

#include <errno.h>
#include <glib.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/photos/cache/place.h"
#include "base/format.h"

typedef struct {
    char *name;
    int64_t bytes;
    double used_s;
} Entry;

struct CacheRoom {
    char *folder;
    int64_t bound;

    pthread_mutex_t lock; // for all below
    GHashTable *held;     // names
    GArray *entries;      // oldest first; NULL until room is first needed
    unsigned next_to_go;
    int64_t total;
};

static void clear_entry(void *entry) {
    g_free(((Entry *)entry)->name);
}

static int oldest_first(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    return (a->used_s > b->used_s) - (a->used_s < b->used_s);
}

static bool look_at(const CacheRoom *room, const char *name, struct stat *status) {
    g_autofree char *path = g_build_filename(room->folder, name, NULL);
    return lstat(path, status) == 0 && S_ISREG(status->st_mode);
}

static void list_entries(CacheRoom *room) {
    g_clear_pointer(&room->entries, g_array_unref);
    room->entries = g_array_new(false, false, sizeof(Entry));
    g_array_set_clear_func(room->entries, clear_entry);
    room->next_to_go = 0;
    room->total = 0;

    // A program that is killed as it writes leaves a file with six more letters.
    g_autoptr(GRegex) ours =
        g_regex_new("^[0-9a-f]{64}\\" ENTRY_EXTENSION "(\\.[0-9A-Z]{6})?\\z", G_REGEX_RAW, 0, NULL);
    g_autoptr(GDir) folder = g_dir_open(room->folder, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        struct stat status;
        if (!g_regex_match(ours, name, 0, NULL) || !look_at(room, name, &status))
            continue;
        Entry entry = {g_strdup(name), status.st_size, status.st_mtim.tv_sec + status.st_mtim.tv_nsec / 1e9};
        g_array_append_val(room->entries, entry);
        room->total += entry.bytes;
    }
    g_array_sort(room->entries, oldest_first);
}

// False if too few entries may go.
static bool shrink_to(CacheRoom *room, int64_t bytes) {
    while (room->total > bytes && room->next_to_go < room->entries->len) {
        const Entry *entry = &g_array_index(room->entries, Entry, room->next_to_go++);
        if (g_hash_table_contains(room->held, entry->name))
            continue;
        g_autofree char *path = g_build_filename(room->folder, entry->name, NULL);
        if (unlink(path) == 0 || errno == ENOENT)
            room->total -= entry->bytes;
    }
    return room->total <= bytes;
}

CacheRoom *room_open(const char *folder, int64_t bound) {
    CacheRoom *room = g_new(CacheRoom, 1);
    *room = (CacheRoom){.folder = g_strdup(folder),
                        .bound = bound,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return room;
}

void room_close(CacheRoom *room) {
    list_entries(room);
    if (!shrink_to(room, room->bound)) { // the bound was lowered, so even held entries must go
        g_hash_table_remove_all(room->held);
        list_entries(room);
        shrink_to(room, room->bound);
    }
    g_array_unref(room->entries);
    g_hash_table_unref(room->held);
    g_free(room->folder);
    g_free(room);
}

void room_hold(CacheRoom *room, const char *name) {
    pthread_mutex_lock(&room->lock);
    g_hash_table_add(room->held, g_strdup(name));
    pthread_mutex_unlock(&room->lock);
}

bool room_make(CacheRoom *room, const char *name, int64_t bytes, Error *error) {
    if (!cache_disk_has_room(room->folder, bytes))
        return fail(error, "the disk of %s is nearly full", room->folder);
    pthread_mutex_lock(&room->lock);
    if (!room->entries)
        list_entries(room);
    g_hash_table_add(room->held, g_strdup(name));
    struct stat replaced;
    int64_t growth = look_at(room, name, &replaced) ? bytes - replaced.st_size : bytes;
    bool fits = bytes <= room->bound && shrink_to(room, room->bound - growth);
    if (fits)
        room->total += growth;
    pthread_mutex_unlock(&room->lock);
    return fits || fail(error, "they need more than the %s MB that PETALSCOPE_CACHE_MB allows",
                        format_count(room->bound / 1e6).text);
}
