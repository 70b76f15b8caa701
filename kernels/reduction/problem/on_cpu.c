#include <stdlib.h>
#include <string.h>

#include "kernels/reduction/problem/sum.h"

typedef struct {
    void *numbers;
    double total; // room for any Total
} Buffers;

static void close_buffers(void *buffers) {
    free(((Buffers *)buffers)->numbers);
    free(buffers);
}

static void *open_buffers(const Run *run, Error *error) {
    Buffers *buffers = calloc(1, sizeof *buffers);
    if (!buffers) {
        fail(error, "out of host memory");
        return NULL;
    }
    buffers->numbers = numbers_on_host(sum_type(run), sum_size(run), error);
    if (buffers->numbers)
        return buffers;
    close_buffers(buffers);
    return NULL;
}

static bool reset(void *buffers, UNUSED const Run *run, UNUSED Error *error) {
    memset(&((Buffers *)buffers)->total, 0xff, sizeof(double));
    return true;
}

static bool call_rung(void *context, const Run *run, UNUSED Error *error) {
    Buffers *buffers = context;
    SumOnCpu *const *by_type = run->code;
    by_type[sum_type(run)](buffers->numbers, sum_size(run), &buffers->total);
    return true;
}

static bool fill(void *buffers, const Run *run, Inputs inputs, UNUSED Error *error) {
    numbers_fill(((Buffers *)buffers)->numbers, sum_type(run), inputs, sum_size(run));
    return true;
}

static bool read_sum(void *buffers, const Run *run, Sum *sum, UNUSED Error *error) {
    *sum = sum_of_bits(sum_type(run), &((Buffers *)buffers)->total, (double)sum_size(run));
    return true;
}

static bool check(void *buffers, const Run *run, Check *result, Error *error) {
    return sum_check((SumAccess){&sum_on_cpu, fill, read_sum}, buffers, run, result, error);
}

double cpu_sum_of_first(void *context, const Run *run, size_t count) {
    Buffers *buffers = context;
    SumOnCpu *const *by_type = run->code;
    NumberType type = sum_type(run);
    by_type[type](buffers->numbers, count, &buffers->total);
    Sum sum = sum_of_bits(type, &buffers->total, (double)count);
    return type == NUMBER_INT ? (double)sum.whole : sum.real;
}

// A long double has 64 bits of precision, so it adds the ints and the floats with no rounding at all.
double cpu_true_sum(const void *buffers, NumberType type, size_t from, size_t to) {
    const void *numbers = ((const Buffers *)buffers)->numbers;
    long double sum = 0;
    for (size_t i = from; i < to; i++)
        sum += type == NUMBER_INT     ? (double)((const int *)numbers)[i]
               : type == NUMBER_FLOAT ? (double)((const float *)numbers)[i]
                                      : ((const double *)numbers)[i];
    return (double)sum;
}

static int repeats(const Run *run) {
    return repeats_for(sum_size(run));
}

const Problem sum_on_cpu = {.timing = TIMED_ON_CPU,
                            .buffer_knobs = 1 << REDUCTION_TYPE | 1 << REDUCTION_N,
                            .fits_smaller_sizes = true,
                            .open = open_buffers,
                            .close = close_buffers,
                            .reset = reset,
                            .run = call_rung,
                            .check = check,
                            .repeats = repeats};
