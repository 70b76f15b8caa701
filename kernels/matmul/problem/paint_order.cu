// Paints the order of the tiles in device memory, from where the window takes it by interop.
#include "kernels/matmul/problem/on_gpu.cuh"
#include "kernels/trace/step.cuh"

__global__ void paint_tiles(const TileOrder *order, uint8_t *rgb) {
    paint_order(order, (int)threadIdx.x, (int)blockIdx.x, &rgb[3 * thread_index()]);
}

bool paint_order_on_gpu(void *buffers, const TileOrder *order, void *device_rgb, uint8_t *host_rgb,
                        Error *error) {
    GpuMatrices *m = (GpuMatrices *)buffers;
    cudaStream_t stream = m->resources.stream;
    const int side = ORDER_PICTURE_SIDE;
    if (!m->order_to_paint && !resources_allocate(&m->resources, OWNED_DEVICE, &m->order_to_paint, 1, error))
        return false;
    CUDA_TRY(cudaMemcpyAsync(m->order_to_paint, order, sizeof *order, cudaMemcpyDefault, stream));
    paint_tiles<<<side, side, 0, stream>>>(m->order_to_paint, (uint8_t *)device_rgb);
    CUDA_TRY(
        cudaMemcpyAsync(host_rgb, device_rgb, 3 * side * side, cudaMemcpyDefault, stream)); // for screenshots
    return step_wait(stream, error);
}
