/* petalscope: vecadd block = 128, tile = 4096 */
#include <cassert>
#include <cstddef>

extern "C" __global__ void __launch_bounds__(128)
add(const float* __restrict__ a, const float* __restrict__ b, float* __restrict__ c, const int n) {
  assert(n > 0);
  const std::size_t step = static_cast<std::size_t>(gridDim.x) * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += step)
    c[i] = __ldg(&a[i]) + __ldg(b + i);
}
