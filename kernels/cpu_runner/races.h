// Finds races. Two accesses race if they touch the same byte, one writes, one is plain (neither atomic nor
// volatile), and neither happens before the other.
#pragma once

#include "kernels/cpu_runner/accesses.h"

namespace cpu_runner {

struct Thread;

void check_for_race(const Thread &thread, const Access &access);

// A store that leaves the bytes as they were harms nobody, as when many threads set one flag. Its value is
// not known until it has happened, so a store that races is judged by this, before the thread next writes or
// waits.
void settle_doubtful_store();

// The end of a launch comes after everything in it.
void forget_accesses();

} // namespace cpu_runner
