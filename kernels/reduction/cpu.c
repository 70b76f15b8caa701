// petalscope rung
// place:   10
// label:   C loop
// summary: one accumulator on one CPU core
// why:     Each addition waits for the one before. Once a float sum reaches 2^24, adding less
//          than one changes nothing.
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
