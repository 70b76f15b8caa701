// Models for tests: small ones of random weights, and the real one where it is at hand.
#pragma once

#include "tests/support/support.h"

typedef struct {
    int layers;  // 0 is 1
    bool halves; // F16, and not F32
    uint32_t seed;
    bool keeps_quiet; // it does not say that it has fewer layers
} ModelRecipe;

// Writes it into the scratch folder.
const char *scratch_model(const char *name, ModelRecipe recipe);

// A copy of that file, in which the first `from` is `to`. They must have the same length.
const char *edited_model(const char *path, const char *from, const char *to);

// This process uses it until the test ends.
void use_model(const char *path);

// Skips the test unless PETALSCOPE_TEST_MODEL names it.
const char *real_model(void);
