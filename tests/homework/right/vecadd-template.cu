// petalscope: vecadd block=96
#include <cstdio>
namespace lab {
template <class T> struct Plus {
    __device__ T operator()(T x, T y) const { return x + y; }
};
template <typename T>
__global__ void add(const T *a, const T *b, T *c, int n) {
    auto plus = [](T x, T y) { return Plus<T>{}(x, y); };
    if (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n)
        c[i] = plus(a[i], b[i]);
    if (blockIdx.x == 0 && threadIdx.x == 0 && n < 100)
        printf("adding %d\n", n);
}
}
