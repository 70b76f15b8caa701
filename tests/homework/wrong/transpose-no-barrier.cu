// petalscope: transpose block=32x32
__global__ void transpose(const float *in, float *out, int rows, int cols) {
    __shared__ float tile[32][33];
    int x = threadIdx.x, y = threadIdx.y, left = blockIdx.x * 32, top = blockIdx.y * 32;
    if (top + y < rows && left + x < cols)
        tile[y][x] = in[(top + y) * cols + left + x];
    if (left + y < cols && top + x < rows)
        out[(left + y) * rows + top + x] = tile[x][y]; // expect: race
}
