// Where the cache is.
#pragma once

#include <stdint.h>

#include "base/error.h"

// The cache's folder, which may not exist yet. Free it. It fails where that would lie among the photos.
// `photo_folder` may be NULL.
char *cache_place(const char *photo_folder, Error *error);

// Whether that folder's disk can take so many bytes more, and still has some room for what the user saves.
bool cache_disk_has_room(const char *folder, int64_t bytes);
