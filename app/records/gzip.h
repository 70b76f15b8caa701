// Text files that may be gzipped.
#pragma once

#include <glib.h>

#include "kernels/host/fault.h"

// Gzipped when the name ends in .gz. An earlier file stays whole unless all goes well.
bool gzip_write(const char *path, const char *text, Fault *fault);

// Refuses what unpacks to more than `most` bytes. With no `text` it only checks, which costs no memory.
bool gzip_unpack(const char *bytes, size_t length, size_t most, GString *text, Fault *fault);
