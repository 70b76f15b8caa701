// Reads a picture file. The decoder is chosen by what the file holds, never by its name.
#pragma once

#include "kernels/host/fault.h"
#include "ui/picture.h"

// It comes upright, with transparency laid on white, and shrunk if it is too large for the classifier. The
// fault gives the cause alone: the caller names the file.
Picture *photo_load(const char *path, Fault *fault);

// By its content or, so that a broken one is reported and not passed over, by its name.
bool photo_seems_one(const char *path);
