// petalscope rung
// place:   90
// label:   graph
// summary: a CUDA graph replays the launches
// why:     One call replays every launch, so the CPU spends less time in calls.
// change:  Replaying a graph
// shrinks: launching
// counter: instructions

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// While a stream is being captured, its launches do not run. They become the nodes of a
// graph. The upload stays outside, since each request's picture is somewhere else.
cudaError_t record(GpuRequest *r, cudaGraphExec_t *executable) {
    cudaGraph_t graph;
    cudaError_t status = cudaStreamBeginCapture(r->stream, cudaStreamCaptureModeThreadLocal);
    if (status != cudaSuccess)
        return status;
    status = launch_stages(r); // the ordinary kernel<<<grid, block, 0, r->stream>>>(...) calls
    cudaError_t captured = cudaStreamEndCapture(r->stream, &graph);
    if (captured != cudaSuccess)
        return captured;
    if (status == cudaSuccess)
        status = cudaGraphInstantiate(executable, graph, NULL, NULL, 0);
    cudaGraphDestroy(graph);
    return status;
}

// From then on, this one call launches all the kernels, and the copy back.
cudaError_t launch_graph(GpuRequest *r) {
    return cudaGraphLaunch(r->graph->executable, r->stream);
}

// A graph's grids are fixed. They fit the first picture exactly. When another size comes,
// it is recorded once more with grids for the largest, whose spare blocks return at once.
cudaError_t prepare_graph(GpuRequest *r) {
    Graph *graph = r->graph;
    Shape own = r->shape;
    if (graph->width == own.width && graph->height == own.height)
        return cudaSuccess;
    if (graph->width == FLOWER_MAX_SIDE && graph->height == FLOWER_MAX_SIDE)
        return cudaSuccess;
    if (graph->executable) {
        cudaGraphExecDestroy(graph->executable);
        r->shape = shape_of(FLOWER_MAX_SIDE, FLOWER_MAX_SIDE);
    }
    *graph = {NULL, r->shape.width, r->shape.height};
    cudaError_t status = record(r, &graph->executable);
    r->shape = own;
    return status;
}

void configure(Pipeline *pipeline) {
    pipeline->prepare_graph = prepare_graph;
    pipeline->launch_graph = launch_graph;
}
