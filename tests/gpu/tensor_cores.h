// What tests of the tensor core rungs do to a problem's buffers. The buffers are CUDA C++, so this is too.
#pragma once

#include "kernels/rungs/problem.h"

C_API_BEGIN

// From now on, the rungs launch what they would on a GPU with no wgmma.
GPU_ONLY void matmul_forget_wgmma(void *buffers);
GPU_ONLY void attention_forget_wgmma(void *buffers);
GPU_ONLY void species_forget_wgmma(void *buffers); // before the first run, since a graph is kept

// Sets the flag, as a thread does whose wait has expired. No kernel waits.
GPU_ONLY bool matmul_pretend_to_give_up(void *buffers);
GPU_ONLY bool attention_pretend_to_give_up(void *buffers);

// A, B and C in floats, in the host's memory. The next run uploads the first two.
typedef struct {
    float *a, *b, *c;
} FloatMatrices;
GPU_ONLY FloatMatrices matmul_host_matrices(void *buffers);

// These need no GPU. The first is false, with the reason, where the host refuses to describe that matrix.
GPU_ONLY bool try_tensor_map(const void *start, int rows, int columns, int tile_rows, Error *error);
// A wait on the host, by a clock that goes on by `tick_ns` at each look. It counts the looks.
GPU_ONLY bool try_wait(int over_at_look, unsigned tick_ns, unsigned *gave_up, int *looks);
GPU_ONLY uint64_t wgmma_descriptor(unsigned address, unsigned offset, unsigned tile_bytes);
GPU_ONLY uint16_t half_bits_by_cuda(float value);

C_API_END
