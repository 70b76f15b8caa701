// petalscope rung
// place:   60
// label:   cub
// summary: NVIDIA's library, for comparison
// why:     CUB also counts in shared memory, with one copy of the bins for each block. So its
//          speed depends on the input.
// counter: atomic_turns dram_share
// needs:   library
// picture: inputs

#include <cub/device/device_histogram.cuh>

// CUB comes with the toolkit. It needs some scratch memory on the GPU: given a null pointer,
// it only says how much. Its 256 bins lie between 257 levels, which run from 0 to 256.
void launch(const unsigned char *in, unsigned *bins, int n, void *scratch, size_t scratch_bytes,
            cudaStream_t stream) {
    cub::DeviceHistogram::HistogramEven(scratch, scratch_bytes, in, bins, 257, 0, 256, n,
                                        stream);
}
