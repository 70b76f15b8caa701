// A traced run with copies, sorted by the engine that did each piece of it rather than by stream.
#include <stdlib.h>

#include "app/lessons/vecadd/view.h"
#include "app/screen/spans.h"

static const SpanKind work_of[ENGINES] = {SPAN_TO_GPU, SPAN_KERNEL, SPAN_TO_CPU};

static int by_start(const void *a, const void *b) {
    double x = ((const Task *)a)->start_ms, y = ((const Task *)b)->start_ms;
    return (x > y) - (x < y);
}

// Kernels of two streams can share the cores. The later one then counts from the end of the earlier.
static void part_overlaps(GArray *tasks) {
    g_array_sort(tasks, by_start);
    for (unsigned i = 1; i < tasks->len; i++) {
        Task *task = &g_array_index(tasks, Task, i);
        task->start_ms = fmax(task->start_ms, task[-1].end_ms);
        task->end_ms = fmax(task->end_ms, task->start_ms);
    }
}

// The copies of one chunk's a and b are one task, where nothing came between them.
static void join_halves(GArray *tasks) {
    unsigned kept = 0;
    for (unsigned i = 0; i < tasks->len; i++) {
        Task *all = (Task *)tasks->data;
        if (kept > 0 && all[i].chunk && all[i].chunk == all[kept - 1].chunk)
            all[kept - 1].end_ms = all[i].end_ms;
        else
            all[kept++] = all[i];
    }
    g_array_set_size(tasks, kept);
}

// A stream's spans are together and in order, so a kernel adds the chunk that was copied just before it.
static GArray *tasks_of_kind(const Record *record, SpanKind kind) {
    GArray *tasks = g_array_new(false, false, sizeof(Task));
    double stretch = record_figure(record, figure_median_ms) / record_length_ms(record);
    int chunk = 0;
    for (unsigned i = 0; i < record->spans->len; i++) {
        const Span *span = &g_array_index(record->spans, Span, i);
        if (span->kind == SPAN_TO_GPU || span->kind == SPAN_TO_CPU)
            chunk = *span->name ? (int)MIN(g_ascii_strtoull(span->name + 1, NULL, 10), MOST_CHUNKS) : 0;
        Task task = {span->start_ms * stretch, span->end_ms * stretch, span->name, chunk};
        if (span->kind == kind && task.start_ms >= 0 && task.end_ms >= task.start_ms)
            g_array_append_val(tasks, task);
    }
    part_overlaps(tasks);
    return tasks;
}

// The GPU takes the streams in an order of its own. Numbering the chunks in that order shows the pipeline.
static void number_as_they_go_up(GArray *tasks, const Record *record) {
    g_autoptr(GArray) uploads = tasks_of_kind(record, SPAN_TO_GPU);
    int numbers[MOST_CHUNKS + 1] = {0}, count = 0;
    for (unsigned i = 0; i < uploads->len; i++) {
        int chunk = g_array_index(uploads, Task, i).chunk;
        if (chunk && !numbers[chunk])
            numbers[chunk] = ++count;
    }
    for (unsigned i = 0; i < tasks->len; i++)
        g_array_index(tasks, Task, i).chunk = numbers[g_array_index(tasks, Task, i).chunk];
}

GArray *engine_tasks(const Record *record, Engine engine) {
    GArray *tasks = tasks_of_kind(record, work_of[engine]);
    number_as_they_go_up(tasks, record);
    join_halves(tasks);
    return tasks;
}

const Task *task_at(const GArray *tasks, double ms) {
    for (unsigned i = 0; i < tasks->len; i++) {
        const Task *task = &g_array_index(tasks, Task, i);
        if (task->start_ms <= ms && ms < task->end_ms)
            return task;
    }
    return NULL;
}

// For how long at least one of these engines (a bit each) is busy.
static double busy_ms(const Record *record, unsigned engines) {
    g_autoptr(GArray) intervals = g_array_new(false, false, sizeof(Interval));
    for (Engine engine = 0; engine < ENGINES; engine++) {
        if (!(engines & 1u << engine))
            continue;
        g_autoptr(GArray) tasks = tasks_of_kind(record, work_of[engine]);
        for (unsigned i = 0; i < tasks->len; i++) {
            Interval interval = {g_array_index(tasks, Task, i).start_ms,
                                 g_array_index(tasks, Task, i).end_ms};
            g_array_append_val(intervals, interval);
        }
    }
    return intervals->len > 0 ? intervals_covered((Interval *)intervals->data, (int)intervals->len) : NAN;
}

double engine_busy_share(const Record *record, Engine engine) {
    return busy_ms(record, 1u << engine) / record_figure(record, figure_median_ms);
}

// Less than a thousandth is only the clocks' rounding.
double engine_hidden_share(const Record *record, Engine engine) {
    const unsigned all = (1u << ENGINES) - 1, own = 1u << engine;
    double share = 1 - (busy_ms(record, all) - busy_ms(record, all & ~own)) / busy_ms(record, own);
    return share < 0.001 ? 0 : share;
}

bool kernels_matter(const Record *record) {
    return engine_busy_share(record, ENGINE_CORES) > 0.1;
}
