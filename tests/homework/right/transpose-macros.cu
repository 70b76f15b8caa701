/*
 * Matrix transpose
 * petalscope: transpose block=32X8 tile=32X32
 */
#define TILE_DIM 32
#define BLOCK_ROWS 8
#define AT(r, c, width) ((r) * (width) + (c))

__global__ void transpose(const float *in, float *out, int rows, int cols)
{
	__shared__ float tile[TILE_DIM][TILE_DIM + 1];
	int x = blockIdx.x * TILE_DIM + threadIdx.x, y = blockIdx.y * TILE_DIM + threadIdx.y;
	#pragma unroll
	for (int j = 0; j < TILE_DIM; j += BLOCK_ROWS)
		if (x < cols && y + j < rows)
			tile[threadIdx.y + j][threadIdx.x] = in[AT(y + j, x, cols)];
	__syncthreads();
	x = blockIdx.y * TILE_DIM + threadIdx.x, y = blockIdx.x * TILE_DIM + threadIdx.y;
	#pragma unroll 4
	for (int j = 0; j < TILE_DIM; j += BLOCK_ROWS)
		if (x < rows && y + j < cols)
			out[AT(y + j, x, rows)] = tile[threadIdx.x][threadIdx.y + j];
}
