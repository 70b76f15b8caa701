// The CPU runner, for the program that hosts it. Kernels are compiled by scripts/compile-for-cpu and launched
// with <<< >>> as ever. These calls say what they did. Make them between launches, from one thread.
#pragma once

#include <jansson.h>

#include "base/portable.h"

C_API_BEGIN

typedef enum { CPU_BLOCKS_FORWARD, CPU_BLOCKS_BACKWARD, CPU_BLOCKS_SHUFFLED } CpuBlockOrder;

// Zero is the default of each field.
typedef struct {
    CpuBlockOrder block_order; // in which blocks start
    uint32_t seed;             // for CPU_BLOCKS_SHUFFLED, which also lets resident blocks overtake each other
    int resident_blocks;       // 4 by default, and 16 at most
    uint64_t step_limit;       // the loop rounds that may pass with no block finishing; 2^24 by default
    bool allow_exit_before_barrier; // a thread that has returned counts as arrived, as on recent GPUs
    bool watch;                     // list the requests of one block
    uint32_t watched_block;         // its number, counted along x, then y, then z
    size_t watch_limit;             // how many of them to keep; 65,536 by default
} CpuOptions;

void cpu_runner_set_options(CpuOptions options);

// Forgets the problem, the counts, the launches and the watched requests. Memory and options stay.
void cpu_runner_clear(void);

// Names an allocation in messages and requests. False if `memory` lies in none.
bool cpu_runner_name_array(const void *memory, const char *name);

typedef enum {
    CPU_PROBLEM_OUT_OF_BOUNDS, // or misaligned
    CPU_PROBLEM_RACE,
    CPU_PROBLEM_BARRIER,
    CPU_PROBLEM_ENDLESS,
    CPU_PROBLEM_UNSUPPORTED,
    CPU_PROBLEM_WRONG // a failed assert, a trap or an integer division by zero
} CpuProblemKind;

// "out-of-bounds", "race" and so on.
const char *cpu_problem_name(CpuProblemKind kind);

typedef struct {
    const char *file; // as the compiler was given it; "" where it is not known
    int line;
    int block, thread; // counted along x, then y, then z; -1 for the host
} CpuPlace;

typedef struct {
    CpuProblemKind kind;
    const char *kernel; // "" for a call on the host
    CpuPlace place;
    CpuPlace other;    // the earlier access of a race, or a thread that waits elsewhere; else its line is 0
    const char *array; // NULL unless the problem is an access in or near an array
    int64_t offset;    // of that access, in bytes
    size_t width;      // of that access, in bytes
    size_t array_bytes;
    char message[512];
} CpuProblem;

// The first problem, or NULL. Until it is cleared no kernel runs, and cudaGetLastError gives an error.
const CpuProblem *cpu_runner_problem(void);

typedef enum { CPU_LOAD, CPU_STORE, CPU_ATOMIC } CpuOperation;
typedef enum { CPU_GLOBAL, CPU_SHARED } CpuSpace;

// A request is one load, store or atomic of one warp. These are sums over a line's requests of one sort.
typedef struct {
    const char *file;
    int line;
    CpuSpace space;
    CpuOperation operation;
    uint64_t requests, active_lanes, bytes;
    uint64_t sectors;            // 0 in shared memory
    uint64_t bank_conflict_ways; // 0 in global memory; 1 a request where there is no conflict
    // A line may hold several accesses. These are the means of the worst one.
    double worst_sectors_per_request, worst_bank_conflict_ways;
} CpuLineCounts;

typedef struct {
    const char *kernel;
    unsigned grid[3], block[3];
    size_t dynamic_shared_bytes;
    size_t static_shared_bytes; // of the arrays that it touched
} CpuLaunch;

typedef struct {
    int launch; // its place among cpu_runner_launches
    const char *file;
    int line;
    CpuSpace space;
    CpuOperation operation;
    int warp;
    int barriers; // that the block had passed
    const char *array;
    uint32_t active_mask;
    uint32_t offsets[32]; // of each active lane, in bytes from the start of the array
    int width;            // in bytes
    int sectors, bank_conflict_ways;
} CpuRequest;

// Each list lasts until the next launch, clearing, or call of the same function. Its strings last for good.
const CpuLineCounts *cpu_runner_lines(size_t *count); // by file, then line
const CpuLaunch *cpu_runner_launches(size_t *count);
const CpuRequest *
cpu_runner_requests(size_t *count); // by launch, barrier and warp, then as the warp made them

// The requests that did not fit within watch_limit.
uint64_t cpu_runner_dropped_requests(void);

// All of the above, as a new reference. NULL when memory runs out.
json_t *cpu_runner_json(void);

C_API_END
