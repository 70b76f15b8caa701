// Subscripts that pass the size that their array was declared with. That is how a thread's own arrays are
// checked, since no hook sees their addresses.
//
// The compiler tells of a subscript before the access, and not where the array is. Code may walk a whole
// shared tile as tile[0][i], and an access outside a known array has a better message of its own. So the
// judgement waits for the thread's next round of a loop, its next barrier, or its end.
#pragma once

#include <stdint.h>

namespace cpu_runner {

struct StraySubscript {
    const void *code; // NULL while there is none
    const char *array_type;
    int64_t index;
};
extern StraySubscript stray_subscript;

void note_stray_subscript(StraySubscript subscript);

// For an access within a shared array. It excuses a stray subscript on its own line.
void excuse_stray_subscript(const void *access);

// Ends the launch if one is left.
void judge_stray_subscript();

} // namespace cpu_runner
