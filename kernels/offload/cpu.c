// petalscope rung
// place:   10
// label:   plain C
// summary: one core, with vector instructions
// why:     The data is already beside the core, so there is nothing to set up and nothing to
//          copy.
// ignores: fast-math

#include <math.h>

// The three jobs, on one core. Number stands for the type of the elements, such as float.
// HOST_VECTORS is __attribute__((target_clones("avx512f", "avx2", "default"))), or the like:
// the function is compiled once for each width of vector.
HOST_VECTORS void square(const Number *restrict in, Number *restrict out, size_t n) {
    for (size_t i = 0; i < n; i++)
        out[i] = in[i] * in[i];
}

// Adding piece by piece keeps a float sum from drifting, at no cost in speed. For floats,
// PieceTotal is float and Total is double. `omp simd` lets the loop take many elements at once.
HOST_VECTORS Total sum(const Number *in, size_t n) {
    Total total = 0;
    for (size_t first = 0; first < n; first += 4096) {
        size_t end = first + 4096 < n ? first + 4096 : n;
        PieceTotal piece = 0;
#pragma omp simd reduction(+ : piece) simdlen(32)
        for (size_t i = first; i < end; i++)
            piece += in[i];
        total += piece;
    }
    return total;
}

// Much arithmetic on each element. Real is float or double; an int stands for a fraction.
HOST_VECTORS void waves(const Number *restrict in, Number *restrict out, size_t n) {
#pragma omp simd
    for (size_t i = 0; i < n; i++) {
        Real x = to_real(in[i]);
        Real y = 0;
#pragma GCC unroll 8
        for (int k = 1; k <= 8; k++)
            y += sin((Real)k * x) * exp((Real)-k * x);
        out[i] = to_number(y);
    }
}
