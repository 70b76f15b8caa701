// Reads a recording's file a record at a time, as JSON. It knows no lesson, so the helper programs share it.
#pragma once

#include <glib.h>
#include <jansson.h>

#include "base/error.h"

#define RECORDING_FORMAT "petalscope-recording"

enum { RECORDING_VERSION = 1, MAX_RECORDING_BYTES = 256 << 20 };

typedef struct {
    // Gets each record, with its text as the file has it. False means that the record is damaged.
    bool (*take)(void *context, const json_t *record, const char *text, Error *error);
    void *context;
    json_t *other_members; // optional: an object that gets what the file holds besides its records
} RecordVisitor;

// The bytes may be gzipped, and may be several recordings joined. The error gives the cause alone: the caller
// names the file.
bool recording_scan(const char *bytes, size_t length, RecordVisitor visitor, Error *error);
bool recording_scan_file(const char *path, RecordVisitor visitor, Error *error);
