// petalscope: reduction block=256
//
// Add all n elements of `in` to *out, which starts at zero.
// The first line launches blocks of 256 threads, and enough blocks to cover n elements.
// Add tile=4096 there, and each block is to cover 4,096 elements.

__global__ void sum(const float *in, float *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x; // this thread's element
    if (i < n) {                                   // the last block may reach past the end
        // Your code goes here. Many threads will add to *out at once.
    }
}
