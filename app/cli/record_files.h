// --record and --trace: what a command keeps of the records that it showed or printed.
#pragma once

#include "app/cli/options.h"
#include "app/record/recording.h"

// Finds a path that cannot be written, or holds something else, before any measuring is spent.
bool record_files_are_writable(const Options *options, Error *error);

// Writes the files that were asked for, and says what failed.
bool record_files_write(const Options *options, const Recording *seen);
