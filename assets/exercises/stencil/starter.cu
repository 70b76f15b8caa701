// petalscope: stencil block=32x8
//
// Write the mean of the 5 x 5 pixels round each pixel, rounded down. Past an edge, use the nearest pixel.
// The pictures are stored row after row. The first line launches blocks of 32 x 8 threads, which cover them.
// Add tile=32x32 there, and each block is to cover 32 x 32 pixels.

__global__ void blur(const unsigned char *in, unsigned char *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width && y < height) {
        // Your code goes here. This thread's pixel is out[y * width + x].
    }
}
