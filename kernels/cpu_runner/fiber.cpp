#include "kernels/cpu_runner/fiber.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <vector>

namespace cpu_runner {

static std::vector<char *> spare_stacks;
static Fiber scheduler;

// Below each stack is a guard that cannot be touched, so that an overflow stops at once.
static char *take_stack() {
    if (!spare_stacks.empty()) {
        char *stack = spare_stacks.back();
        spare_stacks.pop_back();
        return stack;
    }
    size_t bytes = STACK_GUARD_BYTES + STACK_BYTES;
    void *memory = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return nullptr;
    char *stack = (char *)memory + STACK_GUARD_BYTES;
    if (mprotect(stack, STACK_BYTES, PROT_READ | PROT_WRITE) == 0)
        return stack;
    munmap(memory, bytes);
    return nullptr;
}

void fiber_end(Fiber &fiber) {
    if (fiber.stack)
        spare_stacks.push_back(fiber.stack);
    fiber.stack = nullptr;
}

#ifdef CPU_RUNNER_OWN_SWITCH

// Pushes the registers that a callee must keep, changes stacks, and pops those of the other side.
extern "C" void cpu_runner_switch_stacks(void **save, void *load);
asm(R"(
    .pushsection .text
    .type cpu_runner_switch_stacks, @function
cpu_runner_switch_stacks:
    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
    ret
    .popsection
)");

static void switch_fibers(Fiber &from, Fiber &to) {
    cpu_runner_switch_stacks(&from.context, to.context);
}

// The new stack looks as if the switch had been called from the start of `entry`.
static bool prepare_context(Fiber &fiber, void (*entry)()) {
    constexpr int SAVED_REGISTERS = 6;
    // Stacks that all began at the same place in a page would fight over the same sets of the CPU's cache.
    size_t stagger = (uintptr_t)fiber.stack / (STACK_GUARD_BYTES + STACK_BYTES) % 32 * 64;
    void **top = (void **)(fiber.stack + STACK_BYTES - stagger);
    top[-1] = nullptr; // where `entry` would return to
    top[-2] = (void *)entry;
    fiber.context = top - 2 - SAVED_REGISTERS;
    return true;
}

#else

static void switch_fibers(Fiber &from, Fiber &to) {
    if (swapcontext(&from.context, &to.context) != 0)
        abort();
}

static bool prepare_context(Fiber &fiber, void (*entry)()) {
    if (getcontext(&fiber.context) != 0)
        return false;
    fiber.context.uc_stack.ss_sp = fiber.stack;
    fiber.context.uc_stack.ss_size = STACK_BYTES;
    fiber.context.uc_link = nullptr;
    makecontext(&fiber.context, entry, 0);
    return true;
}

#endif

bool fiber_start(Fiber &fiber, void (*entry)()) {
    fiber.stack = take_stack();
    return fiber.stack && prepare_context(fiber, entry);
}

void fiber_resume(Fiber &fiber) {
    switch_fibers(scheduler, fiber);
}

void fiber_suspend(Fiber &fiber) {
    switch_fibers(fiber, scheduler);
}

} // namespace cpu_runner
