// A span is one bar of a timeline.
#pragma once

typedef enum {
    SPAN_TO_GPU,
    SPAN_KERNEL,
    SPAN_TO_CPU,
    SPAN_CPU_WORK,
    SPAN_WAIT,
    SPAN_HOST_CALL,
    SPAN_FAULT,
    SPAN_PEER, // between two GPUs or two processes
    SPAN_KINDS
} SpanKind;

typedef struct {
    SpanKind kind;
    const char *lane, *name; // interned
    double start_ms, end_ms;
} Span;
