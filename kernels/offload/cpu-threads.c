// petalscope rung
// place:   20
// label:   threaded C
// summary: every core, through OpenMP
// why:     Waking the threads has a fixed cost. Beyond that they gain, until memory is the
//          limit.
// ignores: fast-math
// adapter: threads
// subject: Threaded C
// rival:   cpu

#include <omp.h>

// Every core runs the loop of the rung before, on its own part of the array.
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
