// Accesses whose cost on a GPU is known. The tests find each by the comment on its line.
#include "tests/cpu_runner/fixture.cuh"

__global__ void read_global(const float *in, const double *wide, const char *narrow) {
    unsigned t = threadIdx.x;
    float sum = in[t]; // neighbours
    sum += in[4 * t];  // stride of 4
    sum += in[32 * t]; // stride of 32
    sum += in[t + 1];  // shifted
    sum += in[0];      // one for all
    sum += wide[t];    // doubles
    sum += narrow[t];  // bytes
    if (t % 4 == 0)
        sum += in[t]; // every fourth lane
    for (unsigned round = 0; round < 4; round++)
        if (t / 8 == round)
            sum += in[t];     // a quarter in each round
    sum += in[t] * in[8 * t]; // two on a line
}

FIXTURE(global_costs) {
    read_global<<<1, 32>>>(zeros<float>("in", 1024), zeros<double>("wide", 32), zeros<char>("narrow", 32));
    return true;
}

__global__ void use_shared() {
    __shared__ float tile[32][32], padded[32][33];
    __shared__ double doubles[64];
    __shared__ float4 fours[64];
    __shared__ char bytes[32];
    unsigned t = threadIdx.x;
    float sum = tile[0][t];          // a row
    sum += tile[t][0];               // a column
    sum += padded[t][0];             // a padded column
    sum += tile[0][0];               // a broadcast
    sum += tile[t / 16][t % 16 * 2]; // every second word
    sum += doubles[t];               // shared doubles
    sum += doubles[2 * t];           // every second double
    sum += bytes[t];                 // shared bytes
    float4 four = fours[t];          // shared float4
    four = fours[2 * t];             // every second float4
}

FIXTURE(shared_costs) {
    use_shared<<<1, 32>>>();
    return true;
}

struct Point {
    float x, y, z;
};

__device__ float ends_of(float4 four) {
    return four.x + four.w;
}

__device__ Point point_at(float x) {
    return {x, x, x};
}

// Lane t touches element t + 1 of each array.
__global__ void each_form(float *floats, float4 *fours, Point *points, cudaTextureObject_t texture) {
    unsigned i = threadIdx.x + 1;
    float one = floats[i];                  // scalar load
    floats[i] = one;                        // scalar store
    float4 four = fours[i];                 // vector load
    fours[i] = four;                        // vector store
    fours[i] = make_float4(one, 0, 0, one); // made vector
    one = ends_of(fours[i]);                // vector argument
    Point point = points[i];                // struct load
    points[i] = point;                      // struct store
    points[i] = point_at(one);              // returned struct
    memcpy(&four, &fours[i], sizeof four);  // memcpy from
    memcpy(&floats[i], &one, sizeof one);   // memcpy to
    memset(&floats[i], 0, sizeof one);      // memset of
    four = __ldcs(&fours[i]);               // streaming load
    one = __ldg(&floats[i]);                // read-only load
    one = *(volatile float *)&floats[i];    // volatile load
    atomicAdd(&floats[i], 1);               // atomic add
    one = tex1Dfetch<float>(texture, i);    // texture fetch
    assert(one == 1 && tex1Dfetch<float>(texture, 33) == 0);
}

FIXTURE(forms) {
    float *floats = zeros<float>("floats", 33);
    cudaResourceDesc memory = {cudaResourceTypeLinear};
    memory.res.linear = {floats, cudaCreateChannelDesc<float>(), 33 * sizeof(float)};
    cudaTextureDesc plain = {};
    cudaTextureObject_t texture;
    if (cudaCreateTextureObject(&texture, &memory, &plain, NULL) != cudaSuccess)
        return false;
    each_form<<<1, 32>>>(floats, zeros<float4>("fours", 33), zeros<Point>("points", 33), texture);
    return cudaDestroyTextureObject(texture) == cudaSuccess;
}

enum { SIDE = 256, TILE = 32, TILE_ROWS = 8 };

__global__ void transpose_tiled(const float *in, float *out) {
    __shared__ float tile[TILE][TILE];
    int left = blockIdx.x * TILE, top = blockIdx.y * TILE, x = threadIdx.x;
    for (int y = threadIdx.y; y < TILE; y += TILE_ROWS)
        tile[y][x] = in[(top + y) * SIDE + left + x]; // into the tile
    __syncthreads();
    for (int y = threadIdx.y; y < TILE; y += TILE_ROWS)
        out[(left + y) * SIDE + top + x] = tile[x][y]; // out of the tile
}

FIXTURE(transpose) {
    float *in = counting<float>("in", SIDE * SIDE), *out = zeros<float>("out", SIDE * SIDE);
    transpose_tiled<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE_ROWS)>>>(in, out);
    for (int i = 0; i < SIDE * SIDE; i++)
        if (out[i] != in[i % SIDE * SIDE + i / SIDE])
            return false;
    return true;
}
