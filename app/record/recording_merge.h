// Adds records to a recording's file. It works on JSON, so what this release does not understand stays as it
// is.
#pragma once

#include "app/record/recording_scan.h"

// Says which of the file's records stay.
typedef struct {
    bool (*stays)(void *context, const json_t *earlier);
    bool (*may_write)(void *context, Error *error); // optional: asked once all have been seen
    void *context;
} MergeRule;

// Whether the path can be written, and holds nothing or a recording. For asking before slow work.
bool recording_merge_is_possible(const char *path, Error *error);

// `records` is an array. The file is gzipped when its name ends in .gz, and stays as it was unless all goes
// well.
bool recording_merge(const char *path, const json_t *records, MergeRule rule, Error *error);

void warn_of_mixed_machines(const char *path, const char *lesson, const char *earlier, const char *now);
