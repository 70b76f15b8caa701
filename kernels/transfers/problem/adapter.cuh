// For a rung that leaves host_in reversed in host_out. It queues all its phases on `stream`, and then waits.
// Its kernel is called `reverse`.
#include "kernels/transfers/problem/reversal.cuh"

#define cudaStreamSynchronize phase_wait

namespace {
#include RUNG_FILE

// The rung's last function may take any of these, by their names.
void call(float *host_in, float *host_out, UNUSED float *in, UNUSED float *out, size_t n, UNUSED int passes,
          UNUSED cudaStream_t stream) {
    RUNG_CALL;
}

const ReversalRung rung = {{allocate, release}, call, reverse};
} // namespace

REGISTER_RUNG(&reversal_round_trip, &rung)
