// Times one run of a rung on the GPU, and the phases that it names.
#include <string.h>

#include "base/host.h"
#include "kernels/device/resources.cuh"
#include "kernels/rungs/rung.cuh"
#include "kernels/trace/step.cuh"

typedef struct {
    const Problem *problem;
    Resources *resources;
    double *ms;
    int slot; // of the phase under way
    double began_ms;
    int marked_slots[PHASE_MARKS], mark_count;
} PhaseClock;

static thread_local PhaseClock *phase_clock; // NULL outside a timed run

// A name that the problem does not know is still a span, but has no figure.
static Phase phase_named(const Problem *problem, const char *name) {
    for (const Phase *phase = problem->phases; phase && phase->name; phase++)
        if (strcmp(phase->name, name) == 0)
            return *phase;
    return {name, SPAN_KERNEL, 0};
}

void phase_begin(const char *name) {
    if (!phase_clock || phase_clock->problem->timing == TIMED_KERNELS)
        return;
    Phase phase = phase_named(phase_clock->problem, name);
    phase_clock->slot = phase.slot;
    step_of_rung(phase.kind, name);
    phase_clock->began_ms = host_now_ms();
}

void phase_end(void) {
    PhaseClock *clock = phase_clock;
    if (!clock || clock->problem->timing == TIMED_KERNELS)
        return;
    if (clock->slot > 0 && !clock->problem->phases_on_gpu_clock) {
        clock->ms[clock->slot] += host_now_ms() - clock->began_ms;
    } else if (clock->slot > 0 && clock->mark_count + 1 < PHASE_MARKS) {
        clock->marked_slots[++clock->mark_count] = clock->slot;
        cudaEventRecord(clock->resources->marks[clock->mark_count],
                        clock->resources->stream); // checked with the rung's calls
    }
    step_end();
}

static bool add_marked_phases(const PhaseClock *clock, Error *error) {
    const cudaEvent_t *marks = clock->resources->marks;
    for (int i = 1; i <= clock->mark_count; i++) {
        float elapsed;
        CUDA_TRY(cudaEventSynchronize(marks[i]));
        CUDA_TRY(cudaEventElapsedTime(&elapsed, marks[i - 1], marks[i]));
        clock->ms[clock->marked_slots[i]] += elapsed;
    }
    return true;
}

static bool time_end_to_end(PhaseClock *clock, const Run *run, bool traced, Error *error) {
    const Problem *problem = clock->problem;
    Resources *resources = clock->resources;
    double ignored;
    if (problem->flushes_l2 && !traced &&
        !(stopwatch_start(resources, error) && stopwatch_stop(resources, &ignored, error)))
        return false;
    double start = host_now_ms();
    if (problem->phases_on_gpu_clock)
        CUDA_TRY(cudaEventRecord(resources->marks[0], resources->stream));
    bool ran = problem->run(resources, run, error);
    clock->ms[0] = host_now_ms() - start;
    return ran && cuda_ok(cudaGetLastError(), run->mode->source.path, error) &&
           add_marked_phases(clock, error);
}

static bool time_kernels(PhaseClock *clock, const Run *run, bool traced, Error *error) {
    const Problem *problem = clock->problem;
    Resources *resources = clock->resources;
    if (!traced)
        return stopwatch_start(resources, error) && problem->run(resources, run, error) &&
               stopwatch_stop(resources, clock->ms, error);
    step_of_rung(SPAN_KERNEL, problem->name ? problem->name : "kernel");
    step_uses_stream(resources->stream); // a library's launches are not seen
    return problem->run(resources, run, error) && step_wait(resources->stream, error);
}

bool problem_time_on_gpu(const Problem *problem, void *buffers, const Run *run, bool traced,
                         double ms[MAX_PHASES], Error *error) {
    PhaseClock clock = {problem, (Resources *)buffers, ms};
    phase_clock = &clock;
    bool timed =
        (problem->timing == TIMED_KERNELS ? time_kernels : time_end_to_end)(&clock, run, traced, error);
    phase_clock = NULL;
    step_end();
    return timed;
}
