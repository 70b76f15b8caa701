#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

static void word(Error *error, bool refused, const char *format, va_list arguments) {
    if (vsnprintf(error->text, sizeof error->text, format, arguments) < 0)
        error->text[0] = '\0';
    error->refused = refused;
}

bool fail(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    word(error, false, format, arguments);
    va_end(arguments);
    return false;
}

bool refuse(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    word(error, true, format, arguments);
    va_end(arguments);
    return false;
}
