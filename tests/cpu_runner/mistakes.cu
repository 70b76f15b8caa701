// Kernels with one mistake each. The runner should name the line that is marked with the fixture's name.
#include "tests/cpu_runner/fixture.cuh"

// Out of bounds.

__global__ void past_the_end_kernel(int *data) {
    data[threadIdx.x + 1] = 0; // past_the_end
}

FIXTURE(past_the_end) {
    past_the_end_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void before_the_start_kernel(int *data) {
    int left = data[(int)threadIdx.x - 1]; // before_the_start
    __syncthreads();
    data[threadIdx.x] = left;
}

FIXTURE(before_the_start) {
    before_the_start_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void past_a_shared_array_kernel(int *data) {
    __shared__ int first[63], second[64];
    second[threadIdx.x] = 0;
    first[threadIdx.x] = data[threadIdx.x]; // past_a_shared_array
}

FIXTURE(past_a_shared_array) {
    past_a_shared_array_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void past_dynamic_shared_kernel(int *data) {
    extern __shared__ int tile[];
    tile[threadIdx.x] = data[threadIdx.x]; // past_dynamic_shared
}

FIXTURE(past_dynamic_shared) {
    past_dynamic_shared_kernel<<<1, 64, 64>>>(counting<int>("data", 64));
    return false;
}

__constant__ int weights[5];

__global__ void past_a_constant_kernel(int *data) {
    data[threadIdx.x] = weights[threadIdx.x]; // past_a_constant
}

FIXTURE(past_a_constant) {
    past_a_constant_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void atomic_past_the_end_kernel(int *data) {
    atomicAdd(&data[threadIdx.x + 1], 1); // atomic_past_the_end
}

FIXTURE(atomic_past_the_end) {
    atomic_past_the_end_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void misaligned_vector_kernel(int *data) {
    int4 four = *(const int4 *)&data[2]; // misaligned_vector
    data[0] = four.x;
}

FIXTURE(misaligned_vector) {
    misaligned_vector_kernel<<<1, 1>>>(counting<int>("data", 64));
    return false;
}

__global__ void host_pointer_kernel(int *data) {
    data[threadIdx.x] = 0; // host_pointer
}

FIXTURE(host_pointer) {
    int on_host[64];
    host_pointer_kernel<<<1, 64>>>(on_host);
    return false;
}

FIXTURE(copy_too_long) {
    int on_host[65] = {};
    int *data = zeros<int>("data", 64);
    return cudaMemcpy(data, on_host, sizeof on_host, cudaMemcpyHostToDevice) == cudaSuccess; // copy_too_long
}

// Races. The other access is marked too.

__global__ void no_barrier_kernel(int *data) {
    __shared__ int tile[64];
    tile[threadIdx.x] = data[threadIdx.x];      // no_barrier
    data[threadIdx.x] = tile[63 - threadIdx.x]; // no_barrier
}

FIXTURE(no_barrier) {
    no_barrier_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void no_second_barrier_kernel(int *data) {
    __shared__ int tile[64];
    int sum = 0;
    for (int round = 0; round < 2; round++) {
        tile[threadIdx.x] = data[threadIdx.x] + round; // no_second_barrier
        __syncthreads();
        sum += tile[63 - threadIdx.x]; // no_second_barrier
    }
    data[threadIdx.x] = sum;
}

FIXTURE(no_second_barrier) {
    no_second_barrier_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void sum_without_atomic_kernel(int *data) {
    data[0] += data[1 + blockIdx.x]; // sum_without_atomic
}

FIXTURE(sum_without_atomic) {
    sum_without_atomic_kernel<<<8, 1>>>(counting<int>("data", 64));
    return false;
}

__global__ void cleared_in_the_kernel_kernel(int *data) {
    if (blockIdx.x == 0 && threadIdx.x == 0)
        data[0] = 0; // cleared_in_the_kernel
    __syncthreads();
    atomicAdd(&data[0], 1); // cleared_in_the_kernel
}

FIXTURE(cleared_in_the_kernel) {
    cleared_in_the_kernel_kernel<<<2, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void read_before_atomics_end_kernel(int *data) {
    atomicAdd(&data[0], 1); // read_before_atomics_end
    if (threadIdx.x == 0)
        data[1] = data[0]; // read_before_atomics_end
}

FIXTURE(read_before_atomics_end) {
    read_before_atomics_end_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void warp_assumed_in_step_kernel(int *data) {
    for (unsigned step = 16; step > 0; step /= 2)
        if (threadIdx.x < step)
            data[threadIdx.x] += data[threadIdx.x + step]; // warp_assumed_in_step
}

FIXTURE(warp_assumed_in_step) {
    warp_assumed_in_step_kernel<<<1, 32>>>(counting<int>("data", 64));
    return false;
}

__global__ void flag_without_fence_kernel(int *data, volatile int *ready) {
    if (blockIdx.x == 0) {
        data[0] = 42; // flag_without_fence
        *ready = 1;
    } else {
        while (*ready == 0)
            continue;
        data[1] = data[0]; // flag_without_fence
    }
}

FIXTURE(flag_without_fence) {
    flag_without_fence_kernel<<<2, 1>>>(zeros<int>("data", 2), zeros<int>("ready", 1));
    return false;
}

__global__ void different_values_kernel(int *data) {
    data[0] = threadIdx.x; // different_values
}

FIXTURE(different_values) {
    different_values_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

// Barriers.

__global__ void barrier_in_a_branch_kernel(int *data) {
    if (threadIdx.x < 16)
        __syncthreads(); // barrier_in_a_branch
    data[threadIdx.x] = 0;
}

FIXTURE(barrier_in_a_branch) {
    barrier_in_a_branch_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void two_barriers_kernel(int *data) {
    if (threadIdx.x < 16) {
        __syncthreads(); // two_barriers
    } else {
        data[threadIdx.x] = 0;
        __syncthreads(); // two_barriers
    }
}

FIXTURE(two_barriers) {
    two_barriers_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void shuffle_in_a_branch_kernel(int *data) {
    if (threadIdx.x < 16)
        data[threadIdx.x] = __shfl_down_sync(ALL_LANES, 1, 1); // shuffle_in_a_branch
    __syncthreads();                                           // shuffle_in_a_branch
}

FIXTURE(shuffle_in_a_branch) {
    shuffle_in_a_branch_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

// Endless loops.

static CpuOptions with_few_steps(CpuOptions options) {
    options.step_limit = 100000;
    return options;
}

__global__ void empty_loop_kernel() {
    for (;;) { // empty_loop
    }
}

FIXTURE(empty_loop) {
    empty_loop_kernel<<<1, 64>>>();
    return false;
}

__global__ void outer_loop_kernel(int *data) {
    for (int step = 32; step >= 0; step /= 2) // outer_loop
        for (int i = 0; i < 3; i++)
            data[threadIdx.x] += step;
}

FIXTURE(outer_loop) {
    cpu_runner_set_options(with_few_steps(fixture_options));
    outer_loop_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void loop_by_goto_kernel() {
again:
    goto again; // loop_by_goto
}

FIXTURE(loop_by_goto) {
    loop_by_goto_kernel<<<1, 64>>>();
    return false;
}

// It ends only if blocks start in the order of their numbers, which no GPU promises.
__global__ void chain_of_blocks_kernel(volatile int *done) {
    while (blockIdx.x > 0 && done[blockIdx.x - 1] == 0) // chain_of_blocks
        continue;
    done[blockIdx.x] = 1;
}

FIXTURE(chain_of_blocks) {
    int *done = zeros<int>("done", 16);
    cpu_runner_set_options(with_few_steps(fixture_options));
    chain_of_blocks_kernel<<<16, 1>>>(done);
    return done[15] == 1;
}

// The rest.

__global__ void inline_ptx_kernel(int *data) {
    unsigned lane;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane)); // inline_ptx
    data[threadIdx.x] = lane;
}

FIXTURE(inline_ptx) {
    inline_ptx_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void failed_assert_kernel(int *data) {
    assert(data[threadIdx.x] < 64); // failed_assert
}

FIXTURE(failed_assert) {
    failed_assert_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

__global__ void division_by_zero_kernel(int *data) {
    data[threadIdx.x] /= (int)threadIdx.x - 5; // division_by_zero
}

FIXTURE(division_by_zero) {
    division_by_zero_kernel<<<1, 64>>>(counting<int>("data", 64));
    return false;
}

FIXTURE(after_a_problem) {
    int *data = zeros<int>("data", 65);
    failed_assert_kernel<<<1, 64>>>(counting<int>("more", 64));
    different_values_kernel<<<1, 1>>>(data);
    bool refused = cudaDeviceSynchronize() != cudaSuccess && cudaGetLastError() != cudaSuccess;
    cpu_runner_clear();
    past_the_end_kernel<<<1, 64>>>(data);
    return refused && cudaDeviceSynchronize() == cudaSuccess;
}

FIXTURE(too_many_threads) {
    different_values_kernel<<<1, 1025>>>(nullptr);
    return cudaGetLastError() == cudaErrorInvalidConfiguration && cudaGetLastError() == cudaSuccess;
}
