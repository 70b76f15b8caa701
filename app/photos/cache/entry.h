// One file of the cache: a header, and then a blob. Neither call waits for another program.
#pragma once

#include <glib.h>

#include "base/error.h"

enum { SEAL_LENGTH = 64 }; // a seal is a text that says what the blob was made from

size_t entry_size(GBytes *blob);

// NULL unless the file is whole, undamaged and has that seal. Reading it marks it as recently used.
GBytes *entry_read(const char *path, const char *seal);

// Takes the place of whatever is there, whole or not at all.
bool entry_write(const char *path, const char *seal, GBytes *blob, Error *error);
