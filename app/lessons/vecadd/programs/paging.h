// What petalscope-paging says on its standard input, a socket. Once CUDA is up it sends PAGING_GREETING. Then
// it answers each VecaddRun with a PagingAnswer and that trace's events, until the socket closes.
#pragma once

#include "kernels/trace/trace.h"
#include "kernels/vecadd/vecadd.h"

typedef struct {
    Trace trace; // its pointers mean nothing to the reader
    uint64_t addresses[VECADD_ARRAYS];
} PagingAnswer;

// The structs go as they are, and `make` can replace the helper while a window is open.
#define PAGING_GREETING ((uint64_t)sizeof(PagingAnswer) << 32 | sizeof(TraceEvent) << 16 | sizeof(VecaddRun))
