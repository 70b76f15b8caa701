// Which model this run of the program has. It is chosen once, before any thread starts.
#pragma once

#include "kernels/network/weights.h"

C_API_BEGIN

#define MODEL_CREDIT "DINOv2-small by Meta AI, under the Apache License 2.0"

// A file, "none", or NULL for the one that petalscope-model fetches. A file that is named must be sound.
// The fetched one may be missing or damaged, which only leaves the program without a model.
bool model_choose(const char *choice, Error *error);

// Why there is none, and what to do about it; or NULL.
const char *model_why_absent(void);

// Whether --model chose, and so the user knows about models.
bool model_was_chosen(void);

// They are read at first use, and last until the next choice. Any thread may ask.
const Weights *model_weights(Error *error);

C_API_END
