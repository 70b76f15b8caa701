#include "app/measure/ceilings.h"

#include "app/measure/harness.h"

typedef struct {
    void *rig;
    Ceiling ceiling;
    double bytes;
} Copy;

static bool sample(void *context, double ms[MAX_PHASES], Fault *fault) {
    Copy *copy = context;
    return ceiling_kernels.run(copy->rig, copy->ceiling, ms, &copy->bytes, fault);
}

static bool measure(const Job *job, double rates[CEILINGS], Fault *fault) {
    Copy copy = {ceiling_kernels.open(fault)};
    double ms;
    for (; copy.rig && copy.ceiling < CEILINGS; copy.ceiling++) {
        if (!harness_median(job, (Trial){&copy, sample, .budget_ms = 60}, &ms, fault))
            break;
        rates[copy.ceiling] = gb_per_s(copy.bytes, ms);
    }
    rig_close(copy.rig);
    return copy.ceiling == CEILINGS;
}

bool record_set_ceilings(Record *record, const Job *job, Fault *fault) {
    static const char *const names[CEILINGS] = {CEILING_FIGURES};
    static double rates[CEILINGS]; // one thread measures at a time
    static bool known;
    known = known || measure(job, rates, fault);
    for (int i = 0; known && i < CEILINGS; i++)
        record_set_figure(record, names[i], rates[i]);
    return known;
}
