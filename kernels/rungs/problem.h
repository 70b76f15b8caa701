// A problem is what a lesson's rungs solve: it makes the inputs, calls a rung and checks the result. The
// driver measures through it, and so does the CPU runner.
#pragma once

#include "app/record/mode.h"
#include "app/record/settings.h"
#include "app/record/span.h"

C_API_BEGIN

// Marks what a .cu file defines for C code to use. In a build with no CUDA it is then NULL, and no GPU mode
// runs.
#define GPU_ONLY __attribute__((weak))

enum { MAX_PHASES = 8 };

// One rung at some knob values.
typedef struct {
    const Mode *mode;
    const void *code; // what its adapter registered
    Settings settings;
    bool passed_before; // at these knobs, so a slow part of the check may be left out
} Run;

typedef struct {
    bool ok;
    double error, bound; // where the result is not exact
    double exact_error;  // on inputs that round nothing, or against the inputs as they were rounded
} Check;

typedef enum {
    TIMED_KERNELS,    // the rung only queues kernels. The GPU's clock times them, after L2 is flushed
    TIMED_END_TO_END, // the rung returns when its GPU work is done. The host's clock times it
    TIMED_ON_CPU
} Timing;

// A rung names each of its phases with an NVTX range. This says what such a name means.
typedef struct {
    const char *name;
    SpanKind kind; // its colour on the timeline
    int slot;      // its time is added to ms[slot]; 0 for none
} Phase;

typedef struct {
    Timing timing;
    const char *name; // of the work, on the timeline and beside its kernel's registers

    // The buffers are opened anew when one of these knobs changes: a bit for each.
    unsigned buffer_knobs;
    bool buffers_per_mode;
    bool fits_smaller_sizes; // buffers that were opened for one size also serve those below it

    // On the GPU, the buffers start with a Resources. They are refused where there is no room for them.
    void *(*open)(const Run *run, Error *error);
    void (*close)(void *buffers);

    // Optional. Poisons the output, outside the clock. It comes before each run.
    bool (*reset)(void *buffers, const Run *run, Error *error);

    // Calls the rung. CUDA's errors are collected afterwards.
    bool (*run)(void *buffers, const Run *run, Error *error);

    // Judges what the last run left. False only if that could not be done.
    bool (*check)(void *buffers, const Run *run, Check *check, Error *error);

    const Phase *phases;      // may be NULL; ends with an entry of zeros
    bool phases_on_gpu_clock; // for a rung that queues all its phases on the buffers' stream before it waits
    bool flushes_l2;          // before a run that is timed end to end

    // Optional, on the CPU. How often to run within one sample, so that it outlasts the clock's own cost.
    int (*repeats)(const Run *run);

    // Optional, on the CPU runner. Runs the rung on numbers that take notes, for a picture of its work. It
    // returns how many values it wrote.
    size_t (*take_notes)(const Run *run, double *values, size_t most);
} Problem;

static inline int repeats_for(size_t n) {
    return (int)(1 + 16384 / n);
}

// An adapter ends with this. `code` is whatever its problem needs in order to call the rung.
#define REGISTER_RUNG(problem, code)                               \
    __attribute__((constructor)) static void register_rung(void) { \
        rung_register(RUNG_FILE, problem, code);                   \
    }

typedef struct RungCode {
    const char *path;
    const Problem *problem;
    const void *code;
    const struct RungCode *next;
} RungCode;

void rung_register(const char *path, const Problem *problem, const void *code);

// NULL where that file was not compiled into this program.
const RungCode *rung_code_of(const char *path);

// One timed run: ms[0] is the whole, and the rest its phases. `traced` leaves out the flush and the GPU's
// clock.
bool problem_time(const Problem *problem, void *buffers, const Run *run, bool traced, double ms[MAX_PHASES],
                  Error *error);
GPU_ONLY bool problem_time_on_gpu(const Problem *problem, void *buffers, const Run *run, bool traced,
                                  double ms[MAX_PHASES], Error *error);

C_API_END
