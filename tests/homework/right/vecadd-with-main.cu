// Assignment 1
// petalscope: vecadd block=256
#include <cuda_runtime.h>
#include <device_launch_parameters.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                      \
    do {                                                                 \
        cudaError_t status = call;                                       \
        if (status != cudaSuccess) {                                     \
            fprintf(stderr, "%s\n", cudaGetErrorString(status));         \
            exit(1);                                                     \
        }                                                                \
    } while (0)

int n = 1 << 20;

void fill(float *values)
{
    for (int i = 0; i < n; i++) values[i] = rand() / (float)RAND_MAX;
}

__global__ void add(const float *a, const float *b, float *c, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    c[i] = a[i] + b[i];
}

int main(int argc, char **argv)
{
    float *a, *b, *c;
    CHECK(cudaMallocManaged(&a, n * sizeof(float)));
    CHECK(cudaMallocManaged(&b, n * sizeof(float)));
    CHECK(cudaMallocManaged(&c, n * sizeof(float)));
    fill(a), fill(b);
    add<<<(n + 255) / 256, 256>>>(a, b, c, n);
    CHECK(cudaDeviceSynchronize());
    printf("%f\n", c[0]);
}
