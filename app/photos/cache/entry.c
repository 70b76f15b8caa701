#include "app/photos/cache/entry.h"

#include <fcntl.h>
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

static Header header_of(const char *seal, size_t length, uint64_t checksum) {
    Header header = {.magic = "petalscope blob", .length = length, .checksum = checksum};
    memcpy(header.seal, seal, SEAL_LENGTH);
    return header;
}

size_t entry_size(GBytes *blob) {
    return sizeof(Header) + g_bytes_get_size(blob);
}

static GBytes *read_blob(int file, const char *seal) {
    struct stat status;
    Header found;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) ||
        read(file, &found, sizeof found) != (ssize_t)sizeof found)
        return NULL;
    size_t length = (size_t)status.st_size - sizeof found;
    Header wanted = header_of(seal, length, found.checksum);
    if (memcmp(&found, &wanted, sizeof found) != 0)
        return NULL;
    g_autofree uint8_t *bytes = g_try_malloc(length);
    if (!bytes || read(file, bytes, length) != (ssize_t)length || crc32_z(0, bytes, length) != found.checksum)
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&bytes), length);
}

GBytes *entry_read(const char *path, const char *seal) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK); // a FIFO would wait for a writer
    if (file < 0)
        return NULL;
    GBytes *blob = read_blob(file, seal);
    if (blob)
        (void)futimens(file, NULL); // a read-only cache refuses, and is as good to read
    close(file);
    return blob;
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
bool entry_write(const char *path, const char *seal, GBytes *blob, Error *error) {
    if (!clear_of_folder(path))
        return fail(error, "cannot write %s: it is a folder", path);
    size_t length;
    const uint8_t *bytes = g_bytes_get_data(blob, &length);
    Header header = header_of(seal, length, crc32_z(0, bytes, length));
    g_autoptr(GByteArray) whole = g_byte_array_sized_new(entry_size(blob));
    g_byte_array_append(whole, (const uint8_t *)&header, sizeof header);
    g_byte_array_append(whole, bytes, length);

    g_autoptr(GError) failure = NULL;
    if (g_file_set_contents_full(path, (const char *)whole->data, whole->len,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600,
                                 &failure))
        return true;
    g_autofree char *folder = g_path_get_dirname(path);
    const char *cause = strrchr(failure->message, ':'); // before it, GLib names its temporary file
    return fail(error, "cannot write in %s: %s", folder, cause ? cause + 2 : failure->message);
}
