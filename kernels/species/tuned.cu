// petalscope rung
// place:   60
// label:   tuned
// summary: no kernel for the norms, and kernels that overlap
// why:     The norms fold into the products. On Hopper, each kernel also fetches its weights
//          while the one before still runs.
// change:  Folding and overlapping
// needs:   tensor-cores
// picture: launches

#include "kernels/device/graph.cuh"
#include "kernels/species/parts/network.cuh"

// A norm takes off a row's mean, divides by its deviation, and applies a gain and a bias. All
// but the division can go into the next product's weights, once and for all. For the division,
// the kernel that writes the tokens also writes their sums and their sums of squares.
void run_layer(Queue &queue, const Layer &layer, const Tokens<half> &t) {
    linear(queue, t.x, layer.norm_and_qkv, t.qkv, t.moments);
    attend(queue, t.qkv, t.y);
    add_linear(queue, t.y, layer.mix, t.x, t.moments);

    linear_gelu(queue, t.x, layer.norm_and_up, t.hidden, t.moments);
    add_linear(queue, t.hidden, layer.down, t.x, t.moments);
}

// With programmatic dependent launch, a kernel starts early. It sets up its barriers and
// fetches its weights, and only then waits for the kernel before it to end.
void embed(Queue &queue, const Network &network, const Tokens<half> &halves) {
    cut_patches(queue, network, halves);
    queue.overlaps = queue.has_wgmma;
    add_linear(queue, halves.patches, network.patch, halves.x, halves.moments);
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
