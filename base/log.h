// Messages on standard error, one line each.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

void complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

// A copy that is valid UTF-8 and holds no control character, so that a file's name cannot steer a terminal.
char *printable(const char *text);
