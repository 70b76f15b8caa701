// What both adapters for the ring share. They time the rung's calls as a profiler would, so it names no
// phases.
#pragma once

#include "base/host.h"
#include "kernels/matmul/problem/ring.h"

static RingShare *running_share;

template <typename Call> static auto timed_on_host(SpanKind kind, Call call) {
    double since_ms = host_now_ms();
    auto result = call();
    ring_add_span_since(running_share, kind, since_ms);
    return result;
}

#define MPI_Sendrecv(...) timed_on_host(SPAN_PEER, [&] { return MPI_Sendrecv(__VA_ARGS__); })

// A rung's last function may take any of these variables, by their names.
#define DECLARE_SHARE(share)                                         \
    UNUSED const float *a = (share)->a;                              \
    UNUSED float **b = (share)->b, *c = (share)->c;                  \
    UNUSED const int *first = (share)->first, *rows = (share)->rows; \
    UNUSED int n = (share)->n, rank = (share)->rank, ranks = (share)->ranks
