// Where the cache is.
#pragma once

#include "base/error.h"

// The cache's folder, which may not exist yet. Free it. It fails where that would lie among the photos.
// `photo_folder` may be NULL.
char *cache_place(const char *photo_folder, Error *error);
