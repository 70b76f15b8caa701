#include "app/photos/find.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/photos/load.h"
#include "base/log.h"

typedef struct {
    const char *root;
    bool (*wanted)(const char *path);
    bool warns;
    GHashTable *visited; // links can lead back to a folder already seen
    GPtrArray *found;
} Search;

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int in_byte_order(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

// False if it was visited before.
static bool visit(const Search *search, const struct stat *folder) {
    return g_hash_table_add(search->visited,
                            g_strdup_printf("%ju:%ju", (uintmax_t)folder->st_dev, (uintmax_t)folder->st_ino));
}

// A link to one of these would bring in all that lies beside the root.
static void rule_out_ancestors(const Search *search) {
    g_autofree char *path = realpath(search->root, NULL);
    struct stat status;
    for (char *slash; path && strcmp(path, "/") != 0 && (slash = strrchr(path, '/'));) {
        slash[slash == path] = '\0';
        if (stat(path, &status) == 0)
            visit(search, &status);
    }
}

// Sets errno when it fails.
static bool search_folder(Search *search, const char *within) {
    g_autofree char *folder = g_build_filename(search->root, within, NULL);
    struct stat status;
    if (stat(folder, &status) != 0)
        return false;
    if (!visit(search, &status))
        return true;
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, in_byte_order);
    if (count < 0)
        return false;
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_build_filename(within, entries[i]->d_name, NULL);
        g_autofree char *path = g_build_filename(search->root, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (!search_folder(search, name) && search->warns)
                complain("warning: %s: %s", path, g_strerror(errno));
        } else if (search->wanted(path)) {
            g_ptr_array_add(search->found, g_steal_pointer(&name));
        }
        free(entries[i]);
    }
    free(entries);
    return true;
}

GPtrArray *files_find(const char *folder, bool (*wanted)(const char *path), bool warns, Error *error) {
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    Search search = {folder, wanted, warns, visited, found};
    rule_out_ancestors(&search);
    if (search_folder(&search, ""))
        return g_steal_pointer(&found);
    fail(error, "%s", g_strerror(errno));
    return NULL;
}

GPtrArray *photos_find(const char *folder, Error *error) {
    g_autoptr(GPtrArray) found = files_find(folder, photo_seems_one, true, error);
    if (!found || found->len > 0)
        return g_steal_pointer(&found);
    fail(error, "it holds no picture");
    return NULL;
}
