// petalscope: vecadd block=256
//
// Write c[i] = a[i] + b[i], for every i below n.
// The first line launches blocks of 256 threads, and enough blocks to cover n elements.
// Add tile=1024 there, and each block is to cover 1,024 elements.

__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x; // this thread's element
    if (i < n) {                                   // the last block may reach past the end
        // Your code goes here.
    }
}
