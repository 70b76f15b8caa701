// A device function that calls itself cannot be inlined, so this file takes the compile script's second path.
#include "tests/cpu_runner/fixture.cuh"

__device__ int sum_down_from(int n) {
    return n == 0 ? 0 : n + sum_down_from(n - 1);
}

__global__ void recurse(int *n) {
    *n = sum_down_from(*n);
}

FIXTURE(recursion) {
    int *n = zeros<int>("n", 1);
    *n = 100;
    recurse<<<1, 1>>>(n);
    return *n == sum_up_to(100);
}

FIXTURE(endless_recursion) {
    int *n = zeros<int>("n", 1);
    *n = -1;
    recurse<<<1, 1>>>(n);
    return false;
}
