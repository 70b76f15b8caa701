#include "kernels/attention/problem/attention.cuh"

namespace {
#include RUNG_FILE

void call(const AttentionBuffers &buffers) {
    const half *q = buffers.q, *k = buffers.k, *v = buffers.v;
    half *out = buffers.out;
    int n = buffers.n, heads = ATTENTION_HEADS;
#ifdef RUNG_HAS_SCORES
    float *scores = buffers.scores;
    int heads_at_once = heads_that_fit(n);
#endif
    UNUSED bool has_wgmma = buffers.tensor_cores.has_wgmma;
    UNUSED unsigned *gave_up = buffers.tensor_cores.gave_up;
    cudaStream_t stream = buffers.resources.stream;
    RUNG_CALL;
}
} // namespace

REGISTER_RUNG(&attention_on_gpu, (const void *)call)
