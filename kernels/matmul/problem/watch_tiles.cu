// One small block on a second stream runs beside the rung's kernel. It polls the last entry of each sampled
// tile of the poisoned C, and notes the clock when that has been written.
#include "base/host.h"
#include "kernels/matmul/problem/on_gpu.cuh"
#include "kernels/trace/step.cuh"

enum { WATCHERS = 256, TILES_EACH = (MAX_ORDER_TILES + WATCHERS - 1) / WATCHERS };

// The GPU need not run two kernels at once, and under a debugger it does not. So every wait has a limit.
// The watcher's is in cycles of about the fastest clock that a GPU has.
enum { PATIENCE_MS = 50, CYCLES_IN_A_MS = 2500000 };

// In pinned memory, which the watcher writes directly.
struct WatcherReport {
    volatile int has_started;
    uint64_t cycles[MAX_ORDER_TILES]; // until each tile was seen to be written; 0 if it never was
};

typedef struct {
    int side; // of C
    int tile_rows, tile_columns;
    int rows, columns; // of the sample
} TileSample;

__device__ int last_entry_of(TileSample sample, int tile) {
    int down = sampled_tile(tile / sample.columns, sample.rows, sample.side / sample.tile_rows);
    int across = sampled_tile(tile % sample.columns, sample.columns, sample.side / sample.tile_columns);
    return ((down + 1) * sample.tile_rows - 1) * sample.side + (across + 1) * sample.tile_columns - 1;
}

__global__ void poll_tiles(const volatile unsigned *c, TileSample sample, uint64_t most_cycles,
                           WatcherReport *report) {
    __shared__ uint64_t start;
    int entry[TILES_EACH], waiting = 0; // an entry of -1 is not polled
    uint64_t seen[TILES_EACH] = {};
    UNROLL for (int i = 0; i < TILES_EACH; i++) {
        int tile = i * WATCHERS + (int)threadIdx.x;
        entry[i] = tile < sample.rows * sample.columns ? last_entry_of(sample, tile) : -1;
        waiting += entry[i] >= 0;
    }
    if (threadIdx.x == 0) {
        start = (uint64_t)clock64();
        report->has_started = 1;
        __threadfence_system();
    }
    __syncthreads();

    // The difference is unsigned, so a clock that jumps back ends the wait too.
    for (uint64_t cycles = 0; waiting > 0 && cycles < most_cycles;) {
        unsigned bits[TILES_EACH];
        UNROLL for (int i = 0; i < TILES_EACH; i++) {
            bits[i] = entry[i] >= 0 ? c[entry[i]] : POISON;
        }
        cycles = (uint64_t)clock64() - start;
        UNROLL for (int i = 0; i < TILES_EACH; i++) {
            if (bits[i] != POISON && cycles < most_cycles) {
                seen[i] = cycles + 1;
                entry[i] = -1;
                waiting--;
            }
        }
    }
    __syncthreads(); // writes to the host would slow those who still poll
    UNROLL for (int i = 0; i < TILES_EACH; i++) {
        int tile = i * WATCHERS + (int)threadIdx.x;
        if (tile < MAX_ORDER_TILES)
            report->cycles[tile] = seen[i];
    }
}

static bool allocate_watcher(GpuMatrices *m, Error *error) {
    return (m->watcher_stream ||
            resources_own(&m->resources, OWNED_STREAM, (void **)&m->watcher_stream, 0, error)) &&
           (m->report || resources_allocate(&m->resources, OWNED_PINNED, &m->report, 1, error));
}

// A watcher that came late would see tiles finish together that did not.
static bool starts_in_time(const WatcherReport *report) {
    double limit = host_now_ms() + PATIENCE_MS;
    while (!report->has_started && host_now_ms() < limit)
        continue;
    return report->has_started;
}

static bool run_watched(GpuMatrices *m, const Run *run, TileSample sample, double kernel_ms, bool *seen,
                        Error *error) {
    if (!allocate_watcher(m, error) || !multiply_kernel_alone.reset(m, run, error))
        return false;
    m->report->has_started = 0;
    uint64_t most_cycles = (uint64_t)((PATIENCE_MS + 2 * kernel_ms) * (double)CYCLES_IN_A_MS);
    poll_tiles<<<1, WATCHERS, 0, m->watcher_stream>>>((const unsigned *)m->c.device, sample, most_cycles,
                                                      m->report);
    CUDA_TRY(cudaGetLastError());
    *seen = starts_in_time(m->report);
    bool ran = !*seen || (multiply_kernel_alone.run(m, run, error) && step_wait(m->resources.stream, error));
    CUDA_TRY(cudaStreamSynchronize(m->watcher_stream));
    for (int i = 0; i < sample.rows * sample.columns; i++)
        *seen = *seen && m->report->cycles[i] > 0;
    return ran;
}

bool watch_tiles(void *buffers, const Run *run, double kernel_ms, TileOrder *order, Error *error) {
    GpuMatrices *m = (GpuMatrices *)buffers;
    *order = TileOrder{};
    if (!multiply_kernel_alone.run(m, run, error) || !step_wait(m->resources.stream, error))
        return false;
    int down = (int)last_launch().grid.y, across = (int)last_launch().grid.x;
    if (down == 0 || across == 0 || m->padded % down != 0 || m->padded % across != 0)
        return true;
    TileSample sample = {m->padded, m->padded / down, m->padded / across, int_min(down, MAX_ORDER_SIDE),
                         int_min(across, MAX_ORDER_SIDE)};
    bool seen = false;
    if (!run_watched(m, run, sample, kernel_ms, &seen, error))
        return false;
    *order =
        TileOrder{sample.tile_rows, sample.tile_columns, seen ? sample.rows : 0, seen ? sample.columns : 0};
    order_by_times(order, m->report->cycles);
    return true;
}
