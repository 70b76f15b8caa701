#include "app/photos/cache/entry.h"

#include <fcntl.h>
#include <glib.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

typedef struct {
    char magic[16]; // no picture format starts so
    char seal[SEAL_LENGTH];
    uint64_t length, checksum; // of the blob
} Header;

static Header header_of(const char *seal, const void *blob, size_t length) {
    Header header = {.magic = "petalscope blob", .length = length, .checksum = crc32_z(0, blob, length)};
    memcpy(header.seal, seal, SEAL_LENGTH);
    return header;
}

size_t entry_size(size_t length) {
    return sizeof(Header) + length;
}

static bool read_blob(int file, const char *seal, void *blob, size_t length) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || (size_t)status.st_size != entry_size(length))
        return false;
    Header found;
    if (read(file, &found, sizeof found) != (ssize_t)sizeof found ||
        read(file, blob, length) != (ssize_t)length)
        return false;
    Header wanted = header_of(seal, blob, length);
    return memcmp(&found, &wanted, sizeof found) == 0;
}

bool entry_read(const char *path, const char *seal, void *blob, size_t length) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK); // a FIFO would wait for a writer
    if (file < 0)
        return false;
    bool sound = read_blob(file, seal, blob, length);
    if (sound)
        (void)futimens(file, NULL); // a read-only cache refuses, and is as good to read
    close(file);
    return sound;
}

// A file cannot be renamed over a folder. What that holds is not ours to delete, so it is moved aside.
static bool clear_of_folder(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode) || rmdir(path) == 0)
        return true;
    g_autofree char *aside = g_strdup_printf("%s-aside-%08x", path, g_random_int());
    return rename(path, aside) == 0;
}

// Not file_write, which would follow a link, and write into a FIFO. A new entry is not flushed to the disk,
// since its checksum shows what a power cut did to it.
bool entry_write(const char *path, const char *seal, const void *blob, size_t length, Error *error) {
    if (!clear_of_folder(path))
        return fail(error, "cannot write %s: it is a folder", path);
    Header header = header_of(seal, blob, length);
    g_autoptr(GByteArray) whole = g_byte_array_sized_new(entry_size(length));
    g_byte_array_append(whole, (const uint8_t *)&header, sizeof header);
    g_byte_array_append(whole, blob, length);

    g_autoptr(GError) failure = NULL;
    if (g_file_set_contents_full(path, (const char *)whole->data, whole->len,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600,
                                 &failure))
        return true;
    g_autofree char *folder = g_path_get_dirname(path);
    const char *cause = strrchr(failure->message, ':'); // before it, GLib names its temporary file
    return fail(error, "cannot write in %s: %s", folder, cause ? cause + 2 : failure->message);
}
