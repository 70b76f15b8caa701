// A GPU rung's last function takes `pipeline`, as the rung before left it, and changes some of it.
#include "kernels/device/graph.cuh"
#include "kernels/device/interop.cuh"
#include "kernels/flowers/problem/gpu/pipeline.cuh"
#include "kernels/trace/step.cuh"

// The stages are named by pipeline.cu, so a range in a rung holds calls of the host's.
#undef nvtxRangePushA
#undef nvtxRangePop
#define nvtxRangePushA(name) step_host(SPAN_HOST_CALL, name)
#define nvtxRangePop step_end

// kernels/device/graph.cuh says why.
#define cudaGraphInstantiate(executable, graph, ...) graph_instantiate(executable, graph)

namespace {
#include RUNG_FILE

void call(Pipeline *pipeline) {
    RUNG_CALL;
}
} // namespace

static const GpuRung rung = {call};
REGISTER_RUNG(NULL, &rung)

// The rung whose head says `interop: show` has the code that takes every picture to the window.
#ifdef RUNG_HAS_INTEROP
__attribute__((constructor)) static void register_interop(void) {
    interop_writer = show;
}
#endif
