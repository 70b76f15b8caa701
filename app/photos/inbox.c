#include "app/photos/inbox.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/photos/find.h"
#include "app/photos/load.h"

// A file must rest this long to count as written, and longer before it counts as broken.
enum { REST_MS = 400, BROKEN_AFTER_MS = 5000 };
enum { FILES_PER_MS_OF_REST = 10 }; // keeps looking to a few percent of a core

typedef struct {
    char *name, *path;
    struct stat status;
    double changed_ms, due_ms, seen_ms;
    bool done;
} Entry;

struct Inbox {
    char *folder;
    GHashTable *entries;
    GPtrArray *ready; // oldest first
    double now_ms;
    bool missing;
};

static void free_entry(void *memory) {
    Entry *entry = memory;
    g_free(entry->name);
    g_free(entry->path);
    g_free(entry);
}

// Browsers and file managers write under such a name, then rename.
static bool has_final_name(const char *path) {
    const char *const endings[] = {".part", ".partial", ".filepart", ".crdownload", ".download", ".tmp", "~"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(path, endings[i]))
            return false;
    return true;
}

// Linux refuses a read lease on a file that is open for writing. It tells only the file's owner so; for
// another's file, the rest and the decoder's check have to do.
static bool is_being_written(const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return errno == EWOULDBLOCK;
    // A writer who comes during the lease raises a signal, and the default one would end the program.
    bool busy =
        fcntl(file, F_SETSIG, SIGURG) == 0 && fcntl(file, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    close(file);
    return busy;
}

static bool is_unchanged(const struct stat *before, const struct stat *now) {
    return before->st_ino == now->st_ino && before->st_size == now->st_size &&
           before->st_mtim.tv_sec == now->st_mtim.tv_sec && before->st_mtim.tv_nsec == now->st_mtim.tv_nsec;
}

static void note(Inbox *inbox, const char *name) {
    g_autofree char *path = g_build_filename(inbox->folder, name, NULL);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    Entry *entry = g_hash_table_lookup(inbox->entries, name);
    if (!entry || !is_unchanged(&entry->status, &status)) {
        entry = g_new(Entry, 1);
        *entry =
            (Entry){g_strdup(name), g_steal_pointer(&path), status, inbox->now_ms, inbox->now_ms + REST_MS};
        g_hash_table_replace(inbox->entries, entry->name, entry);
    }
    entry->seen_ms = inbox->now_ms;
    if (entry->done || inbox->now_ms < entry->due_ms || is_being_written(entry->path))
        return;
    entry->done = !photo_seems_one(entry->path);
    if (!entry->done)
        g_ptr_array_add(inbox->ready, entry);
}

static gboolean has_gone(G_GNUC_UNUSED void *name, void *entry, void *inbox) {
    return ((Entry *)entry)->seen_ms != ((Inbox *)inbox)->now_ms;
}

static int in_order_of_arrival(const void *first, const void *second) {
    const Entry *a = *(Entry *const *)first, *b = *(Entry *const *)second;
    return a->changed_ms != b->changed_ms ? (a->changed_ms > b->changed_ms ? 1 : -1)
                                          : strcmp(a->name, b->name);
}

bool inbox_look(Inbox *inbox, double now_ms, Error *error) {
    if (now_ms < inbox->now_ms + g_hash_table_size(inbox->entries) / FILES_PER_MS_OF_REST)
        return true;
    Error cause;
    g_autoptr(GPtrArray) names = files_find(inbox->folder, has_final_name, false, &cause);
    bool said = inbox->missing;
    inbox->missing = !names;
    inbox->now_ms = now_ms;
    g_ptr_array_set_size(inbox->ready, 0);
    if (!names)
        return said || fail(error, "--inbox %s: %s", inbox->folder, cause.text);
    for (unsigned i = 0; i < names->len; i++)
        note(inbox, names->pdata[i]);
    g_hash_table_foreach_remove(inbox->entries, has_gone, inbox);
    g_ptr_array_sort(inbox->ready, in_order_of_arrival);
    return true;
}

Inbox *inbox_open(const char *folder, Error *error) {
    Inbox *inbox = g_new(Inbox, 1);
    *inbox = (Inbox){g_strdup(folder), g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_entry),
                     g_ptr_array_new()};
    if (!inbox_look(inbox, 0, error)) {
        inbox_close(inbox);
        return NULL;
    }
    GHashTableIter each;
    void *entry;
    for (g_hash_table_iter_init(&each, inbox->entries); g_hash_table_iter_next(&each, NULL, &entry);)
        ((Entry *)entry)->done = true;
    return inbox;
}

void inbox_close(Inbox *inbox) {
    if (!inbox)
        return;
    g_ptr_array_unref(inbox->ready);
    g_hash_table_unref(inbox->entries);
    g_free(inbox->folder);
    g_free(inbox);
}

int inbox_waiting(const Inbox *inbox) {
    return (int)inbox->ready->len;
}

void inbox_put_back(Inbox *inbox, const char *name) {
    Entry *entry = g_hash_table_lookup(inbox->entries, name);
    if (entry)
        entry->done = false;
}

bool inbox_take(Inbox *inbox, Arrival *arrival) {
    while (inbox->ready->len > 0) {
        Entry *entry = g_ptr_array_remove_index(inbox->ready, 0);
        g_autoptr(Picture) picture = photo_load(entry->path, &arrival->error);
        struct stat status;
        if (stat(entry->path, &status) != 0 || !is_unchanged(&entry->status, &status))
            continue;
        entry->due_ms = entry->changed_ms + BROKEN_AFTER_MS;
        entry->done = picture || inbox->now_ms >= entry->due_ms;
        if (entry->done) {
            arrival->name = entry->name;
            arrival->picture = g_steal_pointer(&picture);
            return true;
        }
    }
    return false;
}
