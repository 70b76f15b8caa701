// Lists the files under a folder, as paths within it, subfolders included, in byte order. Hidden files are
// passed over, and so is a link that leads back to a folder already seen or above.
#pragma once

#include <glib.h>

#include "base/error.h"

// With `warns`, a subfolder that cannot be read gets a warning.
GPtrArray *files_find(const char *folder, bool (*wanted)(const char *path), bool warns, Error *error);

// The pictures. It fails where there is none.
GPtrArray *photos_find(const char *folder, Error *error);
