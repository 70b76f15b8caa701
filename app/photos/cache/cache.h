// Keeps what was worked out from each photo until the next start, as blobs of any kind. Nothing that goes
// wrong with it costs more than time. Several threads, and several programs, may use it at once.
#pragma once

#include "app/photos/cache/stamp.h"

typedef struct PhotoCache PhotoCache;

// For the photos of that folder. It never fails, but it may keep nothing.
PhotoCache *cache_open(const char *photo_folder);

// Gives one warning if anything could not be kept.
void cache_close(PhotoCache *cache);

// `kind` names the blob and the version of the code that makes it. The decoders' version is added here.
// False unless a blob of that length was kept for the photo as it is now; `blob` may then hold anything.
// A NULL stamp finds and keeps nothing.
bool cache_get(PhotoCache *cache, const char *kind, const PhotoStamp *stamp, void *blob, size_t length);

// Get all that is wanted before putting anything: a blob that has been got is not removed to make room.
void cache_put(PhotoCache *cache, const char *kind, const PhotoStamp *stamp, const void *blob, size_t length);
