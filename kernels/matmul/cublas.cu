// petalscope rung
// place:   110
// label:   cuBLAS
// summary: NVIDIA's library in FP32, as the peer
// why:     cuBLAS picks among kernels tuned for each GPU and shape. In FP32 it leaves the
//          tensor cores alone.
// group:   CUDA
// ignores: ranks
