// Hopper's asynchronous barrier. It lies in shared memory, and counts arrivals and bytes. When all have
// come, a round is over and the next begins. A thread may arrive without waiting, or wait without arriving.
#pragma once

#include "kernels/tensor_cores/hopper.cuh"

struct Barrier {
    uint64_t state;
};

// The fence shows it to TMA. Threads still need a __syncthreads before they use it.
__device__ __forceinline__ void init_barrier(Barrier &barrier, int arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(shared_address(&barrier)), "r"(arrivals));
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
}

__device__ __forceinline__ void arrive(Barrier &barrier) {
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(shared_address(&barrier)) : "memory");
}

// The round will also wait until copies have delivered this many bytes.
__device__ __forceinline__ void arrive_expecting(Barrier &barrier, int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_address(&barrier)),
                 "r"(bytes)
                 : "memory");
}

// The barrier knows only whether its round is odd or even. So round -1 is over from the start.
__device__ __forceinline__ bool round_is_over(Barrier &barrier, int round) {
    unsigned over;
    asm volatile("{ .reg .pred over; mbarrier.try_wait.parity.shared::cta.b64 over, [%1], %2;"
                 "  selp.u32 %0, 1, 0, over; }"
                 : "=r"(over)
                 : "r"(shared_address(&barrier)), "r"(round & 1)
                 : "memory");
    return over;
}

__device__ __forceinline__ unsigned nanoseconds() {
    unsigned now;
    asm volatile("mov.u32 %0, %%globaltimer_lo;" : "=r"(now));
    return now;
}

// A mistake with a barrier would hang the GPU, so a wait gives up after a second, and sets the flag. Every
// other wait then gives up too, or each later block would spend a second of its own.
template <typename IsOver, typename Clock>
__host__ __device__ __forceinline__ bool wait_with_limit(IsOver is_over, Clock now_ns,
                                                         volatile unsigned *gave_up) {
    const unsigned WORRY_NS = 100000, PATIENCE_NS = 1000000000;
    if (is_over())
        return true;
    for (unsigned start = now_ns(); !is_over();) {
        unsigned waited = now_ns() - start;
        // It looks once more, since the whole block may have been paused meanwhile.
        if (waited > WORRY_NS && (waited > PATIENCE_NS || *gave_up) && !is_over()) {
            *gave_up = 1;
            return false;
        }
    }
    return true;
}

// False if it gave up. The caller must then neither wait nor arrive again.
__device__ __forceinline__ bool wait_for(Barrier &barrier, int round, unsigned *gave_up) {
    return wait_with_limit([&] { return round_is_over(barrier, round); }, [] { return nanoseconds(); },
                           gave_up);
}
