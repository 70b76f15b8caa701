#include "kernels/cpu_runner/subscripts.h"

#include "kernels/cpu_runner/problems.h"

namespace cpu_runner {

StraySubscript stray_subscript;

// In tile[y][x] both may be stray, so the first one stays.
void note_stray_subscript(StraySubscript subscript) {
    if (current && !stray_subscript.code)
        stray_subscript = subscript;
}

void excuse_stray_subscript(const void *access) {
    if (place_of(access).line == place_of(stray_subscript.code).line)
        stray_subscript = {};
}

void judge_stray_subscript() {
    if (stray_subscript.code)
        stop(CPU_PROBLEM_OUT_OF_BOUNDS, stray_subscript.code,
             "%s uses the index %lld in an array of the type %s", name_of(*current).text,
             (long long)stray_subscript.index, stray_subscript.array_type);
}

} // namespace cpu_runner
