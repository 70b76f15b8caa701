// What petalscope-paging says on its standard input, a socket. Once CUDA is up it sends PAGING_VERSION. Then
// it answers each PagingRequest with a PagingAnswer and that trace's events, until the socket closes.
#pragma once

#include "kernels/trace/trace.h"
#include "kernels/vecadd/problem/addition.h"

typedef struct {
    Settings settings;
    char mode[48]; // the rung's name
} PagingRequest;

typedef struct {
    Trace trace; // its pointers mean nothing to the reader
    uint64_t addresses[VECADD_ARRAYS];
} PagingAnswer;

// The structs go as they are, and `make` can replace the helper while a window is open.
#define PAGING_VERSION \
    ((uint64_t)sizeof(PagingAnswer) << 32 | sizeof(TraceEvent) << 16 | sizeof(PagingRequest))
