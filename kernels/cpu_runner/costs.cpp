// What a request costs on a GPU: sectors of global memory, or turns at the banks of shared memory.
#include <algorithm>

#include "kernels/cpu_runner/launch.h"

namespace cpu_runner {

constexpr int SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4;

// Lists the different units of memory in which some lanes' accesses start, and returns how many there are.
template <int UNIT_BYTES>
static int units_touched(const Request &request, unsigned lanes, uintptr_t (&units)[WARP]) {
    int count = 0;
    for (lanes &= request.active_mask; lanes != 0; lanes &= lanes - 1)
        units[count++] =
            ((uintptr_t)request.array->begin + request.offsets[__builtin_ctz(lanes)]) / UNIT_BYTES;
    if (!std::is_sorted(units, units + count))
        std::sort(units, units + count);
    return (int)(std::unique(units, units + count) - units);
}

int sectors_of(const Request &request) {
    uintptr_t sectors[WARP];
    return units_touched<SECTOR_BYTES>(request, UINT32_MAX, sectors);
}

// The banks give 128 bytes at a time, so 8-byte accesses are served by half warps and 16-byte ones by
// quarters. Only lanes that are served together can conflict, and those that want the same word share it. An
// aligned wide access takes a run of banks, so two of them clash just when their first banks do.
int bank_conflict_ways_of(const Request &request) {
    int together = std::min(WARP, BANKS * BANK_BYTES / (int)request.width), ways = 1;
    for (int first = 0; first < WARP; first += together) {
        uintptr_t words[WARP];
        int count = units_touched<BANK_BYTES>(request, UINT32_MAX >> (WARP - together) << first, words);
        int in_bank[BANKS] = {};
        for (int i = 0; i < count; i++)
            ways = std::max(ways, ++in_bank[words[i] % BANKS]);
    }
    return ways;
}

} // namespace cpu_runner
