// What the database needs of one photo in its folder: from the cache, or else from the photo.
#pragma once

#include "app/lessons/flowers/database.h"
#include "app/photos/cache/cache.h"

typedef struct {
    const char *folder, *name;
    PhotoFeatures *features; // to fill
    Picture **original;      // to fill, or NULL where the pixels are not wanted
} FolderPhoto;

// False unless the cache has all that is wanted.
bool folder_photo_recall(FolderPhoto photo, PhotoCache *cache);

// Decodes it, and puts what it finds in the cache. False, with a warning, where it cannot be read.
bool folder_photo_study(FolderPhoto photo, PhotoCache *cache);

// The pixels alone, of at most ORIGINAL_BYTES. NULL, with a warning, where they cannot be read.
Picture *folder_photo_original(const char *folder, const char *name);
