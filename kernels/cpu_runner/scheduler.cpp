// Decides which thread runs. Resident blocks take turns. In a block's turn each warp runs, a lane at a time,
// until its lanes have ended, reached a barrier or given way.
#include <algorithm>
#include <alloca.h>
#include <numeric>
#include <string.h>

#include "kernels/cpu_runner/arrays.h"
#include "kernels/cpu_runner/launch.h"
#include "kernels/cpu_runner/problems.h"
#include "kernels/cpu_runner/races.h"

namespace cpu_runner {

static uint3 index_of(uint32_t number, dim3 size) {
    return {number % size.x, number / size.x % size.y, number / size.x / size.y};
}

void suspend(State state, const void *code) {
    settle_doubtful_store();
    if (state == State::AT_BARRIER || state == State::DONE)
        judge_stray_subscript();
    current->state = state;
    current->waits_at = code;
    fiber_suspend(current->fiber);
}

void abandon_launch() {
    fiber_suspend(current->fiber);
    __builtin_unreachable();
}

void give_way() noexcept {
    if (current)
        suspend(State::GAVE_WAY, CALLER);
}

// A kernel may change its parameters, so each thread has its own copy.
static void thread_main() {
    void *body = __builtin_alloca_with_align(running.body_bytes, 64 * 8);
    memcpy(body, running.body, running.body_bytes);
    running.run(body);
    suspend(State::DONE, nullptr);
}

static void run_thread(Thread &thread) {
    if (!thread.fiber.stack && !fiber_start(thread.fiber, thread_main))
        return report(CPU_PROBLEM_UNSUPPORTED, place_of(nullptr), "there is no memory for a thread's stack");
    built_ins.thread_index = thread.index;
    thread.state = State::READY;
    current = &thread;
    stray_subscript = thread.stray_subscript;
    fiber_resume(thread.fiber);
    thread.stray_subscript = stray_subscript;
    current = nullptr;
    if (thread.state == State::DONE) {
        fiber_end(thread.fiber);
        thread.block->alive--;
        leave_warp(thread);
    }
}

static bool can_run(const Thread &thread) {
    return thread.state == State::READY || thread.state == State::GAVE_WAY;
}

// Returns whether the warp could go on.
static bool run_warp(Warp &warp) {
    Thread *first = warp.lanes, *end = first + warp.lane_count;
    for (;;) {
        bool gave_way = false;
        for (Thread *lane = first; lane < end; lane++) {
            if (!can_run(*lane))
                continue;
            run_thread(*lane);
            if (has_problem)
                return false;
            gave_way |= lane->state == State::GAVE_WAY;
        }
        bool any_ready =
            std::any_of(first, end, [](const Thread &lane) { return lane.state == State::READY; });
        if (!any_ready)
            any_ready = resolve_active_mask(warp);
        limit_open_requests(warp);
        if (gave_way || !any_ready)
            return gave_way;
    }
}

static void take_turn(Block &block) {
    built_ins.block_index = block.index;
    swap_in_shared_memory(block.slot);
    bool can_go_on = false;
    for (size_t i = 0; i < block.warps.size() && !has_problem; i++)
        can_go_on |= run_warp(block.warps[i]);
    if (can_go_on || has_problem)
        return;
    for (Warp &warp : block.warps)
        close_requests(warp);
    if (block.alive > 0)
        return resolve_barrier(block);
    discard_shared_memory();
    running.steps_left = options.step_limit;
}

static void start_block(Block &block, uint32_t number) {
    int threads = running.block.x * running.block.y * running.block.z;
    block.number = number;
    block.index = index_of(number, running.grid);
    block.alive = threads;
    block.barriers = 0;
    block.order = {};
    block.threads.resize(threads);
    block.warps.resize(ceil_div(threads, WARP));
    for (int i = 0; i < (int)block.warps.size(); i++) {
        Warp &warp = block.warps[i];
        warp.lanes = &block.threads[i * WARP];
        warp.number = i;
        warp.lane_count = std::min(WARP, threads - i * WARP);
        warp.alive = UINT32_MAX >> (WARP - warp.lane_count);
        warp.waiting = 0;
        warp.order = {};
    }
    for (int i = 0; i < threads; i++)
        block.threads[i] = {&block, &block.warps[i / WARP], i, i % WARP, index_of(i, running.block)};
}

static std::vector<uint32_t> starting_order(uint32_t &random) {
    std::vector<uint32_t> order(running.grid.x * running.grid.y * running.grid.z);
    std::iota(order.begin(), order.end(), 0);
    if (options.block_order == CPU_BLOCKS_BACKWARD)
        std::reverse(order.begin(), order.end());
    if (options.block_order == CPU_BLOCKS_SHUFFLED)
        for (size_t left = order.size(); left > 1; left--)
            std::swap(order[left - 1], order[hash32(random++) % left]);
    return order;
}

void run_grid() {
    uint32_t random = hash32(options.seed);
    std::vector<uint32_t> order = starting_order(random);
    std::vector<Block> resident(options.resident_blocks);
    size_t started = 0, finished = 0;
    running.steps_left = options.step_limit;
    for (size_t turn = 0; finished < order.size() && !has_problem; turn++) {
        size_t slot =
            (options.block_order == CPU_BLOCKS_SHUFFLED ? hash32(random++) : turn) % resident.size();
        Block &block = resident[slot];
        block.slot = (int)slot;
        if (block.alive == 0 && started < order.size())
            start_block(block, order[started++]);
        if (block.alive > 0) {
            take_turn(block);
            finished += block.alive == 0;
        }
    }
    // A problem leaves threads that are halfway through.
    for (Block &block : resident) {
        for (Warp &warp : block.warps)
            close_requests(warp);
        for (Thread &thread : block.threads)
            fiber_end(thread.fiber);
    }
}

} // namespace cpu_runner
