#include "app/tracing/findings.h"

#include <stdlib.h>
#include <string.h>

enum { SMALL_COPY_BYTES = 64 << 10, MANY_COPIES = 20, MANY_ALLOCATIONS = 4 };

// Shares of the GPU's busy time, but the last, which is of its whole span.
static const double WORTH_SAYING = 0.05, MOSTLY_IN_TURN = 0.8, MUCH_IDLE = 0.25;

// Small copies that are this close belong to one run of them. A shorter wait than this is a launch's.
static const double SHORT_GAP_MS = 0.1;

typedef struct {
    const ProgramTrace *trace;
    Analysis *analysis;
    Periods *busy;
} Study;

typedef bool Test(const ProgramEvent *event, const ProgramTrace *trace);

// The events that pass a test.
typedef struct {
    Periods *when;
    double count, amount;
    const ProgramEvent *longest;
} Chosen;

static void chosen_clear(Chosen *chosen) {
    g_array_unref(chosen->when);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chosen, chosen_clear)

static Chosen choose(const ProgramTrace *trace, Test *test, double reach_ms) {
    Chosen chosen = {periods_new()};
    for (unsigned i = 0; i < trace->events->len; i++) {
        const ProgramEvent *event = program_event(trace, i);
        if (!test(event, trace))
            continue;
        periods_add(chosen.when, event->start_ms, event->end_ms, reach_ms);
        chosen.count++;
        chosen.amount += event->amount;
        if (!chosen.longest ||
            event->end_ms - event->start_ms > chosen.longest->end_ms - chosen.longest->start_ms)
            chosen.longest = event;
    }
    return chosen;
}

static bool is_copy(const ProgramEvent *event, G_GNUC_UNUSED const ProgramTrace *trace) {
    return event->kind == EVENT_COPY_TO_GPU || event->kind == EVENT_COPY_TO_CPU;
}

static bool is_kernel(const ProgramEvent *event, G_GNUC_UNUSED const ProgramTrace *trace) {
    return event->kind == EVENT_KERNEL;
}

static bool crosses_the_link(const ProgramEvent *event, const ProgramTrace *trace) {
    return is_copy(event, trace) || event->kind == EVENT_PAGES_TO_GPU || event->kind == EVENT_PAGES_TO_CPU;
}

// A prefetch is work that the program has asked the GPU for.
static bool is_gpu_work(const ProgramEvent *event, G_GNUC_UNUSED const ProgramTrace *trace) {
    bool moves_pages = event->kind == EVENT_PAGES_TO_GPU || event->kind == EVENT_PAGES_TO_CPU;
    return is_on_a_stream(event->kind) || (moves_pages && !event->is_slow_way);
}

static bool is_small_copy(const ProgramEvent *event, const ProgramTrace *trace) {
    return is_copy(event, trace) && event->amount < SMALL_COPY_BYTES;
}

static bool is_other_work(const ProgramEvent *event, const ProgramTrace *trace) {
    return is_gpu_work(event, trace) && !is_small_copy(event, trace);
}

static bool is_large_pageable_copy(const ProgramEvent *event, const ProgramTrace *trace) {
    return is_copy(event, trace) && event->is_slow_way && !is_small_copy(event, trace);
}

static bool is_fault(const ProgramEvent *event, G_GNUC_UNUSED const ProgramTrace *trace) {
    return event->kind == EVENT_GPU_FAULTS || event->kind == EVENT_CPU_FAULT;
}

static bool is_paging(const ProgramEvent *event, const ProgramTrace *trace) {
    return is_fault(event, trace) || (event->is_slow_way && !is_copy(event, trace));
}

static bool has_small_grid(const ProgramEvent *event, const ProgramTrace *trace) {
    return is_kernel(event, trace) && 2 * event->amount <= trace->multiprocessors;
}

static bool has_large_grid(const ProgramEvent *event, const ProgramTrace *trace) {
    return is_kernel(event, trace) && !has_small_grid(event, trace);
}

// The stream-ordered forms take from a pool, which is the cure.
static bool is_call_with(const ProgramEvent *event, const char *word) {
    return event->kind == EVENT_CALL && strstr(event->name, word) && !strstr(event->name, "Async");
}

static bool allocates(const ProgramEvent *event) {
    return is_call_with(event, "Malloc") || is_call_with(event, "Alloc");
}

// It takes `when`. NULL where that is too short to be worth a finding.
static TraceFinding *add_finding(Study *study, Periods *when, const char *label, const char *lesson,
                                 const char *mode, const char *sentence) {
    Analysis *analysis = study->analysis;
    double cost_ms = periods_length(when);
    if (cost_ms == 0 || cost_ms < WORTH_SAYING * analysis->busy_ms) {
        g_array_unref(when);
        return NULL;
    }
    TraceFinding *finding = &analysis->findings[analysis->count++];
    *finding =
        (TraceFinding){.label = label, .lesson = lesson, .mode = mode, .when = when, .cost_ms = cost_ms};
    g_strlcpy(finding->sentence, sentence, sizeof finding->sentence);
    return finding;
}

static void find_pageable_copies(Study *study) {
    g_auto(Chosen) copies = choose(study->trace, is_large_pageable_copy, 0);
    TraceFinding *finding =
        add_finding(study, g_array_ref(copies.when), "pageable", "transfers", "pinned",
                    "The driver first copies such memory into pinned memory of its own. Allocate "
                    "it with cudaMallocHost instead.");
    if (finding)
        g_snprintf(finding->title, TITLE_SIZE, "Copying %s of pageable memory takes %s, at %s GB/s",
                   format_bytes(copies.amount).text, format_ms(finding->cost_ms).text,
                   format_number(copies.amount / finding->cost_ms / 1e6).text);
}

static void find_small_copies(Study *study) {
    g_auto(Chosen) copies = choose(study->trace, is_small_copy, SHORT_GAP_MS);
    if (copies.count < MANY_COPIES)
        return;
    g_auto(Chosen) others = choose(study->trace, is_other_work, 0);
    TraceFinding *finding =
        add_finding(study, periods_without(copies.when, others.when), "small copies", "transfers", "pinned",
                    "Each copy costs microseconds, however small it is. Gather the pieces, and "
                    "copy them at once.");
    if (finding)
        g_snprintf(finding->title, TITLE_SIZE, "%s small copies take %s to move %s",
                   format_count(copies.count).text, format_ms(finding->cost_ms).text,
                   format_bytes(copies.amount).text);
}

// At best, the shorter of the two hides behind the longer.
static void find_no_overlap(Study *study) {
    g_auto(Chosen) copies = choose(study->trace, is_copy, 0), kernels = choose(study->trace, is_kernel, 0);
    bool copies_are_shorter = periods_length(copies.when) < periods_length(kernels.when);
    const Periods *shorter = copies_are_shorter ? copies.when : kernels.when;
    g_autoptr(Periods) alone = periods_without(shorter, copies_are_shorter ? kernels.when : copies.when);
    if (periods_length(alone) < MOSTLY_IN_TURN * periods_length(shorter))
        return;
    TraceFinding *finding =
        add_finding(study, g_steal_pointer(&alone), "no overlap", "vecadd", "streams",
                    "A copy and a kernel can run at once. Cut the data into chunks, and put them "
                    "on several streams.");
    if (finding)
        g_snprintf(finding->title, TITLE_SIZE, "%s of %s beside them", format_ms(finding->cost_ms).text,
                   copies_are_shorter ? "copies have no kernel" : "kernels have no copy");
}

static void find_idle_gpu(Study *study) {
    Interval work = study->analysis->work;
    g_autoptr(Periods) whole = periods_new();
    periods_add(whole, work.start, work.end, 0);
    g_autoptr(Periods) gaps = periods_without(whole, study->busy);
    double idle_ms = periods_length(gaps), in_short_gaps_ms = 0;
    if (idle_ms < MUCH_IDLE * (work.end - work.start))
        return;
    for (unsigned i = 0; i < gaps->len; i++) {
        double gap_ms = period_at(gaps, i)->end - period_at(gaps, i)->start;
        in_short_gaps_ms += gap_ms < SHORT_GAP_MS ? gap_ms : 0;
    }
    TraceFinding *finding =
        in_short_gaps_ms > idle_ms / 2
            ? add_finding(
                  study, g_steal_pointer(&gaps), "idle GPU", "flowers", "graph",
                  "Each piece of work ends before the CPU has queued the next. Make the pieces larger, or "
                  "replay them as a graph.")
            : add_finding(
                  study, g_steal_pointer(&gaps), "idle GPU", "vecadd", "streams",
                  "It waits while the CPU does something else. Queue its next work first, and wait for it as "
                  "late as you can.");
    if (finding)
        g_snprintf(finding->title, TITLE_SIZE, "The GPU is idle for %s of %s", format_ms(idle_ms).text,
                   format_ms(work.end - work.start).text);
}

// A loop shows as allocations that follow a free. cudaFree also waits for the GPU, and that wait is not its
// cost.
static void find_allocation_in_a_loop(Study *study) {
    g_autoptr(Periods) calls = periods_new();
    Interval work = study->analysis->work;
    double returns = 0;
    bool has_freed = false;
    for (unsigned i = 0; i < study->trace->events->len; i++) {
        const ProgramEvent *event = program_event(study->trace, i);
        bool frees = is_call_with(event, "Free");
        if ((!frees && !allocates(event)) || event->start_ms < work.start || event->start_ms > work.end)
            continue;
        periods_add(calls, event->start_ms, event->end_ms, 0);
        returns += !frees && has_freed;
        has_freed = frees;
    }
    TraceFinding *finding =
        returns < MANY_ALLOCATIONS
            ? NULL
            : add_finding(study, periods_without(calls, study->busy), "allocation", "offload", "gpu-pooled",
                          "cudaMalloc and cudaFree are slow, and the GPU stands still meanwhile. "
                          "Allocate once, before the loop.");
    if (finding)
        g_snprintf(finding->title, TITLE_SIZE, "Freeing and allocating again, %s times, takes %s",
                   format_count(returns).text, format_ms(finding->cost_ms).text);
}

static void find_page_faults(Study *study) {
    g_auto(Chosen) paging = choose(study->trace, is_paging, 0), faults = choose(study->trace, is_fault, 0);
    TraceFinding *finding =
        add_finding(study, g_array_ref(paging.when), "page faults", "vecadd", "prefetch",
                    "Managed memory moves when it is touched, a few pages at a time. Move it "
                    "beforehand with cudaMemPrefetchAsync.");
    if (finding)
        g_snprintf(finding->title, TITLE_SIZE, "Serving %s page faults takes %s",
                   format_count(faults.amount).text, format_ms(finding->cost_ms).text);
}

static void find_small_grids(Study *study) {
    g_auto(Chosen) small = choose(study->trace, has_small_grid, 0),
                   large = choose(study->trace, has_large_grid, 0);
    TraceFinding *finding = add_finding(study, periods_without(small.when, large.when), "small grids",
                                        "occupancy", "every-sm", "");
    if (!finding)
        return;
    g_snprintf(finding->title, TITLE_SIZE, "For %s, the grid is too small to fill the GPU",
               format_ms(finding->cost_ms).text);
    g_snprintf(finding->sentence, SENTENCE_SIZE,
               "The longest, %.60s, has %s block%s for %d multiprocessors. Cut the work into more blocks.",
               small.longest->name, format_count(small.longest->amount).text,
               small.longest->amount == 1 ? "" : "s", study->trace->multiprocessors);
}

static int by_cost(const void *left, const void *right) {
    const TraceFinding *a = left, *b = right;
    return (a->cost_ms < b->cost_ms) - (a->cost_ms > b->cost_ms);
}

Analysis analyse_trace(const ProgramTrace *trace) {
    static void (*const finders[MOST_FINDINGS])(Study *) = {
        find_pageable_copies,      find_small_copies, find_no_overlap, find_idle_gpu,
        find_allocation_in_a_loop, find_page_faults,  find_small_grids};
    g_auto(Chosen) work = choose(trace, is_gpu_work, 0), kernels = choose(trace, is_kernel, 0),
                   moves = choose(trace, crosses_the_link, 0);
    Analysis analysis = {
        .busy_ms = periods_length(work.when), .kernels = kernels.count, .moved_bytes = moves.amount};
    if (work.when->len == 0)
        return analysis;
    analysis.work = (Interval){period_at(work.when, 0)->start, period_at(work.when, work.when->len - 1)->end};
    for (int i = 0; i < MOST_FINDINGS; i++)
        finders[i](&(Study){trace, &analysis, work.when});
    qsort(analysis.findings, (size_t)analysis.count, sizeof(TraceFinding), by_cost);
    return analysis;
}

void analysis_clear(Analysis *analysis) {
    for (int i = 0; i < analysis->count; i++)
        g_array_unref(analysis->findings[i].when);
    analysis->count = 0;
}
