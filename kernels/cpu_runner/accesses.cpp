#include "kernels/cpu_runner/accesses.h"

#include <link.h>
#include <string.h>

#include "kernels/cpu_runner/launch.h"
#include "kernels/cpu_runner/problems.h"
#include "kernels/cpu_runner/races.h"

namespace cpu_runner {

constexpr size_t WIDEST_ACCESS = 16;

const char *verb_of(Kind kind) {
    const char *const verbs[] = {"reads", "writes", "updates"};
    return verbs[operation_of(kind)];
}

// A thread's own variables, and threadIdx and its kin, are in registers on a GPU.
static bool is_private(const void *address) {
    return current->fiber.holds(address) || (uintptr_t)address - (uintptr_t)&built_ins < sizeof built_ins;
}

// Strings and constexpr tables lie in the parts of the program that cannot be written.
static bool is_program_constant(const void *address) {
    auto holds = [](dl_phdr_info *object, size_t, void *wanted) {
        for (int i = 0; i < object->dlpi_phnum; i++) {
            const auto &part = object->dlpi_phdr[i];
            bool read_only =
                part.p_type == PT_GNU_RELRO || (part.p_type == PT_LOAD && !(part.p_flags & PF_W));
            if (read_only && (uintptr_t)wanted - (object->dlpi_addr + part.p_vaddr) < part.p_memsz)
                return 1;
        }
        return 0;
    };
    return dl_iterate_phdr(holds, (void *)address) != 0;
}

[[noreturn]] static void stop_outside(const void *address, size_t width, Kind kind, const void *code) {
    const Array *array = array_near(address);
    Name thread = name_of(*current);
    if (!array)
        stop(CPU_PROBLEM_OUT_OF_BOUNDS, code, "%s %s an address that is in no array on the GPU", thread.text,
             verb_of(kind));
    int64_t offset = (const char *)address - array->begin;
    report(CPU_PROBLEM_OUT_OF_BOUNDS, place_of(code, current),
           "%s %s element %lld of %s, which has %zu element%s of %zu byte%s", thread.text, verb_of(kind),
           (long long)offset / (long long)width, array->name, array->bytes / width,
           array->bytes / width == 1 ? "" : "s", width, width == 1 ? "" : "s");
    add_array_facts(*array, offset, width);
    abandon_launch();
}

void stop_misaligned(const void *address, size_t alignment, const void *code) {
    const Array *array = array_near(address);
    if (!array)
        stop_outside(address, alignment, Kind::LOAD, code);
    int64_t offset = (const char *)address - array->begin;
    report(CPU_PROBLEM_OUT_OF_BOUNDS, place_of(code, current),
           "%s makes a misaligned access: byte %lld of %s is not a multiple of %zu", name_of(*current).text,
           (long long)offset, array->name, alignment);
    add_array_facts(*array, offset, alignment);
    abandon_launch();
}

// NULL for a constant of the program.
static inline Array *array_of(const void *address, size_t width, Kind kind, Site &site) {
    if (site.last_array && site.last_array->holds(address, width))
        return site.last_array;
    Array *array = array_near(address);
    if (array && array->holds(address, width))
        return site.last_array = array;
    if (!writes(kind) && !(array && array->holds(address, 1)) && is_program_constant(address))
        return nullptr;
    stop_outside(address, width, kind, site.code);
}

static void note(const void *address, size_t width, Kind kind, const void *code) {
    Site &site = site_at(code);
    Array *array = array_of(address, width, kind, site);
    if (stray_subscript.code && array && array->space == Space::SHARED_MEMORY)
        excuse_stray_subscript(code);
    if (!array || (array->space == Space::CONSTANT_MEMORY && !writes(kind)))
        return;
    if (array->space == Space::CONSTANT_MEMORY)
        stop(CPU_PROBLEM_OUT_OF_BOUNDS, code, "%s writes %s, which is constant", name_of(*current).text,
             array->name);
    if (array->space == Space::SHARED_MEMORY && array->copies.empty())
        use_shared_array(*array);
    Access made = {kind, array, (uint32_t)((const char *)address - array->begin), (uint32_t)width, &site};
    check_for_race(*current, made);
    join_request(*current, made);
}

// A volatile access gives way first. That lets the thread it waits for run, and keeps a warp's lanes in step.
void access(const void *address, size_t width, Kind kind, const void *code) {
    if (is_private(address))
        return;
    if (writes(kind))
        settle_doubtful_store();
    if (!is_plain(kind))
        suspend(State::GAVE_WAY, code);
    note(address, width, kind, code);
    if (kind == Kind::VOLATILE_LOAD)
        acquire(*current, address);
    if (kind == Kind::VOLATILE_STORE)
        release_by_volatile_store(*current, address);
}

void access_range(const void *address, size_t bytes, size_t widest, Kind kind, const void *code) {
    if (is_private(address))
        return;
    if (writes(kind))
        settle_doubtful_store();
    size_t width = std::min(widest, WIDEST_ACCESS);
    while (bytes % width != 0)
        width /= 2;
    for (size_t done = 0; done < bytes; done += width)
        note((const char *)address + done, width, kind, code);
}

void begin_atomic(const void *address, void *old_value, size_t bytes) noexcept {
    settle_doubtful_store();
    if (is_private(address))
        stop(CPU_PROBLEM_OUT_OF_BOUNDS, CALLER,
             "an atomic needs global or shared memory, not a thread's own variable");
    Array *array = array_of(address, bytes, Kind::ATOMIC, site_at(CALLER));
    if ((uintptr_t)address % bytes != 0)
        stop_misaligned(address, bytes, CALLER);
    if (array->space == Space::SHARED_MEMORY && array->copies.empty())
        use_shared_array(*array);
    memcpy(old_value, address, bytes);
}

// It looks for a race before it acquires. Otherwise `if (first) *sum = 0; atomicAdd(sum, x);` would pass.
void end_atomic(void *address, const void *new_value, size_t bytes, Atomic what) noexcept {
    Kind kind = what == Atomic::UPDATE ? Kind::ATOMIC : what == Atomic::SWAP ? Kind::SWAP : Kind::FAILED_SWAP;
    note(address, bytes, kind, CALLER);
    acquire(*current, address);
    if (writes(kind)) {
        memcpy(address, new_value, bytes);
        release_by_atomic(*current, address);
    }
    suspend(State::GAVE_WAY, CALLER);
}

void copy_bytes(void *to, size_t to_width, const void *from, size_t from_width, size_t bytes) noexcept {
    if (current) {
        access_range(from, bytes, from_width, Kind::LOAD, CALLER);
        access_range(to, bytes, to_width, Kind::STORE, CALLER);
    }
    memmove(to, from, bytes);
}

void fill_bytes(void *to, size_t width, int value, size_t bytes) noexcept {
    if (current)
        access_range(to, bytes, width, Kind::STORE, CALLER);
    memset(to, value, bytes);
}

} // namespace cpu_runner
