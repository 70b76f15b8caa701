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
    Phase phase;    // the one under way; zeros for none
    int next_entry; // of the problem's phases, after the last that was named
    double began_ms;
    int marked_slots[PHASE_MARKS], mark_count;
} PhaseClock;

static thread_local PhaseClock *phase_clock; // NULL outside a timed run

// The search goes on from the last phase, so a name that comes twice in a run can be listed twice, with two
// slots. A name that the problem does not know is still a span, but has no figure.
static Phase phase_named(PhaseClock *clock, const char *name) {
    const Phase *phases = clock->problem->phases;
    int count = 0;
    while (phases && phases[count].name)
        count++;
    for (int i = 0; i < count; i++) {
        int entry = (clock->next_entry + i) % count;
        if (strcmp(phases[entry].name, name) == 0) {
            clock->next_entry = entry + 1;
            return phases[entry];
        }
    }
    return {name, SPAN_KERNEL, 0};
}

void phase_begin(const char *name) {
    if (!phase_clock || phase_clock->problem->timing == TIMED_KERNELS)
        return;
    phase_clock->phase = phase_named(phase_clock, name);
    step_of_rung(phase_clock->phase.kind, name);
    phase_clock->began_ms = host_now_ms();
}

void phase_end(void) {
    PhaseClock *clock = phase_clock;
    if (!clock || clock->problem->timing == TIMED_KERNELS)
        return;
    int slot = clock->phase.slot;
    clock->phase = Phase{};
    if (slot > 0 && !clock->problem->phases_on_gpu_clock) {
        clock->ms[slot] += host_now_ms() - clock->began_ms;
    } else if (slot > 0 && clock->mark_count + 1 < PHASE_MARKS) {
        clock->marked_slots[++clock->mark_count] = slot;
        cudaEventRecord(clock->resources->marks[clock->mark_count],
                        clock->resources->stream); // checked with the rung's calls
    }
    step_end();
}

cudaError_t phase_wait(cudaStream_t stream) {
    if (phase_clock && phase_clock->phase.kind == SPAN_HOST_CALL) // its span covers the wait already
        return cudaStreamSynchronize(stream);
    step_on(stream, SPAN_HOST_CALL, "wait");
    cudaError_t status = cudaStreamSynchronize(stream);
    step_end();
    return status;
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
