#include "kernels/offload/problem/work.h"

#include <stdlib.h>

void work_follow(Work *work, const Run *run) {
    const double *knob = run->settings.value;
    work->op = (OffloadOp)knob[OFFLOAD_OP];
    work->type = (NumberType)knob[OFFLOAD_TYPE];
    work->fast_math = mode_uses_knob(run->mode, OFFLOAD_FAST_MATH) && knob[OFFLOAD_FAST_MATH] == 1;
    work->n = (size_t)knob[OFFLOAD_N];
    work->passes = (int)knob[OFFLOAD_PASSES];
}

size_t work_in_bytes(const Work *work) {
    return work->n * number_size(work->type);
}

size_t work_out_bytes(const Work *work) {
    return work->op != OP_SUM ? work_in_bytes(work) : work->type == NUMBER_FLOAT ? 4 : 8;
}

// The output starts as all ones, which is a NaN. Its two spare elements leave room for a total.
bool work_allocate(Work *work, const Run *run, Error *error) {
    work_follow(work, run);
    if (!(work->in = numbers_on_host(work->type, work->n, error)) ||
        !(work->out = numbers_on_host(work->type, work->n + 2, error)))
        return false;
    memset(work->out, 0xff, (work->n + 2) * number_size(work->type));
    return true;
}

void work_free(Work *work) {
    free(work->in);
    free(work->out);
}
