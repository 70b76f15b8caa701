// All that was found about one text of a student's file, as plain data. Once it is shared it never changes.
#pragma once

#include <glib.h>

#include "app/record/record.h"
#include "kernels/exercises/exercise.h"

typedef enum {
    PROBLEM_NONE,
    PROBLEM_SETUP,
    PROBLEM_COMPILE,
    PROBLEM_WRONG,
    PROBLEM_RACE,
    PROBLEM_ENDLESS,
    PROBLEM_OUT_OF_BOUNDS,
    PROBLEM_BARRIER,
    PROBLEM_UNSUPPORTED,
    PROBLEM_KINDS
} ProblemKind;

// "out-of-bounds" and so on; NULL for PROBLEM_NONE.
const char *problem_name(ProblemKind kind);
ProblemKind problem_named(const char *name); // PROBLEM_NONE for any other name, or for NULL

// A map of the output has one of these for each element. Poison was never written, or was made from memory
// that was not.
enum { ELEMENT_RIGHT = '.', ELEMENT_WRONG = 'x', ELEMENT_POISON = '?', MOST_MAPPED_ELEMENTS = 1 << 17 };

typedef struct {
    int line, thread, block; // the line is 0 where there is none
} ThreadPlace;

typedef struct {
    ProblemKind kind;
    char message[640];
    char size[48]; // at which it showed, such as "n = 31"; or ""
    ThreadPlace place;
    ThreadPlace other; // the other side of a race, or a thread that is not at the barrier

    struct {
        char array[64]; // "" unless the problem is an access in or near an array
        int64_t offset, width, array_bytes;
    } access;

    char *map; // NULL unless the output is wrong
    Shape map_shape;
} Mistake;

typedef enum { OPERATION_LOAD, OPERATION_STORE, OPERATION_ATOMIC } Operation;

// A line's accesses of one sort. A cost is in sectors of global memory, or in ways of shared memory.
typedef struct {
    int line;
    bool shared;
    Operation operation;
    double requests, lanes, bytes, cost; // sums over all warps
    double worst_cost;                   // the mean for a request, of the worst of them

    // One request that is typical of the worst. Its width is 0 where block 0 made none.
    struct {
        int warp, width, ways;
        char array[64];
        int64_t offsets[32]; // -1 for an idle lane
    } sample;
} LineCount;

typedef struct {
    char device[96];   // "" unless it ran there
    char why_not[512]; // why it did not, or did not finish; or ""
    double median_ms;  // NaN unless it was timed
    char size[48];     // at which it was timed
    bool at_full_size; // a slow kernel stops at a smaller one
    Record *counters;  // may be NULL
} GpuResult;

typedef struct {
    char *text;               // in UTF-8, with line feeds; "" if it could not be read
    const Exercise *exercise; // NULL unless its launch comment was understood
    LaunchShape launch;
    int kernel_line;
    bool ran; // the CPU runner launched it

    Mistake mistake;
    char *compiler_said; // may be NULL
    char *printed;       // may be NULL

    GArray *counts; // of LineCount, by line; empty unless the last size ran
    double counted_elements;
    char counted_size[48];

    char *gpu_source, *gpu_name; // of a kernel that compiled
    GpuResult gpu;
} Verdict;

Verdict *verdict_new(const char *text);
Verdict *verdict_copy(const Verdict *verdict);
Verdict *verdict_ref(Verdict *verdict);
void verdict_unref(Verdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdict, verdict_unref)

// Replaces any earlier mistake. It always returns false, so that a step can end with it.
bool verdict_set_mistake(Verdict *verdict, ProblemKind kind, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

// The mistake with its size, or else why the GPU gave no time, or "". Free it.
char *verdict_message(const Verdict *verdict);

// The mean cost of the worst load or store. NaN where nothing was counted, or there is none in global memory.
double verdict_worst_cost(const Verdict *verdict, bool shared);

static inline const LineCount *verdict_count(const Verdict *verdict, unsigned index) {
    return &g_array_index(verdict->counts, LineCount, index);
}
