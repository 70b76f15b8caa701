// petalscope: reduction block=32 tile=4096
typedef struct { double total; } Accumulator;

__device__ void add_by_swapping(float *place, float value);

__global__ void sum(const float *in, float *out, int n) {
    __shared__ Accumulator lanes[32];
    lanes[threadIdx.x].total = 0;
    int i = blockIdx.x * 4096 + threadIdx.x, end = min(n, (int)(blockIdx.x + 1) * 4096);
    while (i < end) { lanes[threadIdx.x].total += in[i]; i += 32; }
    __syncwarp();
    if (threadIdx.x == 0) {
        double all = 0;
        for (const Accumulator &lane : lanes) all += lane.total;
        add_by_swapping(out, (float)all);
    }
}

__device__ void add_by_swapping(float *place, float value) {
    int old = *(int *)place, seen;
    do {
        seen = old;
        old = atomicCAS((int *)place, seen, __float_as_int(__int_as_float(seen) + value));
    } while (old != seen);
}
