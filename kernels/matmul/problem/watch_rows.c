// A thread that clears a row of C has finished the row that it cleared before.
#include <glib.h>
#include <stdatomic.h>

#include "kernels/matmul/problem/on_cpu.h"
#include "kernels/matmul/problem/order.h"

typedef struct {
    unsigned number; // tells one watch from the next
    const float *c;
    size_t n;
    uint64_t *finished; // for each row; 0 until it starts
    atomic_uint rows_started;
} Watch;

static _Atomic(Watch *) current_watch; // one thread measures at a time

void row_is_cleared(const void *start) {
    static _Thread_local unsigned last_watch;
    static _Thread_local size_t last_row;
    Watch *watch = current_watch;
    size_t row = watch ? ((uintptr_t)start - (uintptr_t)watch->c) / sizeof(float) / watch->n : 0;
    if (!watch || row >= watch->n)
        return;
    uint64_t now = ++watch->rows_started;
    if (last_watch == watch->number)
        watch->finished[last_row] = now;
    watch->finished[row] = watch->n + now; // this stands for a thread's last row, whose end is not seen
    last_watch = watch->number;
    last_row = row;
}

bool watch_rows(void *buffers, const Run *run, TileOrder *order, Error *error) {
    static unsigned watches;
    int n = matrix_side(run);
    g_autofree uint64_t *finished = g_new0(uint64_t, n);
    Watch watch = {++watches, ((HostMatrices *)buffers)->c, (size_t)n, finished};
    current_watch = &watch;
    bool ran = multiply_on_cpu.run(buffers, run, error);
    current_watch = NULL;
    *order = (TileOrder){0};
    if (!ran || watch.rows_started != (unsigned)n)
        return ran;
    *order = (TileOrder){.tile_rows = 1, .tile_columns = n, .rows = MIN(n, MAX_ORDER_SIDE), .columns = 1};
    uint64_t times[MAX_ORDER_SIDE];
    for (int i = 0; i < order->rows; i++)
        times[i] = finished[sampled_tile(i, order->rows, n)];
    order_by_times(order, times);
    return true;
}
