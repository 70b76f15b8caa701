// Streams, events and graphs. All work is done by the time that its call returns, so nothing ever waits.
#include "kernels/cpu_runner/problems.h"

using namespace cpu_runner;

// Callers may compare handles, so each is different. None is ever followed.
template <typename Handle> static cudaError_t create(Handle *handle) {
    static uintptr_t last = (uintptr_t)cudaStreamPerThread;
    Locked locked(runner_lock);
    *handle = (Handle)++last;
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() {
    Locked locked(runner_lock);
    return lasting_error();
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
    return create(stream);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned) {
    return create(stream);
}

cudaError_t cudaStreamDestroy(cudaStream_t) {
    return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t) {
    return cudaDeviceSynchronize();
}

cudaError_t cudaStreamQuery(cudaStream_t) {
    return cudaDeviceSynchronize();
}

cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned) {
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
    return create(event);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned) {
    return create(event);
}

cudaError_t cudaEventDestroy(cudaEvent_t) {
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t, cudaStream_t) {
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t) {
    return cudaDeviceSynchronize();
}

cudaError_t cudaEventQuery(cudaEvent_t) {
    return cudaDeviceSynchronize();
}

// The runner counts, and never guesses a time.
cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t, cudaEvent_t) {
    *ms = 0;
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t, cudaStreamCaptureMode) {
    return set_error(cudaErrorNotSupported);
}

cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t *) {
    return set_error(cudaErrorNotSupported);
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t, cudaGraphNode_t *, char *, size_t) {
    return set_error(cudaErrorNotSupported);
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t, cudaStream_t) {
    return set_error(cudaErrorNotSupported);
}

cudaError_t cudaGraphDestroy(cudaGraph_t) {
    return set_error(cudaErrorNotSupported);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t) {
    return set_error(cudaErrorNotSupported);
}

// There is no OpenGL to share a buffer with.
cudaError_t cudaGraphicsMapResources(int, cudaGraphicsResource_t *, cudaStream_t) {
    return set_error(cudaErrorNotSupported);
}

cudaError_t cudaGraphicsUnmapResources(int, cudaGraphicsResource_t *, cudaStream_t) {
    return set_error(cudaErrorNotSupported);
}

cudaError_t cudaGraphicsResourceGetMappedPointer(void **, size_t *, cudaGraphicsResource_t) {
    return set_error(cudaErrorNotSupported);
}
