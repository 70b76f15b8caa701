// Recordings as files: versioned JSON, gzipped or not.
#pragma once

#include "app/records/recording.h"
#include "app/records/recording_merge.h"

// recording_write.c. Adds the records to the file. Each replaces one with the same lesson, mode, knobs and
// machine, and all others stay.
bool recording_write(const Recording *recording, const char *path, Fault *fault);

// The same, but the file's earlier records of these lessons go, except those of a mode that faults. It is
// refused if any other mode of theirs is missing now.
bool recording_remake(const Recording *recording, const char *path, Fault *fault);

// The fault gives the cause alone: the caller names the file.
Recording *recording_read(const char *path, Fault *fault);

// Adds what the bytes hold. Gzip is known by its content.
bool recording_parse(Recording *into, const char *bytes, size_t length, Fault *fault);

// builtin.c: what is shipped inside the program.
Recording *recording_builtin(Fault *fault);

// trace_file.c: Chrome's trace format, for Perfetto, with a process a record. Slices that cross get
// a track each, and otherwise a lane is one track.
bool recording_write_trace(const Recording *recording, const char *path, Fault *fault);
