// What <<< >>> does: checks the launch's shape, notes it, and runs the grid to its end.
#include "kernels/cpu_runner/launch.h"

#include <algorithm>

#include "kernels/cpu_runner/arrays.h"
#include "kernels/cpu_runner/problems.h"
#include "kernels/cpu_runner/races.h"
#include "kernels/cpu_runner/results.h"

namespace cpu_runner {

static CpuOptions with_defaults(CpuOptions given) {
    given.resident_blocks =
        given.resident_blocks > 0 ? std::min(given.resident_blocks, MAX_RESIDENT_BLOCKS) : 4;
    given.step_limit = given.step_limit > 0 ? given.step_limit : 1 << 24;
    given.watch_limit = given.watch_limit > 0 ? given.watch_limit : 1 << 16;
    return given;
}

Launch running;
CpuOptions options = with_defaults({});
BuiltIns built_ins;
__thread Thread *current;
std::recursive_mutex runner_lock;

static thread_local Launch next;
static thread_local std::vector<char> next_body;

void set_next_kernel(const char *name, void (*run)(void *), const void *body, size_t body_bytes) {
    if (current)
        stop(CPU_PROBLEM_UNSUPPORTED, CALLER, "the CPU runner cannot launch a kernel from a kernel");
    next_body.assign((const char *)body, (const char *)body + body_bytes);
    next = {name, run, next_body.data(), body_bytes};
}

static uint64_t volume(dim3 size) {
    return (uint64_t)size.x * size.y * size.z;
}

static bool gpu_would_accept(dim3 grid, dim3 block, size_t shared_bytes) {
    bool block_fits =
        block.x <= MAX_THREADS && block.y <= MAX_THREADS && block.z <= 64 && volume(block) <= MAX_THREADS;
    bool grid_fits = grid.x <= INT32_MAX && grid.y <= 65535 && grid.z <= 65535;
    return block_fits && grid_fits && volume(block) > 0 && volume(grid) > 0 &&
           shared_bytes <= MAX_SHARED_BYTES;
}

static void run_next_kernel() {
    running = next;
    note_launch(running);
    built_ins.grid_size = running.grid;
    built_ins.block_size = running.block;
    begin_shared_memory(running.shared_bytes);
    CrashGuard guard;
    run_grid();
    note_static_shared_bytes(static_shared_bytes_in_use());
    end_shared_memory();
    forget_accesses();
    forget_ordering();
    running = {};
}

void launch(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t) {
    Locked locked(runner_lock);
    next.grid = grid;
    next.block = block;
    next.shared_bytes = shared_bytes;
    if (!next.run)
        set_error(cudaErrorInvalidDeviceFunction);
    else if (!gpu_would_accept(grid, block, shared_bytes))
        set_error(cudaErrorInvalidConfiguration);
    else if (volume(grid) > MAX_BLOCKS)
        report(CPU_PROBLEM_UNSUPPORTED, place_of(CALLER), "the CPU runner cannot run more than %u blocks",
               MAX_BLOCKS);
    else if (!cpu_runner_problem())
        run_next_kernel();
    next = {};
}

} // namespace cpu_runner

void cpu_runner_set_options(CpuOptions options) {
    cpu_runner::options = cpu_runner::with_defaults(options);
}
