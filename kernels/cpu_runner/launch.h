// The state of the launch that is running: its resident blocks, their warps and their threads.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "kernels/cpu_runner/cpu_runner.h"
#include "kernels/cpu_runner/fiber.h"
#include "kernels/cpu_runner/include/cpu_runner/calls.h"
#include "kernels/cpu_runner/ordering.h"
#include "kernels/cpu_runner/requests.h"
#include "kernels/cpu_runner/subscripts.h"

// The place in the compiled code that called this function.
#define CALLER __builtin_return_address(0)

namespace cpu_runner {

constexpr int WARP = 32, MAX_THREADS = 1024, MAX_RESIDENT_BLOCKS = 16;
constexpr size_t MAX_SHARED_BYTES = 227 << 10;

// Memory that nothing has written holds this, which makes a float NaN and an int -1.
constexpr int POISON = 0xff;

struct Block;
struct Warp;

enum class State { READY, GAVE_WAY, AT_BARRIER, AT_WARP_FUNCTION, AT_ACTIVE_MASK, DONE };

// What a lane brings to a warp function.
struct Offer {
    unsigned mask;
    const void *value;
    void *result;
    size_t bytes;
    int source; // the lane whose value it wants, or EVERY_LANE
};
constexpr int EVERY_LANE = -1;

struct Thread {
    Block *block;
    Warp *warp;
    int number, lane;
    uint3 index;
    Fiber fiber;

    State state;
    const void *waits_at;
    Offer offer;
    unsigned lanes_met;

    Loop *loop;    // the innermost that it is in
    uint64_t path; // a hash of the round that each of its loops is in
    unsigned steps;
    int last_request;
    StraySubscript stray_subscript;

    ThreadOrder order;
};

struct Warp {
    Thread *lanes;
    int number, lane_count;
    unsigned alive, waiting; // masks; the second is of the lanes in a warp function
    WarpOrder order;
    OpenRequests requests;
};

struct Block {
    int slot;        // its place among the resident blocks
    uint32_t number; // in the grid
    uint3 index;
    std::vector<Thread> threads;
    std::vector<Warp> warps;
    int alive;
    int barriers, barrier_votes;
    BlockOrder order;
};

inline ThreadId id_of(const Thread &thread) {
    return thread.block->number * MAX_THREADS + thread.number;
}

struct Launch {
    const char *kernel;
    void (*run)(void *body);
    const void *body;
    size_t body_bytes;
    dim3 grid, block;
    size_t shared_bytes;
    uint64_t steps_left;
};

extern Launch running;
extern CpuOptions options;

// NULL while host code runs, which is how the hooks know to do nothing.
extern __thread Thread *current;

// Host threads take turns in the runner.
extern std::recursive_mutex runner_lock;
using Locked = std::lock_guard<std::recursive_mutex>;

// scheduler.cpp
void run_grid();
void suspend(State state, const void *code);
[[noreturn]] void abandon_launch();

// barriers.cpp. It lets the block go on if all its threads wait at one barrier, and reports it if they never
// can.
void resolve_barrier(Block &block);

// warp_functions.cpp
void leave_warp(Thread &thread);
bool resolve_active_mask(Warp &warp);

// signals.cpp. While one lives, a crash in a kernel is a problem and not the end of the program.
struct CrashGuard {
    CrashGuard();
    ~CrashGuard();
};

} // namespace cpu_runner
