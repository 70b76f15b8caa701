#include <omp.h>
#include <stdlib.h>

#include "kernels/offload/problem/work.h"

enum { PIECE = 4096 }; // as in the sum of cpu.c

// A run cannot be interrupted, so the elements of all its passes together are limited.
enum { MOST_FOR_A_CORE = 1 << 26 };

static void close_work(void *work) {
    work_free(work);
    free(work);
}

static void *open_work(const Run *run, Error *error) {
    Work *work = calloc(1, sizeof *work);
    if (!work) {
        fail(error, "out of host memory");
        return NULL;
    }
    if (work_allocate(work, run, error))
        return work;
    close_work(work);
    return NULL;
}

static bool uses_threads(const Run *run) {
    return mode_has(run->mode, "adapter", "threads");
}

static bool reset(void *context, const Run *run, Error *error) {
    Work *work = context;
    work_follow(work, run);
    int cores = uses_threads(run) ? omp_get_max_threads() : 1;
    if (work->passes > 1 && (double)work->n * work->passes / cores > MOST_FOR_A_CORE)
        return refuse(error, "so many passes over so many elements would take the CPU too long");
    double in_double = (double)work->n / PIECE + omp_get_max_threads();
    work->depth = PIECE + (work->type == NUMBER_DOUBLE ? in_double : 1 + in_double * 0x1p-29);
    return true;
}

static bool call_rung(void *context, const Run *run, UNUSED Error *error) {
    Work *work = context;
    work->n = (size_t)run->settings.value[OFFLOAD_N];
    for (int pass = 0; pass < work->passes; pass++)
        ((const CpuRung *)run->code)->of_type[work->type](work);
    return true;
}

static bool check(void *work, const Run *run, Check *result, Error *error) {
    return work_check(&work_on_cpu, work, work, NULL, run, result, error);
}

// Waking threads takes long enough to be timed alone.
static int repeats(const Run *run) {
    return uses_threads(run) ? 1 : repeats_for((size_t)run->settings.value[OFFLOAD_N]);
}

const Problem work_on_cpu = {.timing = TIMED_ON_CPU,
                             .buffer_knobs = 1 << OFFLOAD_TYPE | 1 << OFFLOAD_N,
                             .fits_smaller_sizes = true,
                             .open = open_work,
                             .close = close_work,
                             .reset = reset,
                             .run = call_rung,
                             .check = check,
                             .repeats = repeats};
