// What the file system says of a photo, which tells whether it has changed without reading it.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;   // with no links in it, so the same however the photo was reached
    char *state;  // differs after any change to the photo
    bool settled; // false just after a change, when the next one might not show
} PhotoStamp;

// Take it before reading the photo. NULL where the photo has gone or may not be read.
PhotoStamp *stamp_take(const char *path);
void stamp_free(PhotoStamp *stamp);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PhotoStamp, stamp_free)

// Whether the photo has surely stayed as it was since the stamp was taken.
bool stamp_still_holds(const PhotoStamp *stamp);
