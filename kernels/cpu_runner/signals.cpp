// The mistakes that the CPU finds before the hooks can: a division by zero, or a stack that overflows.
#include <iterator>
#include <signal.h>
#include <stdio.h>
#include <ucontext.h>

#include "kernels/cpu_runner/launch.h"
#include "kernels/cpu_runner/problems.h"

namespace cpu_runner {

static const int caught[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
static struct sigaction earlier_actions[std::size(caught)];
static stack_t earlier_stack;

// One past the instruction's first byte, as a return address would be.
static const void *code_of([[maybe_unused]] const ucontext_t *context) {
#if defined(__x86_64__)
    return (const char *)context->uc_mcontext.gregs[REG_RIP] + 1;
#elif defined(__aarch64__)
    return (const char *)context->uc_mcontext.pc + 1;
#else
    return nullptr;
#endif
}

static void restore_actions() {
    for (size_t i = 0; i < std::size(caught); i++)
        if (sigaction(caught[i], &earlier_actions[i], nullptr) != 0)
            perror("cpu runner: sigaction");
}

static void on_signal(int number, siginfo_t *facts, void *context) {
    if (!current)
        return restore_actions(); // not a kernel's doing: it comes again, and takes its usual course
    const void *code = code_of((const ucontext_t *)context);
    Name thread = name_of(*current);
    if (number == SIGFPE)
        stop(CPU_PROBLEM_WRONG, code, "%s divides an integer by zero", thread.text);
    if (number == SIGILL)
        stop(CPU_PROBLEM_WRONG, code, "%s leaves a function without returning its value", thread.text);
    if ((uintptr_t)current->fiber.stack - (uintptr_t)facts->si_addr <= STACK_GUARD_BYTES)
        stop(CPU_PROBLEM_ENDLESS, code,
             "%s has filled its stack of %zu KiB, by calls that never end or by huge local arrays",
             thread.text, STACK_BYTES >> 10);
    stop(CPU_PROBLEM_OUT_OF_BOUNDS, code, "%s touches memory that is not its own", thread.text);
}

// The handler has a stack of its own, since the thread's may be full. It never returns, so the signal must
// not be blocked while it runs.
CrashGuard::CrashGuard() {
    static char handler_stack[STACK_BYTES];
    stack_t stack = {};
    stack.ss_sp = handler_stack;
    stack.ss_size = sizeof handler_stack;
    if (sigaltstack(&stack, &earlier_stack) != 0)
        perror("cpu runner: sigaltstack");
    struct sigaction action = {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    for (size_t i = 0; i < std::size(caught); i++)
        if (sigaction(caught[i], &action, &earlier_actions[i]) != 0)
            perror("cpu runner: sigaction");
}

CrashGuard::~CrashGuard() {
    restore_actions();
    if (sigaltstack(&earlier_stack, nullptr) != 0)
        perror("cpu runner: sigaltstack");
}

} // namespace cpu_runner
