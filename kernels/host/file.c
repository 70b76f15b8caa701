#include "kernels/host/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

bool file_is_writable(const char *path, Fault *fault) {
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(fault, "cannot write %s: it is not an ordinary file", path);
    g_autofree char *folder = g_path_get_dirname(path);
    return g_access(folder, W_OK | X_OK) == 0 || fail(fault, "cannot write %s: %s", path, g_strerror(errno));
}

bool file_write(const char *path, GBytes *bytes, Fault *fault) {
    if (!file_is_writable(path, fault))
        return false;
    g_autoptr(GError) error = NULL;
    size_t length;
    const char *data = g_bytes_get_data(bytes, &length);
    if (g_file_set_contents(path, data, (gssize)length, &error))
        return true;
    const char *cause = strrchr(error->message, ':'); // before it, GLib names its temporary file
    return fail(fault, "cannot write %s: %s", path, cause ? cause + 2 : error->message);
}

// Making it empty first keeps the name from another window that wants it too.
static bool claim(const char *path) {
    int file = g_open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    return file >= 0 && g_close(file, NULL);
}

char *file_write_new(const char *folder, const char *stem, const FilePart *parts, int count, Fault *fault) {
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        fail(fault, "cannot make the folder %s: %s", folder, g_strerror(errno));
        return NULL;
    }
    for (int number = 1, taken = true; taken; number++) {
        g_autoptr(GPtrArray) claimed = g_ptr_array_new_with_free_func(g_free);
        bool whole = true;
        taken = false;
        for (int i = 0; whole && i < count; i++) {
            g_autofree char *name = g_strdup_printf("%s-%03d.%s", stem, number, parts[i].extension);
            g_autofree char *path = g_build_filename(folder, name, NULL);
            whole = claim(path);
            taken = !whole && errno == EEXIST;
            if (whole)
                g_ptr_array_add(claimed, g_steal_pointer(&path));
            else
                fail(fault, "cannot write %s: %s", path, g_strerror(errno));
        }
        for (int i = 0; whole && i < count; i++)
            whole = file_write(claimed->pdata[i], parts[i].bytes, fault);
        if (whole)
            return g_strdup(claimed->pdata[0]);
        for (unsigned i = 0; i < claimed->len; i++)
            if (g_unlink(claimed->pdata[i]) != 0)
                g_printerr("petalscope: warning: cannot remove %s\n", (char *)claimed->pdata[i]);
    }
    return NULL;
}

char *scratch_folder_make(Fault *fault) {
    const char *parent = g_access("/dev/shm", W_OK) == 0 ? "/dev/shm" : g_get_tmp_dir();
    g_autofree char *path = g_build_filename(parent, "petalscope-XXXXXX", NULL);
    if (g_mkdtemp(path))
        return g_steal_pointer(&path);
    fail(fault, "cannot make a folder in %s: %s", parent, g_strerror(errno));
    return NULL;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int kind,
                        G_GNUC_UNUSED struct FTW *place) {
    return g_remove(path);
}

void scratch_folder_remove(char *path) {
    if (nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) != 0)
        g_printerr("petalscope: warning: cannot remove %s: %s\n", path, g_strerror(errno));
    g_free(path);
}
