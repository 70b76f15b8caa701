// petalscope: histogram block=256
//
// Count how often each byte value comes in `in`. There are 256 bins, which start at zero.
// The first line launches blocks of 256 threads, and enough blocks to cover n bytes.
// Add tile=8192 there, and each block is to cover 8,192 bytes.

__global__ void count(const unsigned char *in, unsigned *bins, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x; // this thread's byte
    if (i < n) {                                   // the last block may reach past the end
        // Your code goes here. Many threads will add to one bin at once.
    }
}
