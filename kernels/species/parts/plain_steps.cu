// Launches the kernels that use no tensor cores.
#include "kernels/species/parts/plain_kernels.cuh"
#include "kernels/species/parts/queue.cuh"

const int ROW_THREADS = 128;

template <typename T> static Grid block_for_each_row(Matrix<T> matrix) {
    return {dim3(matrix.rows), ROW_THREADS};
}

template <typename T> void cut_patches(Queue &queue, const Network &network, const Tokens<T> &t) {
    queue_launch(queue, WORK_SMALL_STEPS, cut_patches_kernel<T>, block_for_each_row(t.x), t.pixels,
                 network.start, t.patches.values, t.x.values);
}

template <typename T> void normalise(Queue &queue, Matrix<T> x, const NormWeights *norm, Matrix<T> y) {
    Grid grid = {dim3(ceil_div(x.rows, ROW_THREADS / 32)), ROW_THREADS};
    queue_launch(queue, WORK_NORMALISING, normalise_kernel<T>, grid, x.values, norm, y.values, x.rows);
}

template <typename T> void add_bias(Queue &queue, Matrix<T> matrix, const Linear &linear) {
    queue_launch(queue, WORK_SMALL_STEPS, add_bias_kernel<T>, block_for_each_row(matrix), matrix.values,
                 linear.bias, matrix.columns);
}

template <typename T> void gelu(Queue &queue, Matrix<T> matrix) {
    queue_launch(queue, WORK_SMALL_STEPS, gelu_kernel<T>, block_for_each_row(matrix), matrix.values,
                 matrix.columns);
}

template <typename T> void add(Queue &queue, Matrix<T> change, Matrix<T> x) {
    queue_launch(queue, WORK_SMALL_STEPS, add_kernel<T>, block_for_each_row(x), change.values, x.values,
                 x.columns);
}

template <typename T> void finish(Queue &queue, const Network &network, const Tokens<T> &t) {
    queue_launch(queue, WORK_SMALL_STEPS, finish_kernel<T>, {dim3(t.x.rows / TOKENS), 32}, t.x.values,
                 network.last_norm, t.embeddings);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define STEPS_FOR(T)                                                             \
    template void cut_patches(Queue &, const Network &, const Tokens<T> &);      \
    template void normalise(Queue &, Matrix<T>, const NormWeights *, Matrix<T>); \
    template void add_bias(Queue &, Matrix<T>, const Linear &);                  \
    template void gelu(Queue &, Matrix<T>);                                      \
    template void add(Queue &, Matrix<T>, Matrix<T>);                            \
    template void finish(Queue &, const Network &, const Tokens<T> &);
// NOLINTEND(bugprone-macro-parentheses)

STEPS_FOR(float)
STEPS_FOR(half)

void multiply(Queue &queue, Matrix<float> in, const Linear &linear, Matrix<float> out) {
    Grid grid = {dim3(out.columns / FLOAT_TILE, ceil_div(in.rows, FLOAT_TILE)), FLOAT_THREADS};
    queue_launch(queue, WORK_LINEAR, multiply_floats, grid, in.values, linear.floats, out.values, in.rows,
                 in.columns, out.columns);
}

void attend(Queue &queue, Matrix<float> qkv, Matrix<float> out) {
    Grid grid = {dim3(ceil_div(TOKENS, FLASH_THREADS), HEADS, qkv.rows / TOKENS), FLASH_THREADS};
    queue_launch(queue, WORK_ATTENTION, attend_floats, grid, qkv.values, out.values, (int)TOKENS);
}
