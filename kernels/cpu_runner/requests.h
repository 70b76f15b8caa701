// Gathers the accesses of a warp's lanes into the requests that a GPU would make. Lanes share a request when
// they are at the same site, in the same round of every loop.
#pragma once

#include <vector>

#include "kernels/cpu_runner/accesses.h"

namespace cpu_runner {

struct Thread;
struct Warp;

struct Request {
    Site *site;
    const Array *array;
    uint64_t path;
    Kind kind;
    uint32_t width;
    uint32_t active_mask;
    int next;           // in the order of the program
    int next_in_bucket; // of the hash table
    uint32_t offsets[32];
};

// The requests that more lanes may yet join. The first only heads the list, so 0 can stand for none.
struct OpenRequests {
    std::vector<Request> all = std::vector<Request>(1);
    std::vector<int> buckets;
};

void join_request(Thread &thread, const Access &access);

// Counts the warp's open requests, which no more lanes will join.
void close_requests(Warp &warp);

// Closes them early if a long loop has left very many.
void limit_open_requests(Warp &warp);

// costs.cpp
int sectors_of(const Request &request);
int bank_conflict_ways_of(const Request &request);

} // namespace cpu_runner
