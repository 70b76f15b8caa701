// Kernels with no mistake, in which the runner must find none.
#include "tests/cpu_runner/fixture.cuh"

enum { N = 1009, THREADS = 128, BLOCKS = (N + THREADS - 1) / THREADS };

__device__ int own_input(const int *in) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    return i < N ? in[i] : 0;
}

static bool sums_right(void (*kernel)(const int *, int *), int blocks = BLOCKS, size_t shared_bytes = 0) {
    int *total = zeros<int>("total", 1);
    kernel<<<blocks, THREADS, shared_bytes>>>(counting<int>("in", N), total);
    return *total == sum_up_to(N);
}

template <typename T> __global__ void tree(const T *in, T *total) {
    extern __shared__ __align__(16) unsigned char bytes[];
    T *tile = (T *)bytes;
    tile[threadIdx.x] = own_input(in);
    for (unsigned step = blockDim.x / 2; step > 0; step /= 2) {
        __syncthreads();
        if (threadIdx.x < step)
            tile[threadIdx.x] += tile[threadIdx.x + step];
    }
    if (threadIdx.x == 0)
        atomicAdd(total, tile[0]);
}

FIXTURE(tree_sum) {
    return sums_right(tree<int>, BLOCKS, THREADS * sizeof(int));
}

// The last warp goes on with no barrier, as older textbooks do it.
__global__ void volatile_tail(const int *in, int *total) {
    __shared__ volatile int tile[THREADS];
    unsigned t = threadIdx.x;
    tile[t] = own_input(in);
    __syncthreads();
    if (t >= 32)
        return;
    for (int step = 32; step < THREADS; step += 32)
        tile[t] += tile[t + step];
    for (int step = 16; step > 0; step /= 2)
        tile[t] += tile[t + step];
    if (t == 0)
        atomicAdd(total, tile[0]);
}

FIXTURE(volatile_warp_sum) {
    return sums_right(volatile_tail);
}

__global__ void shrinking_warp(const int *in, int *total) {
    __shared__ int tile[THREADS];
    unsigned t = threadIdx.x, lane = t % 32;
    tile[t] = own_input(in);
    __syncwarp();
    for (unsigned step = 16; step > 0 && lane < step; step /= 2) {
        tile[t] += tile[t + step];
        __syncwarp((1u << step) - 1);
    }
    if (lane == 0)
        atomicAdd(total, tile[t]);
}

FIXTURE(syncwarp_sum) {
    return sums_right(shrinking_warp);
}

__global__ void stride_and_shuffle(const int *__restrict__ in, int *total) {
    int sum = 0;
#pragma unroll 4
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x)
        sum += __ldg(&in[i]);
    for (int step = warpSize / 2; step > 0; step /= 2)
        sum += __shfl_down_sync(ALL_LANES, sum, step);
    if (threadIdx.x % warpSize == 0)
        atomicAdd(total, sum);
}

FIXTURE(grid_stride_sum) {
    return sums_right(stride_and_shuffle, 3);
}

__global__ void swap_loop(const int *in, int *total) {
    int value = own_input(in);
    if (value == 0)
        return;
    int seen = *total, expected;
    do {
        expected = seen;
        seen = atomicCAS(total, expected, expected + value);
    } while (seen != expected);
}

FIXTURE(swap_loop_sum) {
    return sums_right(swap_loop);
}

__device__ int lock = 0;

__global__ void locked(const int *in, int *total) {
    __shared__ int of_block;
    if (threadIdx.x == 0)
        of_block = 0;
    __syncthreads();
    atomicAdd(&of_block, own_input(in));
    __syncthreads();
    if (threadIdx.x != 0)
        return;
    while (atomicCAS(&lock, 0, 1) != 0)
        continue;
    *total += of_block;
    __threadfence();
    atomicExch(&lock, 0);
}

FIXTURE(locked_sum) {
    return sums_right(locked);
}

__device__ unsigned blocks_done;
__device__ int copied[BLOCKS * THREADS];

// Thread 0 hands over what its whole block wrote, and takes over for its whole block.
__global__ void last_block_adds(const int *in, int *total) {
    copied[blockIdx.x * THREADS + threadIdx.x] = own_input(in);
    __threadfence();
    __syncthreads();
    if (!__syncthreads_or(threadIdx.x == 0 && atomicInc(&blocks_done, gridDim.x) == gridDim.x - 1))
        return;
    for (int i = threadIdx.x; i < N; i += THREADS)
        atomicAdd(total, copied[i]);
}

FIXTURE(last_block_sum) {
    return sums_right(last_block_adds);
}

__device__ unsigned tickets;
__device__ volatile int ready[BLOCKS];

// Each block waits for the one that started before it.
__global__ void relay(const int *in, int *total) {
    if (threadIdx.x != 0)
        return;
    unsigned place = atomicAdd(&tickets, 1);
    while (place > 0 && !ready[place - 1])
        continue;
    for (unsigned i = place; i < N; i += BLOCKS)
        *total += in[i];
    __threadfence();
    ready[place] = 1;
}

FIXTURE(volatile_and_fence_sum) {
    return sums_right(relay);
}

__global__ void flag_and_bytes(int *found, unsigned char *bytes) {
    *found = 1;
    bytes[blockIdx.x * blockDim.x + threadIdx.x] = 7;
}

FIXTURE(one_flag_and_neighbouring_bytes) {
    int *found = zeros<int>("found", 1);
    unsigned char *bytes = zeros<unsigned char>("bytes", 99);
    flag_and_bytes<<<3, 33>>>(found, bytes);
    return *found == 1 && bytes[0] == 7 && bytes[98] == 7;
}

struct Triple {
    double real;
    char letter;
    int whole;
};

__global__ void check_warp_functions() {
    int lane = threadIdx.x % 32, all_same;
    Triple got = __shfl_xor_sync(ALL_LANES, Triple{lane * 0.5, 'a', lane}, 1);
    assert(got.real == (lane ^ 1) * 0.5 && got.letter == 'a' && got.whole == (lane ^ 1));
    assert(__shfl_sync(ALL_LANES, lane, 3, 8) == lane / 8 * 8 + 3);
    assert(__shfl_up_sync(ALL_LANES, lane, 2, 16) == (lane % 16 < 2 ? lane : lane - 2));
    assert(__shfl_down_sync(ALL_LANES, lane, 5) == (lane < 27 ? lane + 5 : lane));
    assert(__ballot_sync(ALL_LANES, lane % 2) == 0xaaaaaaaa);
    assert(__any_sync(ALL_LANES, lane == 9) && !__all_sync(ALL_LANES, lane != 9) && __all_sync(ALL_LANES, 1));
    assert(__match_any_sync(ALL_LANES, lane / 4) == 15u << lane / 4 * 4);
    assert(__match_all_sync(ALL_LANES, 1.5f, &all_same) == ALL_LANES && all_same);
    assert(__reduce_add_sync(ALL_LANES, lane) == sum_up_to(31) && __reduce_min_sync(ALL_LANES, -lane) == -31);
    if (lane < 5)
        assert(__activemask() == 31);
    assert(__syncthreads_count(lane == 0) == 2);
    assert(!__syncthreads_and(threadIdx.x != 40) && __syncthreads_and(1) && !__syncthreads_or(0));
}

FIXTURE(warp_functions) {
    check_warp_functions<<<2, 64>>>();
    return cudaDeviceSynchronize() == cudaSuccess;
}

__global__ void check_intrinsics() {
    assert(__vminu2(0x00050100, 0x01000007) == 0x00050007 && __vmaxu4(0x01ff0203, 0x02000104) == 0x02ff0204);
    assert(__vadd4(0x01ff, 0x0101) == 0x0200 && __byte_perm(0x33221100, 0x77665544, 0x7160) == 0x77116600);
    assert(__popc(0xf0f0) == 8 && __clz(0) == 32 && __clz(1) == 31 && __ffs(8) == 4 && __brev(1) == 1u << 31);
    assert(__float_as_uint(1.0f) == 0x3f800000 && __expf(0) == 1 && __sinf(0) == 0 && rsqrtf(4) == 0.5f);
    assert(min(-1, 2) == -1 && min(-1, 2u) == 2 && max(1.5f, 2.5f) == 2.5f);
    long long before = clock64();
    assert(clock64() > before);
}

FIXTURE(intrinsics) {
    check_intrinsics<<<1, 1>>>();
    return cudaDeviceSynchronize() == cudaSuccess;
}

// Ways of writing that the rewriting of the text must survive.

template <typename A, typename B> struct Both {
    A a;
    B b;

    __device__ Both() {
    }

    __device__ Both(A first, B second) : a{first}, b(second) {
        while (b > 100)
            b /= 2;
    }

    __host__ __device__ A operator()() const {
        return a + b;
    }
};

__host__ __device__ constexpr int power_of_two(int exponent) {
    int power = 1;
    for (int i = 0; i < exponent; i++)
        power *= 2;
    return power;
}

__constant__ int offsets[2] = {0, 0}, scale;
__shared__ int at_file_scope;

__device__ __noinline__ int first_multiple(int of, int from) {
    for (;; from++)
        if (from % of == 0)
            return from;
}

extern "C" __global__ void __launch_bounds__(32) many_styles(int *out, int calls, const int *absent) {
    alignas(16) static __shared__ Both<int, short> pairs[power_of_two(5)], *chosen;
    static constexpr int primes[] = {2, 3, 5};
    auto store = [=](int place) { pairs[place] = Both<int, short>(place, 1); };
    store(threadIdx.x);
    if (threadIdx.x == 0) {
        chosen = &pairs[31];
        at_file_scope = strlen("<<< for (;;) __shared__ >>>") > 0;
    }
    __syncthreads();
    if (absent)
        for (int i = 0; i < 2; i++)
            calls = 0;
    else
        for (int prime : primes)
            calls += prime;
    out[threadIdx.x] = (*chosen)() * scale + offsets[1] + at_file_scope + calls + first_multiple(7, 8);
}

FIXTURE(styles) {
    int *out = zeros<int>("out", 32), calls = 0, host_offsets[] = {0, 1000}, host_scale = 100;
    if (cudaMemcpyToSymbol(offsets, host_offsets, sizeof host_offsets) != cudaSuccess ||
        cudaMemcpyToSymbol(scale, &host_scale, sizeof host_scale) != cudaSuccess)
        return false;
    many_styles<<<dim3(1, 1), 32, 0, cudaStreamPerThread>>>(out, ++calls, NULL);
    return calls == 1 && out[0] == 3200 + 1000 + 1 + 11 + 14 && out[31] == out[0];
}
