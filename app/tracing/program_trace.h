// The timeline of another CUDA program, as `petalscope trace` records it.
#pragma once

#include <glib.h>

#include "base/error.h"
#include "kernels/trace/raw_event.h"

enum { MOST_TRACE_LANES = 4096 };

typedef struct {
    double start_ms, end_ms;
    double amount;    // bytes, blocks or faults
    const char *name; // in the trace's own store
    uint16_t lane;
    uint8_t kind;
    bool is_slow_way; // a copy of pageable memory, or pages that moved on demand
} ProgramEvent;

typedef struct {
    char command[400], device[96], date[16];
    char ending[96]; // how the program ended, unless that was with status 0
    int multiprocessors;
    GString *missing; // what the trace lacks, and why; or ""
    GPtrArray *lanes; // their names
    GArray *events;   // of ProgramEvent, by start
    GStringChunk *names;
} ProgramTrace;

ProgramTrace *program_trace_new(void);
void program_trace_free(ProgramTrace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProgramTrace, program_trace_free)

// Adds to `missing`, unless that says so already.
void program_trace_lacks(ProgramTrace *trace, const char *text);

// Orders the events by their start, and the longer of two first.
void program_trace_sort(ProgramTrace *trace);

static inline ProgramEvent *program_event(const ProgramTrace *trace, unsigned index) {
    return &g_array_index(trace->events, ProgramEvent, index);
}

// Copies, memsets and kernels: all that is queued on a stream.
static inline bool is_on_a_stream(EventKind kind) {
    return kind >= EVENT_COPY_TO_GPU && kind <= EVENT_KERNEL;
}

// collect.c. Joins the raw files in that folder, and keeps the first `most` events. `used_cuda` says whether
// any process started CUDA.
ProgramTrace *program_trace_collect(const char *folder, unsigned most, bool *used_cuda, Error *error);

// trace_file.c. Chrome's trace format, with fields of our own. It is gzipped if the name ends in .gz.
bool program_trace_write(const ProgramTrace *trace, const char *path, Error *error);

// Whether the file is a trace, and not a recording. The error of the second gives the cause alone.
bool file_is_program_trace(const char *path);
ProgramTrace *program_trace_read(const char *path, Error *error);
