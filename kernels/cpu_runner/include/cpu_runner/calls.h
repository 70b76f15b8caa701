// What a compiled kernel calls in the runner: from the text that rewrite.pl adds, and from the headers here.
// Each call takes its return address as its place in the source.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <type_traits>

#include "../cuda_runtime_api.h"

namespace cpu_runner {

// The scheduler sets these before it resumes a thread.
struct BuiltIns {
    uint3 thread_index, block_index;
    dim3 block_size, grid_size;
};
extern BuiltIns built_ins;

// Launches.

void set_next_kernel(const char *name, void (*run)(void *body), const void *body, size_t body_bytes);
void launch(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t stream = nullptr);

// `body` is a lambda that holds the arguments. Each thread runs a copy of it.
template <typename Body> void pack_kernel(const char *name, const Body &body) {
    set_next_kernel(
        name, [](void *copy) { (*(Body *)copy)(); }, &body, sizeof body);
}

// Variables.

enum class Space { GLOBAL_MEMORY, SHARED_MEMORY, CONSTANT_MEMORY };

// An access this near to an array is reported as missing that array.
constexpr size_t PADDING_BYTES = 64 << 10;

// A union, so that no constructor of T runs: shared memory has none.
template <typename T> union alignas(128) Padded {
    char nothing;
    struct {
        char before[PADDING_BYTES];
        T value;
        char after[PADDING_BYTES];
    } parts;

    constexpr Padded() : nothing() {
    }
};

bool declare(const volatile void *variable, size_t bytes, const char *name, Space space) noexcept;
void *dynamic_shared(const char *name) noexcept;

// One lives for as long as each loop runs. It tells the rounds apart, and notices when they never end.
struct Loop {
    Loop() noexcept;
    ~Loop();
    void next_round() noexcept;

    Loop *outer;
    const void *code;
    uint64_t outer_path, rounds;
};

// Threads that meet.

// Returns how many threads passed true.
int block_barrier(bool vote) noexcept;

enum class Shuffle { INDEX, UP, DOWN, XOR };
void shuffle(unsigned mask, Shuffle how, int operand, int width, const void *value, void *result,
             size_t bytes) noexcept;

// Gives each lane's value to every lane, and returns the lanes that took part.
unsigned gather(unsigned mask, uint64_t value, uint64_t values[32]) noexcept;

// The lanes whose value is the same as this one's, and the lanes that took part.
struct Match {
    unsigned same, present;
};
Match match(unsigned mask, uint64_t value) noexcept;

unsigned active_mask() noexcept;
void give_way() noexcept;
void fence() noexcept;

// Memory. No other thread runs between the two halves of an atomic.

enum class Atomic { UPDATE, SWAP, FAILED_SWAP };
void begin_atomic(const void *address, void *old_value, size_t bytes) noexcept;
void end_atomic(void *address, const void *new_value, size_t bytes, Atomic what) noexcept;

// The widths are those of the loads and stores that these are counted as.
void copy_bytes(void *to, size_t to_width, const void *from, size_t from_width, size_t bytes) noexcept;
void fill_bytes(void *to, size_t width, int value, size_t bytes) noexcept;

// NULL outside the texture.
const void *texel(cudaTextureObject_t texture, int index, size_t bytes) noexcept;

// A count that only grows. It is no measure of time.
long long ticks() noexcept;

// These end the launch.

[[noreturn]] void unsupported(const char *what) noexcept;
[[noreturn]] void trap() noexcept;
[[noreturn]] void assertion_failed(const char *condition, const char *file, unsigned line,
                                   const char *function) noexcept;
void *device_malloc(size_t bytes) noexcept;

} // namespace cpu_runner
