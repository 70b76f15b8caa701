#include "app/tracing/program_trace.h"

#include <string.h>

ProgramTrace *program_trace_new(void) {
    ProgramTrace *trace = g_new(ProgramTrace, 1);
    *trace = (ProgramTrace){.missing = g_string_new(NULL),
                            .lanes = g_ptr_array_new_with_free_func(g_free),
                            .events = g_array_new(false, false, sizeof(ProgramEvent)),
                            .names = g_string_chunk_new(1 << 16)};
    return trace;
}

void program_trace_free(ProgramTrace *trace) {
    if (!trace)
        return;
    g_string_free(trace->missing, true);
    g_ptr_array_unref(trace->lanes);
    g_array_unref(trace->events);
    g_string_chunk_free(trace->names);
    g_free(trace);
}

void program_trace_lacks(ProgramTrace *trace, const char *text) {
    if (!strstr(trace->missing->str, text))
        g_string_append_printf(trace->missing, "%s%s", trace->missing->len ? "; " : "", text);
}

static int by_start(const void *left, const void *right) {
    const ProgramEvent *a = left, *b = right;
    if (a->start_ms != b->start_ms)
        return a->start_ms < b->start_ms ? -1 : 1;
    return (a->end_ms < b->end_ms) - (a->end_ms > b->end_ms);
}

void program_trace_sort(ProgramTrace *trace) {
    g_array_sort(trace->events, by_start);
}
