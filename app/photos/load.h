// Reads a picture file. The decoder is chosen by what the file holds, never by its name.
#pragma once

#include "base/error.h"
#include "base/picture.h"

// It comes upright, with transparency laid on white, and shrunk if it is too large for the classifier. The
// error gives the cause alone: the caller names the file.
Picture *photo_load(const char *path, Error *error);

// By its content or, so that a broken one is reported and not passed over, by its name.
bool photo_seems_one(const char *path);
