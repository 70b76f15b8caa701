// A fiber is a function with a stack of its own, which runs only when it is resumed. Each GPU thread is one.
#pragma once

#include <stddef.h>
#include <stdint.h>

// swapcontext makes a system call at every switch, so x86-64 has a switch of its own.
#if defined(__x86_64__) && !defined(CPU_RUNNER_UCONTEXT)
#define CPU_RUNNER_OWN_SWITCH
#else
#include <ucontext.h>
#endif

namespace cpu_runner {

constexpr size_t STACK_BYTES = 256 << 10, STACK_GUARD_BYTES = 64 << 10;

struct Fiber {
    char *stack; // its lowest byte, or NULL before the fiber starts
#ifdef CPU_RUNNER_OWN_SWITCH
    void *context;
#else
    ucontext_t context;
#endif

    bool holds(const void *address) const {
        return (uintptr_t)address - (uintptr_t)stack < STACK_BYTES;
    }
};

// `entry` must never return. False if there is no memory for a stack.
bool fiber_start(Fiber &fiber, void (*entry)());

// Runs the fiber until it suspends itself.
void fiber_resume(Fiber &fiber);
void fiber_suspend(Fiber &fiber);

// Keeps its stack for the next fiber.
void fiber_end(Fiber &fiber);

} // namespace cpu_runner
