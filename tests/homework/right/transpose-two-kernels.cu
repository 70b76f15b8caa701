// // petalscope: transpose block=32x32
// petalscope: transpose block=16x16 shared=1024
enum class Side : int { TILE = 16 };
using real = float;

__global__ void copy(const real *in, real *out) { out[threadIdx.x] = in[threadIdx.x]; }

extern "C" {
__global__ void transpose(const real *in, real *out, int rows, int cols) {
    extern __shared__ __align__(16) unsigned char bytes[];
    constexpr int T = static_cast<int>(Side::TILE);
    real (*tile)[T] = reinterpret_cast<real (*)[T]>(bytes);
    const int2 corner = make_int2(blockIdx.x * T, blockIdx.y * T);
    const int x = threadIdx.x, y = threadIdx.y;
    if (corner.y + y < rows && corner.x + x < cols) tile[y][x] = in[(corner.y + y) * cols + corner.x + x];
    __syncthreads();
    if (corner.x + y < cols && corner.y + x < rows) out[(corner.x + y) * rows + corner.y + x] = tile[x][y];
}
}
