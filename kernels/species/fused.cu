// petalscope rung
// place:   40
// label:   fused
// summary: the bias, GELU and adding join the products
// why:     A product has its sums in registers anyway. Finishing them there saves a launch,
//          and a trip to memory, for each step.
// change:  Fusing the small steps
// needs:   tensor-cores
// picture: launches

#include "kernels/species/parts/network.cuh"

// Each product now adds its bias, and then does GELU or adds the tokens, before it stores
// anything. parts/linear_sums.cuh has those steps.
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
