// The CPU runner has no tensor cores, and no rung that needs them is built for it.
#include "kernels/tensor_cores/host.cuh"

bool find_wgmma(bool *found, Error *) {
    *found = false;
    return true;
}

bool tensor_core_calls_worked(Error *) {
    return true;
}
