// Recordings as files: versioned JSON, gzipped or not.
#pragma once

#include "app/record/recording.h"
#include "app/record/recording_merge.h"

// recording_write.c. Adds the records to the file. Each replaces one with the same lesson, mode, knobs and
// machine, and all others stay.
bool recording_write(const Recording *recording, const char *path, Error *error);

// The same, but the file's earlier records of these lessons go, except those of a mode that faults. It is
// refused if any other mode of theirs is missing now.
bool recording_remake(const Recording *recording, const char *path, Error *error);

// The error gives the cause alone: the caller names the file.
Recording *recording_read(const char *path, Error *error);

// The same, but rungs that only the file knows join their lessons. That renumbers the modes, so it must come
// before any other record is made or any thread starts.
Recording *recording_read_with_its_modes(const char *path, Error *error);

// Adds what the bytes hold. Gzip is known by its content.
bool recording_parse(Recording *into, const char *bytes, size_t length, Error *error);

// builtin.c: what is shipped inside the program.
Recording *recording_builtin(Error *error);

// trace_file.c: Chrome's trace format, for Perfetto, with a process a record. Slices that cross get
// a track each, and otherwise a lane is one track.
bool recording_write_trace(const Recording *recording, const char *path, Error *error);
