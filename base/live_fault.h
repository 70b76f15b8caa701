// A real illegal access can stall a GPU for every program that shares it, so it is made only when asked for.
#pragma once

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define LIVE_FAULT_REFUSAL "a real fault can stall the GPU: PETALSCOPE_LIVE_FAULT=1 allows it"

static inline bool live_fault_is_allowed(void) {
    const char *value = getenv("PETALSCOPE_LIVE_FAULT");
    return value && strcmp(value, "1") == 0;
}
