// Says whether an earlier access happens before what a thread does now, on any GPU and in any order of
// threads. Barriers order a block, and warp functions order their lanes. A hand-off orders any two threads:
// one releases through an atomic or a volatile store, and the other acquires by reading that address.
#pragma once

#include <stdint.h>
#include <vector>

namespace cpu_runner {

struct Block;
struct Thread;
struct Warp;

// A clock that ticks whenever threads synchronise. An access is before a tick if its time is less.
using Time = uint32_t;
extern Time now;

// Names a set of releases that have been acquired. 0 is the empty set.
using History = uint32_t;

struct ThreadOrder {
    History acquired;
    History last_acquired; // so that a thread which polls does not acquire the same thing again and again
    History fenced;        // what its last fence released
};

struct WarpOrder {
    Time all_met;
    std::vector<Time> met; // for each pair of lanes; empty until only a part of the warp meets
};

struct BlockOrder {
    Time barrier;
    History acquired;
};

// A block's number and a thread's, in one word.
using ThreadId = uint32_t;
constexpr uint32_t MAX_BLOCKS = 1 << 22;

bool happens_before(ThreadId earlier, Time time, const Thread &thread);

void order_block(Block &block);
void order_lanes(Warp &warp, unsigned lanes);

void acquire(Thread &thread, const void *address);
void release_by_atomic(Thread &thread, const void *address);
void release_by_volatile_store(const Thread &thread, const void *address);

void forget_ordering();

} // namespace cpu_runner
