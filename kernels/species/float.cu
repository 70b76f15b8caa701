// petalscope rung
// place:   20
// label:   float
// summary: a plain kernel for every step, in floats
// why:     Each step of a layer is one kernel: the tiled multiply of lesson 7, the flash
//          attention of lesson 13, and small ones.
// change:  Moving the network to the GPU
// picture: launches

#include "kernels/species/parts/network.cuh"

// Each line is one launch. The kernels are in parts/plain_kernels.cuh.
void run_layer(Queue &queue, const Layer &layer, const Tokens<float> &t) {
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

void embed(Queue &queue, const Network &network, const Tokens<float> &floats) {
    cut_patches(queue, network, floats);
    multiply(queue, floats.patches, network.patch, floats.change);
    add(queue, floats.change, floats.x);
    for (int i = 0; i < network.layer_count; i++)
        run_layer(queue, network.layers[i], floats);
    finish(queue, network, floats);
}
