// It is compiled with -G, so that the optimiser leaves the bugs as they are written and cuda-gdb sees all.
#include "kernels/debug/bugs.h"
#include "kernels/device/resources.cuh"

enum { COUNT = BUG_FEATURES };
typedef uint32_t Bits;

namespace uninitialised {
// [uninitialised]
__global__ void describe(Bits *photo) {
    int i = threadIdx.x;
    photo[i] = hash32(i);
}

__global__ void load(const Bits *photo, Bits *tile) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[i] = photo[i];
}
// [/uninitialised]
} // namespace uninitialised

namespace bad_address {
// NOLINTBEGIN(clang-analyzer-core.NullDereference)
// [bad-address]
__global__ void nearest(const Bits *photo, Bits *found) {
    Bits query = hash32(threadIdx.x) ^ 1;
    const Bits *best = NULL;
    int least = 0;
    for (int p = 0; p < COUNT; p++)
        if (__popc(query ^ photo[p]) < least) {
            least = __popc(query ^ photo[p]);
            best = &photo[p];
        }
    found[threadIdx.x] = *best;
}
// [/bad-address]
} // namespace bad_address

namespace race {
// [race]
__global__ void match(const Bits *photo, Bits *found) {
    __shared__ Bits tile[COUNT];
    int t = threadIdx.x;
    tile[t] = photo[t];
    Bits query = hash32(COUNT - 1 - t) ^ 1, best = 0;
    for (int p = 0; p < COUNT; p++) {
        Bits other = tile[COUNT - 1 - (t + p) % COUNT];
        if (__popc(query ^ other) < __popc(query ^ best))
            best = other;
    }
    found[COUNT - 1 - t] = best;
}
// [/race]
} // namespace race

namespace fixed {
// [uninitialised-fix]
__global__ void describe(Bits *photo) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    photo[i] = hash32(i);
}

__global__ void load(const Bits *photo, Bits *tile) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[i] = photo[i];
}
// [/uninitialised-fix]

// [bad-address-fix]
__global__ void nearest(const Bits *photo, Bits *found) {
    Bits query = hash32(threadIdx.x) ^ 1;
    const Bits *best = NULL;
    int least = INT_MAX;
    for (int p = 0; p < COUNT; p++)
        if (__popc(query ^ photo[p]) < least) {
            least = __popc(query ^ photo[p]);
            best = &photo[p];
        }
    found[threadIdx.x] = *best;
}
// [/bad-address-fix]
// NOLINTEND(clang-analyzer-core.NullDereference)

// [race-fix fixed]
__global__ void match(const Bits *photo, Bits *found) {
    __shared__ Bits tile[COUNT];
    int t = threadIdx.x;
    tile[t] = photo[t];
    __syncthreads();
    Bits query = hash32(COUNT - 1 - t) ^ 1, best = 0;
    for (int p = 0; p < COUNT; p++) {
        Bits other = tile[COUNT - 1 - (t + p) % COUNT];
        if (__popc(query ^ other) < __popc(query ^ best))
            best = other;
    }
    found[COUNT - 1 - t] = best;
}
// [/race-fix fixed]
} // namespace fixed

// Query i is descriptor i with one bit flipped, so descriptor i is its match. Both searches must find it.
static bool run_on(Resources *resources, Bug bug, int *wrong, Error *error) {
    Bits *described = NULL, *photo = NULL, *found = NULL, answers[2][COUNT];
    if (!resources_allocate(resources, OWNED_DEVICE, &described, COUNT, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &photo, COUNT, error) ||
        !resources_allocate(resources, OWNED_DEVICE, &found, 2 * COUNT, error))
        return false;
    (bug == BUG_UNINITIALISED ? uninitialised::describe : fixed::describe)<<<4, COUNT / 4>>>(described);
    (bug == BUG_UNINITIALISED ? uninitialised::load : fixed::load)<<<4, COUNT / 4>>>(described, photo);
    (bug == BUG_BAD_ADDRESS ? bad_address::nearest : fixed::nearest)<<<1, COUNT>>>(photo, found);
    (bug == BUG_RACE ? race::match : fixed::match)<<<1, COUNT>>>(photo, found + COUNT);
    CUDA_TRY(cudaDeviceSynchronize());
    CUDA_TRY(cudaMemcpy(answers, found, sizeof answers, cudaMemcpyDeviceToHost));
    for (int i = 0; i < COUNT; i++)
        *wrong += answers[0][i] != hash32(i) || answers[1][i] != hash32(i);
    return true;
}

bool bugs_run(Bug bug, int gpu, int *wrong, Error *error) {
    *wrong = -1;
    // The only way to the launch above is through here, and the GPU is not even opened before this check.
    if (bug == BUG_BAD_ADDRESS && !live_fault_is_allowed())
        return refuse(error, "bad-address is not run, since " LIVE_FAULT_REFUSAL);
    DeviceInfo device;
    if (device_count(error) == 0 || !device_open(gpu, &device, error))
        return false;
    *wrong = 0;
    Resources *resources = (Resources *)resources_open(sizeof *resources, 0, 0, error);
    if (!resources || !run_on(resources, bug, wrong, error))
        return false; // nothing can be freed in a broken context, and the process ends next
    resources_close(resources);
    return true;
}
