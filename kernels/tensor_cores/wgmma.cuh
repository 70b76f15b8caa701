// wgmma: one instruction with which a warpgroup adds A × B to 64 rows of sums. It reads B, and perhaps A,
// straight from tiles in shared memory, and runs on while the threads do something else.
//
// The sums stay in registers. Warp w has rows 16 w to 16 w + 15, and of each 8 columns a lane has four sums:
// two neighbours in row lane / 4, and the two that lie 8 rows below. N columns are N / 2 sums a thread.
#pragma once

#include "kernels/tensor_cores/tma.cuh"

// A descriptor tells wgmma where a piece of a tile starts: `offset` bytes into the tile at `address`. Its
// fields count in units of 16 bytes. A B that is wider than one tile goes on in the tiles that follow it.
__host__ __device__ constexpr uint64_t descriptor_of(unsigned address, unsigned offset, unsigned tile_bytes) {
    const unsigned EIGHT_ROWS = 8 * TILE_ROW_BYTES, SWIZZLE_128_BYTES = 1;
    unsigned low = address % (1 << 18) / 16 + offset / 16 + (tile_bytes / 16 << 16);
    unsigned high = EIGHT_ROWS / 16 + (SWIZZLE_128_BYTES << 30);
    return (uint64_t)high << 32 | low;
}

// The piece must start in a row that is a multiple of 8.
template <typename T, int ROWS>
__device__ __forceinline__ uint64_t piece_at(const Tile<T, ROWS> &tile, unsigned row, unsigned column) {
    return descriptor_of(shared_address(&tile), row * TILE_ROW_BYTES + column * sizeof(T), sizeof tile);
}

// The compiler does not know that wgmma uses registers behind its back. This keeps it from moving their
// reads and writes past this point.
template <int COUNT> __device__ __forceinline__ void pin(float (&registers)[COUNT]) {
#pragma unroll
    for (int i = 0; i < COUNT; i++)
        asm volatile("" : "+f"(registers[i])::"memory");
}

template <int COUNT> __device__ __forceinline__ void pin(unsigned (&registers)[COUNT]) {
#pragma unroll
    for (int i = 0; i < COUNT; i++)
        asm volatile("" : "+r"(registers[i])::"memory");
}

template <int ROWS, int COUNT> __device__ __forceinline__ void pin(unsigned (&registers)[ROWS][COUNT]) {
#pragma unroll
    for (int i = 0; i < ROWS; i++)
        pin(registers[i]);
}

// A batch of wgmmas stands between these two.
__device__ __forceinline__ void wgmma_begin() {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

__device__ __forceinline__ void wgmma_commit() {
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// Waits until at most that many of the latest batches are still running.
template <int RUNNING> __device__ __forceinline__ void wgmma_wait() {
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(RUNNING) : "memory");
}

// PTX wants every register named.
// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SUMS_4(d, i) "+f"(d[i]), "+f"(d[i + 1]), "+f"(d[i + 2]), "+f"(d[i + 3])
#define SUMS_16(d, i) SUMS_4(d, i), SUMS_4(d, i + 4), SUMS_4(d, i + 8), SUMS_4(d, i + 12)
#define SUMS_32(d, i) SUMS_16(d, i), SUMS_16(d, i + 16)
#define SUMS_64(d, i) SUMS_32(d, i), SUMS_32(d, i + 32)
// NOLINTEND(bugprone-macro-parentheses)
#define NAMES_32 \
    "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15" \
    ", %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define NAMES_64 NAMES_32 \
    ", %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47" \
    ", %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define NAMES_128 NAMES_64 \
    ", %64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79" \
    ", %80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95" \
    ", %96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111" \
    ", %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127"
// clang-format on

// Whether the rows of B's tile are B's columns, or its rows.
enum LayoutOfB { B_TURNED, B_AS_IT_IS };

// FP16, with 16 columns of A, and both factors in shared memory. Unless `add`, the sums start from zero.
template <LayoutOfB LAYOUT, int COUNT>
__device__ __forceinline__ void wgmma_f16(float (&d)[COUNT], uint64_t a, uint64_t b, bool add) {
    static_assert(COUNT == 32 || COUNT == 64 || COUNT == 128, "B has 64, 128 or 256 columns");
    if constexpr (COUNT == 32)
        asm volatile("{ .reg .pred add; setp.ne.b32 add, %34, 0;"
                     "  wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16"
                     "  {" NAMES_32 "}, %32, %33, add, 1, 1, 0, %35; }"
                     : SUMS_32(d, 0)
                     : "l"(a), "l"(b), "r"((int)add), "n"((int)LAYOUT));
    else if constexpr (COUNT == 64)
        asm volatile("{ .reg .pred add; setp.ne.b32 add, %66, 0;"
                     "  wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16"
                     "  {" NAMES_64 "}, %64, %65, add, 1, 1, 0, %67; }"
                     : SUMS_64(d, 0)
                     : "l"(a), "l"(b), "r"((int)add), "n"((int)LAYOUT));
    else
        asm volatile("{ .reg .pred add; setp.ne.b32 add, %130, 0;"
                     "  wgmma.mma_async.sync.aligned.m64n256k16.f32.f16.f16"
                     "  {" NAMES_128 "}, %128, %129, add, 1, 1, 0, %131; }"
                     : SUMS_64(d, 0), SUMS_64(d, 64)
                     : "l"(a), "l"(b), "r"((int)add), "n"((int)LAYOUT));
}

// The same with A in registers, two values in each. B has 64 columns, and is not turned.
__device__ __forceinline__ void wgmma_f16(float (&d)[32], const unsigned (&a)[4], uint64_t b) {
    asm volatile("wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16"
                 " {" NAMES_32 "}, {%32, %33, %34, %35}, %36, 1, 1, 1, 1;"
                 : SUMS_32(d, 0)
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b));
}

// TF32, with 8 columns of A in registers. Here B must be turned.
template <int COUNT>
__device__ __forceinline__ void wgmma_tf32(float (&d)[COUNT], const unsigned (&a)[4], uint64_t b, bool add) {
    static_assert(COUNT == 32 || COUNT == 64, "B has 64 or 128 columns");
    if constexpr (COUNT == 32)
        asm volatile("{ .reg .pred add; setp.ne.b32 add, %37, 0;"
                     "  wgmma.mma_async.sync.aligned.m64n64k8.f32.tf32.tf32"
                     "  {" NAMES_32 "}, {%32, %33, %34, %35}, %36, add, 1, 1; }"
                     : SUMS_32(d, 0)
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b), "r"((int)add));
    else
        asm volatile("{ .reg .pred add; setp.ne.b32 add, %69, 0;"
                     "  wgmma.mma_async.sync.aligned.m64n128k8.f32.tf32.tf32"
                     "  {" NAMES_64 "}, {%64, %65, %66, %67}, %68, add, 1, 1; }"
                     : SUMS_64(d, 0)
                     : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b), "r"((int)add));
}
