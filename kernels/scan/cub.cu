// petalscope rung
// place:   70
// label:   cub
// summary: NVIDIA's library, for comparison
// why:     CUB also scans in one pass, by looking back. It serves any type and any operation,
//          and ours only sums of unsigned ints.
// counter: dram_bytes dram_share
// needs:   library
// picture: library

#include <cub/device/device_scan.cuh>

// CUB comes with the toolkit, and is what a real program would call. It needs some scratch
// memory on the GPU: given a null pointer, it only says how much.
void launch(const unsigned *in, unsigned *out, int n, void *scratch, size_t scratch_bytes,
            cudaStream_t stream) {
    cub::DeviceScan::InclusiveSum(scratch, scratch_bytes, in, out, n, stream);
}
