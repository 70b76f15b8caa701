// Text files as editors save them: in UTF-8, UTF-16 or Windows-1252, with any line endings.
#pragma once

#include <glib.h>

#include "base/error.h"

// As iconv names it.
const char *text_encoding_of(const char *bytes, size_t length);

// With its line endings as they are, and no byte-order mark at its start. Free it.
char *text_as_utf8(const char *bytes, size_t length, Error *error);

// A copy in which every line ends with a line feed alone. Free it.
char *text_with_line_feeds(const char *text);
