// Files that are written whole or not at all, and folders for work in passing.
#pragma once

#include <glib.h>
#include <sys/stat.h>

#include "base/error.h"

// Whether file_write is likely to work, for asking before slow work.
bool file_is_writable(const char *path, Error *error);

// An earlier file of that name stays as it was unless all goes well, and keeps its permissions. A link is
// followed, a read-only file is refused, and a device or a pipe is written to.
bool file_write(const char *path, GBytes *bytes, Error *error);

// The same, but it refuses to replace a file.
bool file_create(const char *path, GBytes *bytes, Error *error);

// Adds all the bytes or none, and makes the file if it is not there.
bool file_append(const char *path, GBytes *bytes, Error *error);

// To an open file or pipe. On failure, errno says why.
bool write_all(int file, const void *bytes, size_t length);

// Whether it is a device or a pipe.
bool file_is_stream(const char *path);

// The folder that the file is in or would be in, after any links. Free it.
char *file_folder(const char *path);

// A text that is the same for all paths to one file, whether or not that exists yet. NULL for a device or a
// pipe, which cannot be overwritten. Free it.
char *file_identity(const char *path);

// All zeros where there is no file.
struct stat file_status(const char *path);

// False once the file has been written again, also when an editor has put a new one in its place.
bool file_is_same_save(const struct stat *a, const struct stat *b);

typedef struct {
    const char *extension;
    GBytes *bytes;
} FilePart;

// Writes all the parts or none, as FOLDER/STEM-001.EXTENSION or the first number that is free for all, and
// returns the first one's path. It makes the folder if need be.
char *file_write_new(const char *folder, const char *stem, const FilePart *parts, int count, Error *error);

// A private folder, in memory where there is room for that. Removing it takes its contents, and frees the
// path.
char *scratch_folder_make(Error *error);
void scratch_folder_remove(char *path);
