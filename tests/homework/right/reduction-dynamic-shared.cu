//petalscope: reduction block=256 tile=512 shared=1024
#include <chrono>
#include <iostream>
#include <vector>
using namespace std;

struct Timer {
    cudaEvent_t from, to;
    Timer() { cudaEventCreate(&from); cudaEventCreate(&to); }
};
static vector<float> numbers(1000, 1.f);

extern __shared__ float partial[];

__global__ void sum(const float *in, float *out, int n) {
    unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x * 2 + t;
    partial[t] = (i < n ? in[i] : 0.f) + (i + blockDim.x < n ? in[i + blockDim.x] : 0.f);
    __syncthreads();
    for (unsigned s = blockDim.x >> 1; s; s >>= 1) {
        if (t < s) partial[t] += partial[t + s];
        __syncthreads();
    }
    if (t) return;
    atomicAdd(out, partial[0]);
}

int main() {
    auto start = chrono::steady_clock::now();
    float *in, *out;
    size_t pitch;
    cudaMallocPitch(&in, &pitch, 4000, 1);
    cudaMalloc(&out, 4);
    sum<<<2, 256, 1024>>>(in, out, numbers.size());
    cout << (chrono::steady_clock::now() - start).count() << endl;
}
