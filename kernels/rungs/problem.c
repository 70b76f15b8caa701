#include "kernels/rungs/problem.h"

#include <glib.h>
#include <string.h>

#include "base/host.h"

static const RungCode *registered;

void rung_register(const char *path, const Problem *problem, const void *code) {
    registered = g_memdup2(&(RungCode){path, problem, code, registered}, sizeof(RungCode));
}

const RungCode *rung_code_of(const char *path) {
    const RungCode *rung = registered;
    while (rung && strcmp(rung->path, path) != 0)
        rung = rung->next;
    return rung;
}

bool problem_time(const Problem *problem, void *buffers, const Run *run, bool traced, double ms[MAX_PHASES],
                  Error *error) {
    memset(ms, 0, MAX_PHASES * sizeof *ms);
    if (problem->timing != TIMED_ON_CPU)
        return problem_time_on_gpu(problem, buffers, run, traced, ms, error);
    int repeats = problem->repeats ? problem->repeats(run) : 1;
    double start = host_now_ms();
    for (int i = 0; i < repeats; i++)
        if (!problem->run(buffers, run, error))
            return false;
    ms[0] = (host_now_ms() - start) / repeats;
    return true;
}
