// What the tracer inside another program tells `petalscope trace`. Each process appends these to a file of
// its own, in the folder that PETALSCOPE_TRACE_FOLDER names. Its name follows each, with no NUL.
#pragma once

#include "base/portable.h"

#define TRACE_FOLDER_VARIABLE "PETALSCOPE_TRACE_FOLDER"

// docs/formats.md states the first.
enum { MOST_TRACED_EVENTS = 2000000, MOST_NAME_BYTES = 200 };

typedef enum {
    // `amount` is in bytes, but for a kernel's blocks and a group's faults.
    EVENT_CALL,
    EVENT_RANGE,
    EVENT_COPY_TO_GPU,
    EVENT_COPY_TO_CPU,
    EVENT_COPY_ON_GPU,
    EVENT_MEMSET,
    EVENT_KERNEL,
    EVENT_PAGES_TO_GPU,
    EVENT_PAGES_TO_CPU,
    EVENT_GPU_FAULTS,
    EVENT_CPU_FAULT,
    EVENT_KINDS,

    // These are only in the raw files.
    RAW_RANGE_START, // `amount` pairs it with its end
    RAW_RANGE_END,
    RAW_DEVICE,  // `amount` is its multiprocessors
    RAW_CUDA,    // the process has started CUDA
    RAW_TROUBLE, // its name says what is missing, and why
    RAW_DROPPED, // `amount` events passed the limit, of which the earliest was at `start_ns`
    RAW_FLUSHED  // all that had ended by the end of the process has been written
} EventKind;

typedef struct {
    uint64_t start_ns, end_ns, amount;
    uint32_t lane; // a stream or a thread
    uint16_t name_bytes;
    uint8_t kind;
    bool is_slow_way; // a copy of pageable memory, or pages that moved on demand
} RawEvent;
