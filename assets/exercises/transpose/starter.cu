// petalscope: transpose block=32x32
//
// `in` has `rows` rows of `cols` floats. Write its transpose, of `cols` rows, to `out`.
// Both are stored row after row. The first line launches blocks of 32 x 32 threads, which cover `in`.
// With block=32x8 tile=32x32 there, 256 threads are to cover 32 x 32 elements.

__global__ void transpose(const float *in, float *out, int rows, int cols) {
    int col = blockIdx.x * blockDim.x + threadIdx.x; // x runs along a row
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    if (row < rows && col < cols) {
        // Your code goes here. This thread's element is in[row * cols + col].
    }
}
