// petalscope rung
// place:   110
// label:   spin
// summary: the CPU stays awake while it waits for the verdict
// why:     A sleeping thread takes long to wake. One that spins sees the verdict at once, but
//          keeps a core busy.
// change:  Waiting awake
// shrinks: waking
// counter: instructions

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// Earlier rungs sleep until an event, which they record after the last copy:
//
//     cudaEventCreateWithFlags(&done, cudaEventBlockingSync);
//     cudaEventRecord(done, r->stream);
//     cudaEventSynchronize(done);
//
// The GPU then raises an interrupt, and the system must find the thread a core again.
// By default, cudaStreamSynchronize spins: it asks again and again whether the stream is done.
// That is worth a core only where the wait is short, and there are cores to spare.
cudaError_t spin_until_done(GpuRequest *r) {
    return cudaStreamSynchronize(r->stream);
}

void configure(Pipeline *pipeline) {
    pipeline->wait = spin_until_done;
}
