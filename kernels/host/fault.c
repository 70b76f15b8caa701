#include "kernels/host/fault.h"

#include <stdarg.h>
#include <stdio.h>

static void word(Fault *fault, bool refused, const char *format, va_list arguments) {
    if (vsnprintf(fault->text, sizeof fault->text, format, arguments) < 0)
        fault->text[0] = '\0';
    fault->refused = refused;
}

bool fail(Fault *fault, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    word(fault, false, format, arguments);
    va_end(arguments);
    return false;
}

bool refuse(Fault *fault, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    word(fault, true, format, arguments);
    va_end(arguments);
    return false;
}
