// petalscope rung
// place:   50
// label:   graph
// summary: one CUDA graph holds all the launches
// why:     The GPU gets all the launches at once, so it no longer waits for the CPU between
//          one short kernel and the next.
// change:  Launching one graph
// needs:   tensor-cores
// picture: launches

#include "kernels/device/graph.cuh"
#include "kernels/species/parts/network.cuh"

void run_layer(Queue &queue, const Layer &layer, const Tokens<half> &t) {
    normalise(queue, t.x, layer.norm1, t.y);
    linear(queue, t.y, layer.qkv, t.qkv);
    attend(queue, t.qkv, t.y);
    add_linear(queue, t.y, layer.mix, t.x);

    normalise(queue, t.x, layer.norm2, t.y);
    linear_gelu(queue, t.y, layer.up, t.hidden);
    add_linear(queue, t.hidden, layer.down, t.x);
}

void embed(Queue &queue, const Network &network, const Tokens<half> &halves) {
    cut_patches(queue, network, halves);
    add_linear(queue, halves.patches, network.patch, halves.x);
    for (int i = 0; i < network.layer_count; i++)
        run_layer(queue, network.layers[i], halves);
    finish(queue, network, halves);
}

// The first call notes the launches in a graph, and runs none of them. After that, one call
// hands the GPU all of them. A graph holds its sizes, so each batch size has its own.
void replay(Queue &queue, const Network &network, const Tokens<half> &halves,
            cudaGraphExec_t &kept) {
    if (!kept) {
        cudaGraph_t graph;
        cudaStreamBeginCapture(queue.stream, cudaStreamCaptureModeThreadLocal);
        embed(queue, network, halves);
        if (cudaStreamEndCapture(queue.stream, &graph) != cudaSuccess)
            return;
        graph_instantiate(&kept, graph); // calls cudaGraphInstantiate
        cudaGraphDestroy(graph);
    }
    cudaGraphLaunch(kept, queue.stream);
}
