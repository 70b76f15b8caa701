// Why a call failed. A function that takes an Error fills it when it returns false or NULL.
#pragma once

#include "base/portable.h"

C_API_BEGIN

typedef struct {
    char text[512];
    bool refused; // nothing went wrong: the request was turned down before any work
} Error;

// Both always return false, so that a caller can `return fail(...)`.
bool fail(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

bool refuse(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

C_API_END
