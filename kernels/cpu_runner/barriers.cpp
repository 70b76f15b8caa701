// __syncthreads, and the ways in which a block can fail to get past one.
#include "kernels/cpu_runner/launch.h"
#include "kernels/cpu_runner/problems.h"

namespace cpu_runner {

int block_barrier(bool vote) noexcept {
    current->offer.mask = vote;
    suspend(State::AT_BARRIER, CALLER);
    return current->block->barrier_votes;
}

static const Thread *first_in(const Block &block, State state) {
    for (const Thread &thread : block.threads)
        if (thread.state == state)
            return &thread;
    return nullptr;
}

static void report_stuck_warp(const Thread &waiter) {
    const Warp &warp = *waiter.warp;
    for (int lane = 0; lane < warp.lane_count; lane++) {
        const Thread &absent = warp.lanes[lane];
        bool is_named = (waiter.offer.mask & warp.alive) >> lane & 1;
        if (!is_named || (absent.state == State::AT_WARP_FUNCTION && absent.offer.mask == waiter.offer.mask))
            continue;
        CpuPlace elsewhere = place_of(absent.waits_at, &absent);
        report(CPU_PROBLEM_BARRIER, place_of(waiter.waits_at, &waiter),
               "%s waits for the lanes 0x%08x of its warp, but lane %d waits on line %d",
               name_of(waiter).text, waiter.offer.mask, lane, elsewhere.line);
        problem.other = elsewhere;
        return;
    }
}

static void report_absence(const Thread &waiter, const Thread &absent) {
    int arrived = 0, threads = (int)waiter.block->threads.size();
    for (const Thread &thread : waiter.block->threads)
        arrived += thread.state == State::AT_BARRIER && thread.waits_at == waiter.waits_at;
    CpuPlace here = place_of(waiter.waits_at, &waiter), elsewhere = place_of(absent.waits_at, &absent);
    if (absent.state == State::DONE)
        report(CPU_PROBLEM_BARRIER, here, "only %d of %d threads reach this barrier: %s has returned",
               arrived, threads, name_of(absent).text);
    else
        report(CPU_PROBLEM_BARRIER, here,
               "only %d of %d threads reach this barrier: %s waits at another, on line %d", arrived, threads,
               name_of(absent).text, elsewhere.line);
    problem.other = elsewhere;
}

void resolve_barrier(Block &block) {
    if (const Thread *stuck = first_in(block, State::AT_WARP_FUNCTION))
        return report_stuck_warp(*stuck);
    const Thread &first = *first_in(block, State::AT_BARRIER);
    for (const Thread &thread : block.threads) {
        bool excused = thread.state == State::DONE && options.allow_exit_before_barrier;
        if (thread.waits_at != first.waits_at && !excused)
            return report_absence(first, thread);
    }
    block.barriers++;
    block.barrier_votes = 0;
    for (Thread &thread : block.threads) {
        if (thread.state == State::AT_BARRIER) {
            block.barrier_votes += thread.offer.mask;
            thread.state = State::READY;
        }
    }
    order_block(block);
}

} // namespace cpu_runner
