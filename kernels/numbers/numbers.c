#include "kernels/numbers/numbers.h"

#include <math.h>
#include <stdlib.h>

#include "base/host.h"

void numbers_fill(void *numbers, NumberType type, Inputs inputs, size_t n) {
#pragma omp parallel for if (n > 1 << 16)
    for (size_t i = 0; i < n; i++)
        set_input(numbers, type, inputs, i, n);
}

void *numbers_on_host(NumberType type, size_t n, Error *error) {
    if (!host_has_room((double)n * (double)number_size(type), error))
        return NULL;
    void *numbers = aligned_alloc(64, (n * number_size(type) + 63) / 64 * 64);
    if (!numbers) {
        fail(error, "out of host memory");
        return NULL;
    }
    numbers_fill(numbers, type, INPUTS_RANDOM, n);
    return numbers;
}

static __int128 steps_in(NumberType type, Inputs inputs, size_t n) {
    __int128 steps = 0;
#pragma omp parallel for reduction(+ : steps) if (n > 1 << 16)
    for (size_t i = 0; i < n; i++)
        steps += inputs == INPUTS_EXACT ? exact_input(type, i, n)
                 : type == NUMBER_INT   ? random_int(i)
                 : type == NUMBER_FLOAT ? (int64_t)(random_word(i) >> 8)
                                        : random_double_steps(i);
    return steps;
}

// Every mode asks for the same few sizes.
static __int128 remembered_steps(NumberType type, Inputs inputs, size_t n) {
    enum { PLACES = 61 };
    static struct Known {
        size_t n;
        __int128 steps;
    } table[NUMBER_TYPES][INPUT_KINDS][PLACES];
    struct Known *known = &table[type][inputs][n % PLACES];
    if (known->n != n)
        *known = (struct Known){n, steps_in(type, inputs, n)};
    return known->steps;
}

// The inputs are not negative, so each addition on an input's way can cost it one rounding, and no more.
Judgement judge_sum(NumberType type, Inputs inputs, size_t n, Sum sum) {
    __int128 steps = remembered_steps(type, inputs, n);
    if (type == NUMBER_INT)
        return (Judgement){sum.whole == steps,
                           fabs((double)(sum.whole - steps)) / fmax(fabs((double)steps), 1), 0};
    long double rounding = type == NUMBER_FLOAT ? 0x1p-24L : 0x1p-53L;
    long double step = inputs == INPUTS_EXACT ? 1 : rounding, true_sum = (long double)steps * step;
    double error = (double)(fabsl(sum.real - true_sum) / fmaxl(true_sum, step));
    double bound = inputs == INPUTS_EXACT ? 0 : expm1(sum.depth * (double)rounding);
    return (Judgement){error <= bound, error, bound};
}
