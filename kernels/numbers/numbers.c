#include "kernels/numbers/numbers.h"

#include <math.h>
#include <stdlib.h>

#include "kernels/host/host.h"

void *numbers_on_host(NumberType type, size_t n, Fault *fault) {
    if (!host_has_room((double)n * (double)number_size(type), fault))
        return NULL;
    void *numbers = aligned_alloc(64, (n * number_size(type) + 63) / 64 * 64);
    if (!numbers) {
        fail(fault, "out of host memory");
        return NULL;
    }
#pragma omp parallel for if (n > 1 << 16)
    for (size_t i = 0; i < n; i++) {
        if (type == NUMBER_INT)
            ((int *)numbers)[i] = random_int(i);
        else if (type == NUMBER_FLOAT)
            ((float *)numbers)[i] = random_float(i);
        else
            ((double *)numbers)[i] = random_double(i);
    }
    return numbers;
}

static __int128 steps_in(NumberType type, size_t n) {
    __int128 steps = 0;
#pragma omp parallel for reduction(+ : steps) if (n > 1 << 16)
    for (size_t i = 0; i < n; i++)
        steps += type == NUMBER_INT     ? random_int(i)
                 : type == NUMBER_FLOAT ? (int64_t)(random_word(i) >> 8)
                                        : random_double_steps(i);
    return steps;
}

// Every mode asks for the same few sizes.
static __int128 remembered_steps(NumberType type, size_t n) {
    enum { PLACES = 61 };
    static struct {
        size_t n;
        __int128 steps;
    } known[NUMBER_TYPES][PLACES];
    if (known[type][n % PLACES].n != n) {
        known[type][n % PLACES].n = n;
        known[type][n % PLACES].steps = steps_in(type, n);
    }
    return known[type][n % PLACES].steps;
}

// The inputs are not negative, so each addition on an input's way can cost it one rounding, and no more.
Judgement judge_sum(NumberType type, size_t n, Sum sum) {
    __int128 steps = remembered_steps(type, n);
    if (type == NUMBER_INT)
        return (Judgement){sum.whole == steps,
                           fabs((double)(sum.whole - steps)) / fmax(fabs((double)steps), 1), 0};
    long double unit = type == NUMBER_FLOAT ? 0x1p-24L : 0x1p-53L, exact = (long double)steps * unit;
    double error = (double)(fabsl(sum.real - exact) / fmaxl(exact, unit)),
           bound = expm1(sum.depth * (double)unit);
    return (Judgement){error <= bound, error, bound};
}
