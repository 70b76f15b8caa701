// petalscope rung
// place:   20
// label:   atomic
// summary: one atomic addition for each element
// why:     Every GPU thread adds its number to one address with the built-in atomicAdd, and
//          those additions take turns.
// counter: global_atomics
// adds:    one by one

// Each thread adds one element to the same total. atomicAdd loses no addition, but
// additions to one address take turns.
__global__ void sum_atomic(const Number *in, size_t n, Total *total) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        atomicAdd(total, (Total)in[i]);
}

// Any atomic operation can be built from compare-and-swap: work out the new value, and
// store it only if the old one is still there. Bits is an unsigned type as wide as Total.
__global__ void sum_by_swapping(const Number *in, size_t n, Total *total) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    Total value = in[i];
    Bits found = *(volatile Bits *)total;
    Bits expected;
    do {
        expected = found;
        Total sum = *(Total *)&expected + value;
        found = atomicCAS((Bits *)total, expected, *(Bits *)&sum);
    } while (found != expected);
}

// The total is in global memory, and starts at zero.
// Number is int, float or double. Total is the same, but has 64 bits for ints.
void sum(const Number *in, size_t n, Total *total, bool swap, int threads,
         cudaStream_t stream) {
    int blocks = (n + threads - 1) / threads;
    if (swap)
        sum_by_swapping<<<blocks, threads, 0, stream>>>(in, n, total);
    else
        sum_atomic<<<blocks, threads, 0, stream>>>(in, n, total);
}
