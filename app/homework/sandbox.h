// Confines the process that calls it, and all that it starts, for good. Landlock limits its files, seccomp
// its system calls, and resource limits the rest. Call it before any thread starts.
#pragma once

#include "base/error.h"

// docs/marking.md states these.
enum {
    MOST_SOURCE_BYTES = 256 << 10,
    MOST_CPU_S = 20,   // for each process of the compiler, and for the CPU runner
    MOST_WALL_S = 90,  // for each step: only one that sleeps can reach it
    MOST_LAUNCH_S = 5, // on the GPU
    MOST_MEMORY_MB = 2048,
    MOST_GPU_HOST_MEMORY_MB = 8192,
    MOST_FILE_MB = 64,
    MOST_PRINTED_BYTES = 16 << 10,
};

typedef enum {
    SANDBOX_COMPILER, // reads the system's programs and headers, writes the current folder, and starts
                      // programs
    SANDBOX_RUNNER,   // opens no file at all, and starts nothing
    SANDBOX_GPU       // reads the system's libraries, uses the GPU's driver, and starts nothing
} Sandbox;

// `own_folder` may be read as well, unless it is NULL. With `trust`, what cannot be confined is left open.
bool sandbox_enter(Sandbox sandbox, const char *own_folder, bool trust, Error *error);
