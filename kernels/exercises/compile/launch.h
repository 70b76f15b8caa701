// Compiled with a homework file. It launches the kernel, and checks that it takes what the exercise gives.
#pragma once

#include <utility>

namespace homework {

struct Launch {
    dim3 grid, block;
    size_t shared_bytes;
    void **arguments; // a pointer to each, as cudaLaunchKernel takes them
};

// An input need not be const, and a size may be unsigned.
template <typename Wanted, typename Given> constexpr bool fits = std::is_same_v<Wanted, Given>;
template <typename T> constexpr bool fits<const T *, T *> = true;
template <> inline constexpr bool fits<int, unsigned> = true;

template <typename... Given, size_t... places>
void pack_arguments(void (*kernel)(Given...), void **arguments, std::index_sequence<places...>) {
    kernel(*(Given *)arguments[places]...);
}

template <typename... Wanted, typename... Given>
void launch_kernel(void (*)(Wanted...), void (*kernel)(Given...), const Launch &launch) {
    static_assert((fits<Wanted, Given> && ...));
    pack_arguments(kernel, launch.arguments, std::index_sequence_for<Given...>());
    cpu_runner::launch(launch.grid, launch.block, launch.shared_bytes);
}

} // namespace homework
