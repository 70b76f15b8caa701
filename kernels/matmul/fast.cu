// Chooses the tile for the two fast kernels: large ones reuse more, but a small matrix has too few of them
// to fill the GPU.
#include "kernels/matmul/tensor.cuh"
#include "kernels/matmul/tuned.cuh"

static bool fills_the_gpu(GemmCall call) {
    return call.n / 128 * (call.n / 128) >= 3 * call.multiprocessors / 2;
}

dim3 launch_tuned_gemm(GemmCall call) {
    return fills_the_gpu(call) ? launch_tiling<Tiling<128, 128, 8, 8, 8, 2>>(call)
                               : launch_tiling<Tiling<64, 128, 16, 4, 8, 2>>(call);
}

dim3 launch_tensor(GemmCall call) {
    return fills_the_gpu(call) ? launch_tensor_tiling<128, 128, 4, 8, 2>(call)
                               : launch_tensor_tiling<64, 64, 2, 4, 4>(call);
}
