// petalscope rung
// place:   10
// label:   cpu
// summary: one accumulator on one CPU core
// why:     One core adds the numbers one by one, and each addition must wait for the one
//          before.
// ignores: add block
// adds:    one by one

#include <stddef.h>

// Number is int, float or double. Total is the same, but has 64 bits for ints.
// The compiler may not reorder floating-point additions, so they run one after another.
Total sum(const Number *in, size_t n) {
    Total total = 0;
    for (size_t i = 0; i < n; i++)
        total += in[i];
    return total;
}
