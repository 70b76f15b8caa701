// Why a call failed. A function that takes a Fault fills it when it returns false or NULL.
#pragma once

#include "kernels/portable.h"

C_API_BEGIN

typedef struct {
    char text[512];
    bool refused; // nothing went wrong: the request was turned down before any work
} Fault;

// Both always return false, so that a caller can `return fail(...)`.
bool fail(Fault *fault, const char *format, ...) __attribute__((format(printf, 2, 3)));

bool refuse(Fault *fault, const char *format, ...) __attribute__((format(printf, 2, 3)));

C_API_END
