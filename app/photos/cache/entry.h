// One file of the cache: a header, and then a blob. Neither call waits for another program.
#pragma once

#include <stddef.h>

#include "base/error.h"

enum { SEAL_LENGTH = 64 }; // a seal is a text that says what the blob was made from

size_t entry_size(size_t length);

// False unless the file is undamaged, and has that seal and length. Reading it marks it as recently used.
bool entry_read(const char *path, const char *seal, void *blob, size_t length);

// Takes the place of whatever is there, whole or not at all.
bool entry_write(const char *path, const char *seal, const void *blob, size_t length, Error *error);
