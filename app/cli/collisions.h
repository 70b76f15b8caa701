// Keeps a command from writing over its own inputs, or one output over another.
#pragma once

#include "app/cli/options.h"

// By the files themselves, so that a link or another spelling changes nothing. The tour must be open.
bool outputs_are_apart(const Options *options, Error *error);
