// NVTX names ranges for a profiler. The CPU runner has none, so these do nothing.
#pragma once

#include <stdint.h>

typedef uint64_t nvtxRangeId_t;

inline int nvtxRangePushA(const char *) {
    return 0;
}

inline int nvtxRangePop() {
    return 0;
}

inline nvtxRangeId_t nvtxRangeStartA(const char *) {
    return 0;
}

inline void nvtxRangeEnd(nvtxRangeId_t) {
}

inline void nvtxMarkA(const char *) {
}

#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
