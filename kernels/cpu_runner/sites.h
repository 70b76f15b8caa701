// A site is one load, store or atomic in the compiled code. The counts are kept by site.
#pragma once

#include <deque>

#include "kernels/cpu_runner/cpu_runner.h"

namespace cpu_runner {

struct Array;

struct Totals {
    uint64_t requests, active_lanes, bytes, sectors, bank_conflict_ways;
};

struct Site {
    const void *code;
    uint32_t number;
    Array *last_array;   // where its next access most likely lies
    Totals totals[2][3]; // by CpuSpace and CpuOperation
};

extern std::deque<Site> sites;

Site &site_at(const void *code);

} // namespace cpu_runner
