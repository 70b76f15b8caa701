#include <math.h>

#include "kernels/offload/problem/work.h"

enum { WAVE_SAMPLES = 4096 };

static bool square_is_exact(const Work *work, size_t i) {
    if (work->type == NUMBER_INT)
        return ((const unsigned *)work->out)[i] == random_word(i) * random_word(i);
    if (work->type == NUMBER_FLOAT)
        return ((const float *)work->out)[i] == random_float(i) * random_float(i);
    return ((const double *)work->out)[i] == random_double(i) * random_double(i);
}

static double wave_at(const Work *work, size_t i) {
    if (work->type == NUMBER_INT)
        return ((const int *)work->out)[i] / (double)WAVE_INT_SCALE;
    return work->type == NUMBER_FLOAT ? ((const float *)work->out)[i] : ((const double *)work->out)[i];
}

static double wave_error(const Work *work, size_t i) {
    long double x = work->type == NUMBER_DOUBLE ? random_double(i) : random_float(i), exact = 0;
    for (int k = 1; k <= WAVES; k++)
        exact += sinl(k * x) * expl(-k * x);
    return (double)fabsl(wave_at(work, i) - exact);
}

// Every wave must have been written, which poison shows; an even sample and the last are worked out again.
Judgement work_judge(const Work *work) {
    if (work->op == OP_SUM)
        return judge_sum(work->type, work->inputs, work->n, sum_of_bits(work->type, work->out, work->depth));
    size_t n = work->n, bad = 0;
#pragma omp parallel for reduction(+ : bad) if (n > 1 << 16)
    for (size_t i = 0; i < n; i++)
        bad += work->op == OP_SQUARE ? !square_is_exact(work, i) : !(wave_at(work, i) > -1e-6 / 2);
    if (work->op == OP_SQUARE)
        return (Judgement){bad == 0, (double)bad / (double)n, 0};
    double bound = work->type == NUMBER_DOUBLE ? 1e-14
                   : work->fast_math           ? 2e-5
                                               : 4e-6,
           worst = wave_error(work, n - 1);
    for (size_t i = 0; i < n; i += n / WAVE_SAMPLES + 1)
        worst = fmax(worst, wave_error(work, i));
    return (Judgement){bad == 0 && worst <= bound, worst, bound};
}

bool work_check(const Problem *problem, void *buffers, Work *work, Fetch *fetch, const Run *run, Check *check,
                Error *error) {
    work_follow(work, run);
    if (fetch && !fetch(buffers, run, error))
        return false;
    Judgement timed = work_judge(work);
    *check = (Check){timed.ok, timed.error, timed.bound};
    memset(work->out, 0xff, work_out_bytes(work)); // so that the next check cannot pass on this result
    if (!timed.ok || work->op != OP_SUM)
        return true;
    work->inputs = INPUTS_EXACT;
    numbers_fill(work->in, work->type, work->inputs, work->n);
    bool ran = problem->reset(buffers, run, error) && problem->run(buffers, run, error) &&
               (!fetch || fetch(buffers, run, error));
    check->ok = ran && work_judge(work).ok;
    work->inputs = INPUTS_RANDOM;
    numbers_fill(work->in, work->type, work->inputs, work->n);
    memset(work->out, 0xff, work_out_bytes(work));
    return ran;
}
