// Follows each thread through its loops. Lanes run one after another, so it is the round that they are in
// which tells whose accesses a GPU would make together. A round is also the step that the step limit counts.
#include "kernels/cpu_runner/launch.h"
#include "kernels/cpu_runner/problems.h"

namespace cpu_runner {

// A thread gives way after this many steps, in case it is waiting for another.
constexpr unsigned STEPS_IN_A_TURN = 256;

Loop::Loop() noexcept : outer(nullptr), code(CALLER), outer_path(0), rounds(0) {
    if (!current)
        return;
    outer = current->loop;
    outer_path = current->path;
    current->loop = this;
}

Loop::~Loop() {
    if (!current)
        return;
    current->loop = outer;
    current->path = outer_path;
}

// The innermost loop may be a sound one, inside the one that never ends.
[[noreturn]] static void stop_endless(const Loop *innermost) {
    const Loop *longest = innermost;
    for (const Loop *loop = innermost; loop; loop = loop->outer)
        if (loop->rounds > longest->rounds)
            longest = loop;
    stop(CPU_PROBLEM_ENDLESS, longest->code,
         "%s is still in this loop, and no block has finished in %.3g million steps", name_of(*current).text,
         (double)options.step_limit / 1e6);
}

void Loop::next_round() noexcept {
    Thread *thread = current;
    if (!thread)
        return;
    judge_stray_subscript();
    uint64_t mixed = (outer_path + ++rounds) * 0x9e3779b97f4a7c15;
    thread->path = mixed ^ mixed >> 29;
    if (--running.steps_left == 0)
        stop_endless(this);
    if (++thread->steps % STEPS_IN_A_TURN == 0)
        suspend(State::GAVE_WAY, code);
}

// It leaps, so that a loop which waits on the clock soon ends.
long long ticks() noexcept {
    static long long count;
    return count += 1000;
}

} // namespace cpu_runner
