// A tour's file as text, however an editor saved it.
#pragma once

#include <glib.h>

#include "base/error.h"

// Only an ordinary file of at most 1 MiB. The error names it.
GBytes *tour_file_read(const char *path, Error *error);

// As UTF-8 with plain newlines. `foreign_line` gets the first line that is not UTF-8, for which the whole is
// read as Windows-1252; or 0.
char *tour_file_decode(const char *bytes, size_t length, int *foreign_line, Error *error);

// Adds a line in the file's own encoding and line endings, and changes nothing that is there. A new file is
// UTF-8.
bool tour_file_append(const char *path, const char *line, Error *error);
