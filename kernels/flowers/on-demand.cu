// petalscope rung
// place:   40
// label:   draw on demand
// summary: the window draws only new results
// why:     A window that redraws without pause takes turns on the same GPU. Drawing only what
//          is new gives that time back.
// change:  Drawing only new results
// without-window: reuse

#include "kernels/flowers/problem/gpu/pipeline.cuh"

// OpenGL and CUDA share one GPU, and take turns on it. While a frame is being drawn, a
// request's kernels wait. So the window now sleeps until it has something new to show.
// No kernel changes in this rung.
bool should_redraw(bool has_new_result) {
    return has_new_result;
}

void configure(Pipeline *pipeline) {
    pipeline->should_redraw = should_redraw;
}
