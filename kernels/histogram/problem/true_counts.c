#include "kernels/histogram/problem/count.h"

enum { KEPT = 32 };

typedef struct {
    ByteInput input;
    int n;
    unsigned bins[BIN_COUNT];
} Counts;

// A large input takes most of a second, and is checked again and again. So the last few answers are kept.
const unsigned *true_counts(ByteInput input, int n) {
    static Counts kept[KEPT];
    static int next;
    for (int i = 0; i < KEPT; i++)
        if (kept[i].input == input && kept[i].n == n)
            return kept[i].bins;
    Counts *counts = &kept[next];
    next = (next + 1) % KEPT;
    *counts = (Counts){input, n};
    const uint8_t *flower = grey_flower();
    for (int i = 0; i < n; i++)
        counts->bins[input_byte(input, flower, i)]++;
    return counts->bins;
}
