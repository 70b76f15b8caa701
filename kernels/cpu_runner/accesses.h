// Every load, store and atomic of a kernel passes through here, just before it happens.
#pragma once

#include "kernels/cpu_runner/arrays.h"
#include "kernels/cpu_runner/sites.h"

namespace cpu_runner {

// SWAP is an atomicCAS that stores, and FAILED_SWAP one that does not.
enum class Kind { NONE, LOAD, VOLATILE_LOAD, FAILED_SWAP, STORE, VOLATILE_STORE, ATOMIC, SWAP };

inline bool writes(Kind kind) {
    return kind >= Kind::STORE;
}

inline bool is_plain(Kind kind) {
    return kind == Kind::LOAD || kind == Kind::STORE;
}

inline CpuOperation operation_of(Kind kind) {
    if (kind == Kind::LOAD || kind == Kind::VOLATILE_LOAD)
        return CPU_LOAD;
    return kind == Kind::STORE || kind == Kind::VOLATILE_STORE ? CPU_STORE : CPU_ATOMIC;
}

// "reads", "writes" or "updates".
const char *verb_of(Kind kind);

struct Access {
    Kind kind;
    Array *array;
    uint32_t offset, width;
    Site *site;
};

// One instruction's access, of up to 16 bytes.
void access(const void *address, size_t width, Kind kind, const void *code);

// An access of any size, which a GPU makes in pieces no wider than `widest`.
void access_range(const void *address, size_t bytes, size_t widest, Kind kind, const void *code);

[[noreturn]] void stop_misaligned(const void *address, size_t alignment, const void *code);

} // namespace cpu_runner
