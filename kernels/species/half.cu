// petalscope rung
// place:   30
// label:   half
// summary: 16-bit tokens and weights, on the tensor cores
// why:     The products and the attention move to the tensor cores. The small steps, and the
//          gaps between launches, stay.
// change:  Using the tensor cores
// needs:   tensor-cores
// picture: launches

#include "kernels/species/parts/network.cuh"

// With halves, multiply is the kernel in parts/linear.cu, and attend that in
// parts/attention.cu.
void run_layer(Queue &queue, const Layer &layer, const Tokens<half> &t) {
    normalise(queue, t.x, layer.norm1, t.y);
    multiply(queue, t.y, layer.qkv, t.qkv);
    add_bias(queue, t.qkv, layer.qkv);
    attend(queue, t.qkv, t.y);
    multiply(queue, t.y, layer.mix, t.change);
    add_bias(queue, t.change, layer.mix);
    add(queue, t.change, t.x);

    normalise(queue, t.x, layer.norm2, t.y);
    multiply(queue, t.y, layer.up, t.hidden);
    add_bias(queue, t.hidden, layer.up);
    gelu(queue, t.hidden);
    multiply(queue, t.hidden, layer.down, t.change);
    add_bias(queue, t.change, layer.down);
    add(queue, t.change, t.x);
}

void embed(Queue &queue, const Network &network, const Tokens<half> &halves) {
    cut_patches(queue, network, halves);
    multiply(queue, halves.patches, network.patch, halves.change);
    add(queue, halves.change, halves.x);
    for (int i = 0; i < network.layer_count; i++)
        run_layer(queue, network.layers[i], halves);
    finish(queue, network, halves);
}
