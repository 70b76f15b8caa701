// A fixture launches kernels on the CPU runner, and returns whether their results are right.
#pragma once

#include <cuda_runtime.h>

#include "kernels/cpu_runner/cpu_runner.h"

#define FIXTURE(name)                                                       \
    static bool name();                                                     \
    static const bool name##_is_registered = register_fixture(#name, name); \
    static bool name()

bool register_fixture(const char *name, bool (*run)());

// What the command line asked for, and the word after the options, if any.
extern CpuOptions fixture_options;
extern const char *fixture_folder;

constexpr unsigned ALL_LANES = 0xffffffff;

// Memory that both sides can use, and that lasts as long as the program.
template <typename T> T *zeros(const char *name, int count) {
    T *array;
    if (cudaMallocManaged(&array, count * sizeof(T)) != cudaSuccess ||
        cudaMemset(array, 0, count * sizeof(T)) != cudaSuccess || !cpu_runner_name_array(array, name))
        abort();
    return array;
}

// 1, 2, 3 and so on.
template <typename T> T *counting(const char *name, int count) {
    T *array = zeros<T>(name, count);
    for (int i = 0; i < count; i++)
        array[i] = T(i + 1);
    return array;
}

constexpr int sum_up_to(int n) {
    return n * (n + 1) / 2;
}
