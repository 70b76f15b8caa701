// Text files that may be gzipped.
#pragma once

#include <glib.h>

#include "base/error.h"

GBytes *gzip_bytes(const char *text, Error *error);

// Gzipped when the name ends in .gz. An earlier file stays whole unless all goes well.
bool gzip_write(const char *path, const char *text, Error *error);

// Gives the text of some bytes piece by piece, so that it is never in memory whole. Gzip is known by its
// content, and gzip files that were joined give their texts joined.
typedef struct GzipReader GzipReader;
GzipReader *gzip_reader_new(const char *bytes, size_t length);
void gzip_reader_free(GzipReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GzipReader, gzip_reader_free)

// The piece lasts until the next call. Its length is 0 at the end, and at any damage.
size_t gzip_reader_next(GzipReader *reader, const char **piece);

// Refuses damage, and a text of more than `most` bytes.
bool gzip_check(const char *bytes, size_t length, size_t most, Error *error);
