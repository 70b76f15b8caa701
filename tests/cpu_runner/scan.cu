// The scans that look back, with their blocks started in several orders; and the same files with the tile
// taken from blockIdx instead of a ticket.
#include "kernels/scan/problem/scan.h"
#include "tests/cpu_runner/fixture.cuh"

namespace look_back {
#include "kernels/scan/look-back.cu"
}

namespace tuned {
#include "kernels/scan/tuned.cu"
}

// The ticket is the only atomicAdd in either file.
#define atomicAdd(counter, one) blockIdx.x

namespace look_back_by_index {
#include "kernels/scan/look-back.cu"
}

namespace tuned_by_index {
#include "kernels/scan/tuned.cu"
}

#undef atomicAdd

typedef void Launch(const unsigned *in, unsigned *out, int n, void *scratch, unsigned *gave_up,
                    cudaStream_t stream);

struct Outcome {
    bool right, gave_up;
};

static Outcome scan_with(Launch *launch, int n, CpuBlockOrder order, int resident_blocks, uint32_t seed = 0) {
    unsigned *in = zeros<unsigned>("in", n), *out = zeros<unsigned>("out", n),
             *gave_up = zeros<unsigned>("gave_up", 1);
    for (int i = 0; i < n; i++)
        in[i] = scan_input(i);
    cpu_runner_set_options({order, seed, resident_blocks});
    launch(in, out, n, zeros<char>("scratch", 4096), gave_up, NULL);
    Outcome outcome = {true, *gave_up != 0};
    for (int i = 0; i < n; i++)
        outcome.right = outcome.right && scan_is_right_at(out, i);
    return outcome;
}

// Six tiles, of which the last is not whole, on a GPU that holds fewer.
static bool is_right_in_any_order(Launch *launch, int tile) {
    int n = 5 * tile + 77;
    const Outcome outcomes[] = {
        scan_with(launch, n, CPU_BLOCKS_FORWARD, 4),     scan_with(launch, n, CPU_BLOCKS_BACKWARD, 1),
        scan_with(launch, n, CPU_BLOCKS_BACKWARD, 3),    scan_with(launch, n, CPU_BLOCKS_SHUFFLED, 2, 1),
        scan_with(launch, n, CPU_BLOCKS_SHUFFLED, 5, 2), scan_with(launch, n, CPU_BLOCKS_SHUFFLED, 6, 3)};
    for (Outcome outcome : outcomes)
        if (!outcome.right || outcome.gave_up)
            return false;
    return true;
}

FIXTURE(look_back_is_right_in_any_order) {
    return is_right_in_any_order(look_back::launch, look_back::TILE);
}

FIXTURE(tuned_scan_is_right_in_any_order) {
    return is_right_in_any_order(tuned::launch, tuned::TILE);
}

// It passes where blocks start in order, as they usually do. Backwards, the second waits for a first that has
// no room.
static bool is_caught_only_backwards(Launch *launch, int tile) {
    Outcome forwards = scan_with(launch, tile + 1, CPU_BLOCKS_FORWARD, 1);
    Outcome backwards = scan_with(launch, tile + 1, CPU_BLOCKS_BACKWARD, 1);
    return forwards.right && !forwards.gave_up && !backwards.right && backwards.gave_up;
}

FIXTURE(look_back_by_block_index_gives_up) {
    return is_caught_only_backwards(look_back_by_index::launch, look_back::TILE);
}

FIXTURE(tuned_scan_by_block_index_gives_up) {
    return is_caught_only_backwards(tuned_by_index::launch, tuned::TILE);
}
