#include "app/measure/ceilings.h"

#include "app/measure/sampling.h"

typedef struct {
    void *resources;
    Ceiling ceiling;
    double bytes;
} Copy;

static bool sample(void *context, double ms[MAX_PHASES], Error *error) {
    Copy *copy = context;
    return ceiling_kernels.run(copy->resources, copy->ceiling, ms, &copy->bytes, error);
}

static bool measure(const Job *job, double rates[CEILINGS], Error *error) {
    Copy copy = {ceiling_kernels.open(error)};
    double ms;
    for (; copy.resources && copy.ceiling < CEILINGS; copy.ceiling++) {
        if (!benchmark_median(job, (Benchmark){&copy, sample, .budget_ms = 60}, &ms, error))
            break;
        rates[copy.ceiling] = gb_per_s(copy.bytes, ms);
    }
    resources_close(copy.resources);
    return copy.ceiling == CEILINGS;
}

bool record_set_ceilings(Record *record, const Job *job, Error *error) {
    static const Figure *const names[CEILINGS] = {CEILING_FIGURES};
    static double rates[CEILINGS]; // one thread measures at a time
    static bool known;
    known = known || measure(job, rates, error);
    for (int i = 0; known && i < CEILINGS; i++)
        record_set_figure(record, names[i], rates[i]);
    return known;
}
