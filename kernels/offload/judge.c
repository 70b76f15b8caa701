#include <math.h>

#include "kernels/offload/offload.h"

enum { WAVE_SAMPLES = 4096 };

static bool square_is_exact(const Offload *job, size_t i) {
    if (job->type == NUMBER_INT)
        return ((const unsigned *)job->out)[i] == random_word(i) * random_word(i);
    if (job->type == NUMBER_FLOAT)
        return ((const float *)job->out)[i] == random_float(i) * random_float(i);
    return ((const double *)job->out)[i] == random_double(i) * random_double(i);
}

static double wave_at(const Offload *job, size_t i) {
    if (job->type == NUMBER_INT)
        return ((const int *)job->out)[i] / (double)WAVE_INT_SCALE;
    return job->type == NUMBER_FLOAT ? ((const float *)job->out)[i] : ((const double *)job->out)[i];
}

static double wave_error(const Offload *job, size_t i) {
    long double x = job->type == NUMBER_DOUBLE ? random_double(i) : random_float(i), exact = 0;
    for (int k = 1; k <= WAVES; k++)
        exact += sinl(k * x) * expl(-k * x);
    return (double)fabsl(wave_at(job, i) - exact);
}

// Every wave must have been written, which poison shows; an even sample and the last are worked out again.
Judgement offload_judge(const Offload *job) {
    if (job->op == OP_SUM)
        return judge_sum(job->type, job->inputs, job->n, job->sum);
    size_t n = job->n, bad = 0;
#pragma omp parallel for reduction(+ : bad) if (n > 1 << 16)
    for (size_t i = 0; i < n; i++)
        bad += job->op == OP_SQUARE ? !square_is_exact(job, i) : !(wave_at(job, i) > -1e-6 / 2);
    if (job->op == OP_SQUARE)
        return (Judgement){bad == 0, (double)bad / (double)n, 0};
    double bound = job->type == NUMBER_DOUBLE ? 1e-14
                   : job->fast_math           ? 2e-5
                                              : 4e-6,
           worst = wave_error(job, n - 1);
    for (size_t i = 0; i < n; i += n / WAVE_SAMPLES + 1)
        worst = fmax(worst, wave_error(job, i));
    return (Judgement){bad == 0 && worst <= bound, worst, bound};
}
