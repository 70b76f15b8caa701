// TMA, the tensor memory accelerator, copies a whole tile between global and shared memory. One thread
// starts the copy, and a barrier counts its bytes as they arrive. What lies past a matrix's edge reads as 0.
#pragma once

#include "kernels/tensor_cores/barrier.cuh"
#include "kernels/tensor_cores/host.cuh"

// A tile's rows are 128 bytes long. TMA shuffles the 16-byte pieces of each row, in a pattern that repeats
// every 8 rows, so that a column is spread over all the banks. That is called a swizzle.
template <typename T, int ROWS> struct alignas(8 * TILE_ROW_BYTES) Tile {
    static const int COLUMNS = TILE_ROW_BYTES / sizeof(T);
    T values[ROWS][COLUMNS];

    __device__ __forceinline__ T &at(int row, int column) {
        const int PIECE = 16 / sizeof(T);
        return values[row][column ^ row % 8 * PIECE];
    }
};

// The tile's corner is at that row and column, of that one of the map's matrices.
__device__ __forceinline__ void copy_tile(void *tile, const CUtensorMap &map, int matrix, int row, int column,
                                          Barrier &barrier) {
    asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
                 " [%0], [%1, {%2, %3, %4}], [%5];" ::"r"(shared_address(tile)),
                 "l"(&map), "r"(column), "r"(row), "r"(matrix), "r"(shared_address(&barrier))
                 : "memory");
}
