// --record and --trace: what a command keeps of the records that it showed or printed.
#pragma once

#include "app/cli/options.h"
#include "app/records/recording.h"

// Finds a path that cannot be written, or holds something else, before any measuring is spent.
bool keeping_is_possible(const Options *options, Fault *fault);

// Writes the files that were asked for, and says what failed.
bool keeping_write(const Options *options, const Recording *seen);
