// A rung's kernel is called `scale`. The file is compiled twice: as it is, for the clock, and with that
// kernel inside one that notes where and when each block runs.
#include "kernels/occupancy/problem/scale.cuh"

// A rung's last function may take any of these variables, by their names.
#define DEFINE_CALL                                                                  \
    void call(const ScaleBuffers &buffers, const Run *run) {                         \
        const float *in = buffers.in;                                                \
        float *out = buffers.out;                                                    \
        size_t n = (size_t)run->settings.value[OCCUPANCY_N];                         \
        UNUSED int threads = (int)run->settings.value[OCCUPANCY_BLOCK];              \
        UNUSED int shared_bytes = (int)run->settings.value[OCCUPANCY_SHARED] * 1024; \
        UNUSED int multiprocessors = buffers.resources.multiprocessors;              \
        cudaStream_t stream = buffers.resources.stream;                              \
        RUNG_CALL;                                                                   \
    }

namespace {
namespace plain {
#include RUNG_FILE
DEFINE_CALL
} // namespace plain
} // namespace

#ifdef ON_CPU_RUNNER
static const ScaleRung rung = {plain::call};
#else
#include "kernels/occupancy/problem/watched.cuh"
static const ScaleRung rung = {plain::call, watched::call_with_notes, (const void *)plain::scale};
#endif
REGISTER_RUNG(&scale_on_gpu, &rung)
