// Rounding can hide a lost element, and with one accumulator it can hide anything. So after the random inputs
// that were timed, the same code also adds inputs that round nothing.
#include "kernels/reduction/problem/sum.h"

static bool judge(SumAccess access, void *buffers, const Run *run, Inputs inputs, Judgement *judgement,
                  Error *error) {
    Sum sum;
    if (!access.read(buffers, run, &sum, error))
        return false;
    *judgement = judge_sum(sum_type(run), inputs, sum_size(run), sum);
    return true;
}

static bool judge_exact(SumAccess access, void *buffers, const Run *run, Judgement *exact, Error *error) {
    const Problem *problem = access.problem;
    bool ran = access.fill(buffers, run, INPUTS_EXACT, error) && problem->reset(buffers, run, error) &&
               problem->run(buffers, run, error) && judge(access, buffers, run, INPUTS_EXACT, exact, error);
    return access.fill(buffers, run, INPUTS_RANDOM, error) && ran;
}

bool sum_check(SumAccess access, void *buffers, const Run *run, Check *check, Error *error) {
    Judgement timed, exact = {.ok = true};
    if (!judge(access, buffers, run, INPUTS_RANDOM, &timed, error) ||
        (!run->passed_before && !judge_exact(access, buffers, run, &exact, error)))
        return false;
    // With one accumulator, the bound on rounding can be over 1, which says nothing.
    double bound = mode_has(run->mode, "adds", "one by one") ? exact.bound : timed.bound;
    *check = (Check){timed.ok && exact.ok, timed.error, bound, exact.error};
    return true;
}
