// petalscope rung
// place:   20
// label:   threaded C
// summary: every core, through OpenMP
// why:     Each core takes its own part of the array, but waking the threads costs the same at
//          any size.
// ignores: fast-math
// adapter: threads
// change:  Using every core
// rival:   cpu

#include <omp.h>

// Every core runs `loop` on its own part of the array. That is a plain C function, such as
// one that sets out[i] = in[i] * in[i] for each i below n. Only a sum returns a total.
// Compile it with -fopenmp. `#pragma omp parallel for` would share out a loop in this way.
// `reduction` gives each thread its own total, and adds those up at the end.
Total on_every_core(Loop *loop, const Number *in, Number *out, size_t n) {
    Total total = 0;
#pragma omp parallel reduction(+ : total)
    {
        size_t thread = omp_get_thread_num();
        size_t threads = omp_get_num_threads();
        size_t first = n * thread / threads;
        size_t end = n * (thread + 1) / threads;
        total += loop(in + first, out + first, end - first);
    }
    return total;
}
