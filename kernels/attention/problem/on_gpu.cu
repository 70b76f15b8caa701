#include "kernels/attention/problem/attention.cuh"

static size_t values_in(int n) {
    return (size_t)ATTENTION_HEADS * n * HEAD_SIZE;
}

// Uniform with a variance of 1, which gives the scores that variance too. But every eighth query is 64 times
// as large. Its scores reach hundreds, and overflow a softmax that does not take off the largest.
static __global__ void fill_inputs(half *q, half *k, half *v, size_t count) {
    size_t i = thread_index();
    if (i >= count)
        return;
    half *const matrices[] = {q, k, v};
    for (unsigned which = 0; which < 3; which++) {
        float uniform = (float)(hash32(3 * (uint32_t)i + which) >> 8) * 0x1p-23f - 1;
        bool large = which == 0 && i / HEAD_SIZE % 8 == 0;
        matrices[which][i] = __float2half(uniform * sqrtf(3) * (large ? 64 : 1));
    }
}

static size_t stored_scores(const Run *run) {
    size_t n = sequence_length(run);
    return stores_scores(run->mode) ? heads_that_fit((int)n) * n * n : 0;
}

template <typename T>
static bool allocate(AttentionBuffers *buffers, T **memory, size_t count, Error *error) {
    buffers->facts.memory_bytes += (double)(count * sizeof(T));
    return count == 0 || resources_allocate(&buffers->resources, OWNED_DEVICE, memory, count, error);
}

static bool prepare(AttentionBuffers *b, const Run *run, Error *error) {
    b->n = sequence_length(run);
    size_t count = values_in(b->n);
    if (!allocate(b, &b->q, count, error) || !allocate(b, &b->k, count, error) ||
        !allocate(b, &b->v, count, error) || !allocate(b, &b->out, count, error) ||
        !allocate(b, &b->scores, stored_scores(run), error) ||
        !tensor_cores_prepare(&b->resources, &b->tensor_cores, error))
        return false;
    b->facts.tensor_instruction = tensor_instruction(&b->tensor_cores);
    fill_inputs<<<blocks_for(count, 256), 256, 0, b->resources.stream>>>(b->q, b->k, b->v, count);
    return attention_prepare_check(b, error);
}

static void *open_buffers(const Run *run, Error *error) {
    double bytes =
        input_and_output_bytes(sequence_length(run)) + (double)(sizeof(float) * stored_scores(run));
    AttentionBuffers *buffers = (AttentionBuffers *)resources_open(sizeof *buffers, bytes, 0, error);
    return resources_if_ready(buffers, buffers && prepare(buffers, run, error));
}

// All ones is a NaN.
static bool reset(void *context, const Run *, Error *error) {
    AttentionBuffers *buffers = (AttentionBuffers *)context;
    CUDA_TRY(
        cudaMemsetAsync(buffers->out, 0xff, sizeof(half) * values_in(buffers->n), buffers->resources.stream));
    return true;
}

static bool call_rung(void *buffers, const Run *run, Error *error) {
    ((AttentionCall *)run->code)(*(AttentionBuffers *)buffers);
    return tensor_core_calls_worked(error);
}

AttentionFacts attention_facts(const void *buffers) {
    return ((const AttentionBuffers *)buffers)->facts;
}

// Each rung has buffers of its own, so that one which stores no scores holds no memory for them.
const Problem attention_on_gpu = {.timing = TIMED_KERNELS,
                                  .name = "attention",
                                  .buffer_knobs = 1 << ATTENTION_N,
                                  .buffers_per_mode = true,
                                  .open = open_buffers,
                                  .close = resources_close,
                                  .reset = reset,
                                  .run = call_rung,
                                  .check = attention_check};
