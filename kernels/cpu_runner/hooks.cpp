// The functions that the sanitizers' instrumentation calls. The compiler chose their names.
#include "kernels/cpu_runner/accesses.h"
#include "kernels/cpu_runner/launch.h"

using namespace cpu_runner;

// The compiler reports any 16 bytes that are aligned to 8 as one access, such as a struct of two doubles.
static inline void report_access(const void *address, size_t width, Kind kind, const void *code) {
    if (!current || current->fiber.holds(address))
        return;
    if (width == 16 && (uintptr_t)address % 16 != 0)
        access_range(address, width, 8, kind, code);
    else
        access(address, width, kind, code);
}

#define HOOK(name, width, kind)                      \
    void __tsan_##name##width(const void *address) { \
        report_access(address, width, kind, CALLER); \
    }

#define HOOKS(width)                                \
    HOOK(read, width, Kind::LOAD)                   \
    HOOK(write, width, Kind::STORE)                 \
    HOOK(volatile_read, width, Kind::VOLATILE_LOAD) \
    HOOK(volatile_write, width, Kind::VOLATILE_STORE)

// Host code in a .cu file is instrumented too, and there an atomic is replaced by its hook.
#define HOST_UPDATE(bits, name, built_in)                                                             \
    uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t value, int) { \
        return built_in(address, value, __ATOMIC_SEQ_CST);                                            \
    }

#define HOST_SWAP(bits, name)                                                                 \
    bool __tsan_atomic##bits##_##name(uint##bits##_t *address, uint##bits##_t *expected,      \
                                      uint##bits##_t value, int, int) {                       \
        return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST, \
                                           __ATOMIC_SEQ_CST);                                 \
    }

#define HOST_ATOMICS(bits)                                                                 \
    uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t *address, int) {        \
        return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                 \
    }                                                                                      \
    void __tsan_atomic##bits##_store(uint##bits##_t *address, uint##bits##_t value, int) { \
        __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                \
    }                                                                                      \
    HOST_UPDATE(bits, exchange, __atomic_exchange_n)                                       \
    HOST_UPDATE(bits, fetch_add, __atomic_fetch_add)                                       \
    HOST_UPDATE(bits, fetch_sub, __atomic_fetch_sub)                                       \
    HOST_UPDATE(bits, fetch_and, __atomic_fetch_and)                                       \
    HOST_UPDATE(bits, fetch_or, __atomic_fetch_or)                                         \
    HOST_UPDATE(bits, fetch_xor, __atomic_fetch_xor)                                       \
    HOST_SWAP(bits, compare_exchange_strong)                                               \
    HOST_SWAP(bits, compare_exchange_weak)

// What the compiler tells of a pointer that is not aligned for its type.
struct Mismatch {
    const char *file;
    uint32_t line, column;
    const void *type;
    unsigned char log2_alignment;
};

// What it tells of a subscript that is out of range.
struct TypeFacts {
    uint16_t kind, sign_and_log2_bits;
    char name[1]; // it runs on
};
struct Overrun {
    const char *file;
    uint32_t line, column;
    const TypeFacts *array, *index;
};

extern "C" {

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

// A struct's alignment is not told, so it is taken to be that of an int or a float.
void __tsan_read_range(const void *address, size_t bytes) {
    if (current)
        access_range(address, bytes, 4, Kind::LOAD, CALLER);
}

void __tsan_write_range(const void *address, size_t bytes) {
    if (current)
        access_range(address, bytes, 4, Kind::STORE, CALLER);
}

void __ubsan_handle_type_mismatch_v1(const Mismatch *mismatch, const void *address) {
    if (current && !current->fiber.holds(address))
        stop_misaligned(address, (size_t)1 << mismatch->log2_alignment, CALLER);
}

void __ubsan_handle_out_of_bounds(const Overrun *overrun, uintptr_t index) {
    constexpr int SIGNED_32_BITS = 5 << 1 | 1;
    bool is_int = overrun->index->sign_and_log2_bits == SIGNED_32_BITS;
    note_stray_subscript({CALLER, overrun->array->name, is_int ? (int32_t)index : (int64_t)index});
}

HOST_ATOMICS(8)
HOST_ATOMICS(16)
HOST_ATOMICS(32)
HOST_ATOMICS(64)

void __tsan_atomic_thread_fence(int) {
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

void __tsan_atomic_signal_fence(int) {
}

void __tsan_vptr_update(void *, void *) {
}

void __tsan_init() {
}
}
