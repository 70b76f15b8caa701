// Reads a picture file. The decoder is chosen by what the file holds, never by its name.
#pragma once

#include "base/error.h"
#include "base/picture.h"

enum { PHOTO_MAX_SIDE = 2048 };

// It comes upright, with transparency laid on white, and shrunk if a side is over PHOTO_MAX_SIDE. The
// error gives the cause alone: the caller names the file.
Picture *photo_load(const char *path, Error *error);

// By its content or, so that a broken one is reported and not passed over, by its name.
bool photo_seems_one(const char *path);
