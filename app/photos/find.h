// Lists the pictures under a folder.
#pragma once

#include <glib.h>

#include "kernels/host/fault.h"

// Their paths within the folder, subfolders included, in byte order. Hidden files and files that are not
// pictures are passed over. A subfolder that cannot be read gets a warning.
GPtrArray *photos_find(const char *folder, Fault *fault);
