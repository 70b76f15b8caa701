// Recordings as files: versioned JSON, gzipped or not.
#pragma once

#include "app/records/recording.h"

enum { MAX_RECORDING_BYTES = 256 << 20 };

// It is gzipped when the name ends in .gz. An earlier file stays whole unless all goes well.
bool recording_write(const Recording *recording, const char *path, Fault *fault);

// The fault gives the cause alone: the caller names the file.
Recording *recording_read(const char *path, Fault *fault);

// Adds what the bytes hold. Gzip is known by its content.
bool recording_parse(Recording *into, const char *bytes, size_t length, Fault *fault);

// builtin.c: what is shipped inside the program.
Recording *recording_builtin(Fault *fault);

// trace_file.c: Chrome's trace format, for Perfetto, with a process a record and a track a lane.
bool recording_write_trace(const Recording *recording, const char *path, Fault *fault);
