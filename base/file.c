#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

// Where the links lead, even if nothing is there yet. Free it.
static char *link_target(const char *path) {
    char *target = g_strdup(path);
    for (int hop = 0; hop < MOST_LINKS; hop++) {
        g_autofree char *next = g_file_read_link(target, NULL), *folder = g_path_get_dirname(target);
        if (!next)
            break;
        g_free(target);
        target = g_path_is_absolute(next) ? g_strdup(next) : g_build_filename(folder, next, NULL);
    }
    return target;
}

static bool cannot_write(const char *path, Error *error) {
    return fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

static bool is_device_or_pipe(const struct stat *status) {
    return !S_ISREG(status->st_mode) && !S_ISDIR(status->st_mode);
}

// /dev/stdout and its like may lead to an ordinary file, which the shell has opened and which must stay.
bool file_is_stream(const char *path) {
    struct stat status;
    return g_regex_match_simple("^/dev/std(out|err)$|^/(dev|proc/self)/fd/\\d+$", path, G_REGEX_RAW, 0) ||
           (stat(path, &status) == 0 && is_device_or_pipe(&status));
}

char *file_folder(const char *path) {
    g_autofree char *target = link_target(path);
    return g_path_get_dirname(target);
}

struct stat file_status(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

bool file_is_same_save(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size && a->st_ctim.tv_sec == b->st_ctim.tv_sec &&
           a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

char *file_identity(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        return is_device_or_pipe(&status)
                   ? NULL
                   : g_strdup_printf("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    g_autofree char *target = link_target(path), *folder = g_path_get_dirname(target);
    g_autofree char *real_folder = realpath(folder, NULL), *name = g_path_get_basename(target);
    return real_folder ? g_build_filename(real_folder, name, NULL) : g_canonicalize_filename(target, NULL);
}

// True where there is no such file yet.
static bool may_change(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return errno == ENOENT || cannot_write(path, error);
    if (S_ISDIR(status.st_mode))
        return fail(error, "cannot write %s: it is a folder", path);
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH))) // which the system would let root ignore
        return fail(error, "cannot write %s: it is read-only", path);
    return g_access(path, W_OK) == 0 || cannot_write(path, error);
}

bool file_is_writable(const char *path, Error *error) {
    g_autofree char *folder = file_folder(path);
    return may_change(path, error) &&
           (file_is_stream(path) || g_access(folder, W_OK | X_OK) == 0 || cannot_write(path, error));
}

bool write_all(int file, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t written = write(file, (const char *)bytes + done, length - done);
        if (written <= 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

bool file_append(const char *path, GBytes *bytes, Error *error) {
    if (!may_change(path, error))
        return false;
    int file = g_open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY, 0666);
    if (file < 0)
        return cannot_write(path, error);
    struct stat before = {0};
    bool whole = (fstat(file, &before) == 0 &&
                  write_all(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))) ||
                 cannot_write(path, error);
    if (!whole && S_ISREG(before.st_mode) && ftruncate(file, before.st_size) != 0)
        g_printerr("petalscope: warning: %s may end in half a line\n", path);
    return (close(file) == 0 || !whole || cannot_write(path, error)) && whole;
}

// The bytes go to a new file, which then takes the old one's name, owner and permissions.
static bool replace(const char *path, GBytes *bytes, Error *error) {
    g_autofree char *target = link_target(path);
    struct stat old;
    bool existed = stat(target, &old) == 0;
    int mode = existed ? (int)(old.st_mode & ACCESSPERMS) : 0666;
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(target, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, mode,
                                  &failure)) {
        const char *cause = strrchr(failure->message, ':'); // before it, GLib names its temporary file
        return fail(error, "cannot write %s: %s", path, cause ? cause + 2 : failure->message);
    }
    // Only root may give a file away, but anyone in its group may keep that.
    if (existed && chown(target, geteuid() == 0 ? old.st_uid : (uid_t)-1, old.st_gid) != 0)
        g_printerr("petalscope: warning: %s has lost its group: %s\n", path, g_strerror(errno));
    if (existed && g_chmod(target, mode) != 0)
        g_printerr("petalscope: warning: %s has lost its permissions: %s\n", path, g_strerror(errno));
    return true;
}

bool file_write(const char *path, GBytes *bytes, Error *error) {
    return file_is_writable(path, error) &&
           (file_is_stream(path) ? file_append : replace)(path, bytes, error);
}

// Making it empty first keeps the name from another window that wants it too.
static bool claim(const char *path) {
    int file = g_open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    return file >= 0 && g_close(file, NULL);
}

bool file_create(const char *path, GBytes *bytes, Error *error) {
    if (file_is_stream(path))
        return file_write(path, bytes, error);
    if (!claim(path))
        return errno == EEXIST ? fail(error, "%s is there already, and is left as it is", path)
                               : cannot_write(path, error);
    bool written = file_write(path, bytes, error);
    if (!written && g_unlink(path) != 0)
        g_printerr("petalscope: warning: cannot remove %s\n", path);
    return written;
}

char *file_write_new(const char *folder, const char *stem, const FilePart *parts, int count, Error *error) {
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        fail(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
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
                cannot_write(path, error);
        }
        for (int i = 0; whole && i < count; i++)
            whole = file_write(claimed->pdata[i], parts[i].bytes, error);
        if (whole)
            return g_strdup(claimed->pdata[0]);
        for (unsigned i = 0; i < claimed->len; i++)
            if (g_unlink(claimed->pdata[i]) != 0)
                g_printerr("petalscope: warning: cannot remove %s\n", (char *)claimed->pdata[i]);
    }
    return NULL;
}

char *scratch_folder_make(Error *error) {
    const char *parent = g_access("/dev/shm", W_OK) == 0 ? "/dev/shm" : g_get_tmp_dir();
    g_autofree char *path = g_build_filename(parent, "petalscope-XXXXXX", NULL);
    if (g_mkdtemp(path))
        return g_steal_pointer(&path);
    fail(error, "cannot make a folder in %s: %s", parent, g_strerror(errno));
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
