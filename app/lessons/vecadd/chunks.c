// Which chunk of the arrays each event of a trace worked on.
#include <stdlib.h>
#include <string.h>

#include "app/lessons/vecadd/vecadd.h"

static int by_name_then_step(const void *a, const void *b) {
    const TraceEvent *x = *(const TraceEvent *const *)a, *y = *(const TraceEvent *const *)b;
    int order = strcmp(x->name, y->name);
    return order ? order : (x->step > y->step) - (x->step < y->step);
}

// One step can have several events, such as a call and the copy that it queued.
Chunk *chunks_of_events(const Trace *trace) {
    Chunk *chunks = g_new0(Chunk, trace->count + 1);
    g_autofree const TraceEvent **sorted = g_new(const TraceEvent *, trace->count + 1);
    for (int i = 0; i < trace->count; i++)
        sorted[i] = &trace->events[i];
    qsort(sorted, trace->count, sizeof(const TraceEvent *), by_name_then_step);
    for (int first = 0, end = 0; first < trace->count; first = end) {
        int count = 0;
        for (; end < trace->count && strcmp(sorted[end]->name, sorted[first]->name) == 0; end++) {
            count += end == first || sorted[end]->step != sorted[end - 1]->step;
            chunks[sorted[end] - trace->events].index = count - 1;
        }
        for (int i = first; i < end; i++)
            chunks[sorted[i] - trace->events].count = count;
    }
    return chunks;
}

void number_the_copies(Trace *trace) {
    g_autofree Chunk *chunks = chunks_of_events(trace);
    for (int i = 0; i < trace->count; i++) {
        TraceEvent *event = &trace->events[i];
        if (g_strv_contains((const char *const[]){"a", "b", "c", NULL}, event->name))
            g_snprintf(event->name + 1, sizeof event->name - 1, "%d", chunks[i].index + 1);
    }
}
