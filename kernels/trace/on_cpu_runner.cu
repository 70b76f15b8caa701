// Takes the tracer's place on the CPU runner, which has no timeline.
#include "kernels/device/check.cuh"
#include "kernels/trace/step.cuh"

void step_on(cudaStream_t, SpanKind, const char *) {
}

void step_host(SpanKind, const char *) {
}

void step_of_rung(SpanKind, const char *) {
}

void step_uses_stream(cudaStream_t) {
}

void step_end(void) {
}

bool step_wait(cudaStream_t, Error *error) {
    return cuda_ok(cudaGetLastError(), "a launch", error);
}

KernelLaunch last_launch(void) {
    return {};
}

void trace_describe(const char *, KernelLaunch) {
}
