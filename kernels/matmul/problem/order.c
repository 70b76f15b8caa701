#include "kernels/matmul/problem/order.h"

// Tiles that were seen to finish together share a place.
void order_by_times(TileOrder *order, const uint64_t *times) {
    int count = order->rows * order->columns;
    for (int i = 0; i < count; i++) {
        int earlier = 0;
        for (int other = 0; other < count; other++)
            earlier += times[other] < times[i];
        order->share[i] = (float)earlier / (float)int_max(1, count - 1);
    }
}
