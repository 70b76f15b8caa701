#include <stdlib.h>
#include <string.h>

#include "app/lessons/offload/offload.h"
#include "app/measure/tracing.h"
#include "app/measure/workbench.h"
#include "kernels/device/rig.h"
#include "kernels/host/host.h"

enum { IN_SLOT, OUT_SLOT, GPU_SLOT, LARGE = 1 << 24 };

typedef struct {
    const Job *job;
    void *rig; // NULL on the CPU
    Offload work;
    Judgement judgement;
} Errand;

static bool reset(void *context, Fault *fault) {
    Errand *e = context;
    return !e->rig || offload_kernels.reset(e->rig, &e->work, fault);
}

static bool sample(void *context, double ms[MAX_PHASES], Fault *fault) {
    Errand *e = context;
    if (e->rig)
        return offload_kernels.trip(e->rig, &e->work, ms, fault);
    int repeats = e->work.mode == OFFLOAD_CPU ? repeats_for(e->work.n) : 1;
    double start = host_now_ms();
    for (int i = 0; i < repeats; i++)
        offload_on_cpu(&e->work);
    ms[COST_WHOLE] = (host_now_ms() - start) / repeats;
    return true;
}

static bool judge(Errand *e, Fault *fault) {
    if (e->work.mode == OFFLOAD_RESIDENT && !offload_kernels.fetch(e->rig, &e->work, fault))
        return false;
    e->judgement = offload_judge(&e->work);
    return true;
}

// Rounding can hide a lost element of a sum, so the same code also adds inputs that round nothing.
static bool check_exact_sum(Errand e, bool *ok, Fault *fault) {
    double ms[MAX_PHASES];
    e.work.inputs = INPUTS_EXACT;
    numbers_fill(e.work.in, e.work.type, INPUTS_EXACT, e.work.n);
    bool ran = reset(&e, fault) && sample(&e, ms, fault) && judge(&e, fault);
    numbers_fill(e.work.in, e.work.type, INPUTS_RANDOM, e.work.n);
    *ok = e.judgement.ok;
    return ran;
}

static bool check(void *context, bool *ok, Fault *fault) {
    Errand *e = context;
    if (!judge(e, fault))
        return false;
    *ok = e->judgement.ok;
    return !*ok || e->work.op != OP_SUM || check_exact_sum(*e, ok, fault);
}

// The largest sizes are slow, and need no warming up after the smaller ones.
static bool measure_size(void *context, int point, double row[MAX_SWEEP_COLUMNS], Fault *fault) {
    Errand e = *(Errand *)context;
    e.work.n = point == 0 ? OFFLOAD_SMALLEST : (size_t)16 << 2 * point;
    Measurement result;
    Trial trial = {
        &e, sample, NULL, reset, .glance = e.work.n >= LARGE, .budget_ms = e.work.n >= LARGE ? 120 : 6};
    if (!harness_measure(e.job, trial, &result, fault))
        return false;
    row[0] = (double)e.work.n;
    for (int cost = 0; cost < COSTS; cost++)
        row[FIRST_COST_COLUMN + cost] = result.phase[cost].median;
    return true;
}

static bool open_buffers(Workbench *workbench, Errand *e, Fault *fault) {
    Offload largest = e->work;
    largest.n = e->job->without_sweeps ? largest.n : MAX(largest.n, OFFLOAD_LARGEST);
    for (int i = IN_SLOT; i <= (e->work.mode >= OFFLOAD_GPU ? GPU_SLOT : OUT_SLOT); i++) {
        Slot *slot = &workbench->slots[i];
        if (!slot_holds(slot, i == GPU_SLOT ? rig_close : free, "%d %zu", largest.type, largest.n))
            slot->rig = i == GPU_SLOT ? offload_kernels.open(&largest, fault)
                                      : numbers_on_host(largest.type, largest.n, fault);
        if (!slot->rig)
            return false;
    }
    e->work.in = workbench->slots[IN_SLOT].rig;
    e->work.out = memset(workbench->slots[OUT_SLOT].rig, 0xff, e->work.n * number_size(e->work.type));
    e->rig = e->work.mode >= OFFLOAD_GPU ? workbench->slots[GPU_SLOT].rig : NULL;
    return true;
}

bool offload_poll(void *workbench, const Job *job, Record *record, Fault *fault) {
    static const char *const costs[COSTS] = {NULL,        "malloc_ms",   "upload_ms",
                                             "kernel_ms", "download_ms", "free_ms"};
    const double *knob = job->settings.value;
    Errand e = {job,
                .work = {(OffloadMode)job->mode, (OffloadOp)knob[OFFLOAD_OP], (NumberType)knob[OFFLOAD_TYPE],
                         job->mode >= OFFLOAD_GPU && knob[OFFLOAD_FAST_MATH] == 1, (size_t)knob[OFFLOAD_N]}};
    Trial trial = {&e, sample, check, reset};
    Measurement result;
    if (!open_buffers(workbench, &e, fault) || !harness_measure(job, trial, &result, fault) ||
        (e.rig && workbench_wants_trace(workbench, job, record) &&
         !trace_trial(trial, false, record, NULL, fault)))
        return false;
    record->ok = result.ok;
    record_set_summary(record, result.phase[COST_WHOLE]);
    for (int cost = COST_MALLOC; e.rig && cost < COSTS; cost++)
        record_set_figure(record, costs[cost], result.phase[cost].median);
    record_set_figure(record, "max_error", e.judgement.error);
    record_set_figure(record, "error_bound", e.judgement.bound);
    record_set_figure(record, "threads", e.rig ? NAN : job->mode == OFFLOAD_CPU ? 1 : host_openmp_threads());
    g_autofree char *key = sweep_key(job, OFFLOAD_N);
    return workbench_sweep(workbench, job,
                           (Sweep){"sweep", key, OFFLOAD_POINTS, FIRST_COST_COLUMN + COSTS, &e, measure_size},
                           record, fault);
}

double offload_crossover(const Series *challenger, const Series *holder) {
    if (challenger->rows < OFFLOAD_POINTS || holder->rows < OFFLOAD_POINTS)
        return NAN;
    double lead_after = NAN;
    for (int row = OFFLOAD_POINTS - 1; row >= 0; row--) {
        double lead =
            log(series_at(holder, row, FIRST_COST_COLUMN) / series_at(challenger, row, FIRST_COST_COLUMN));
        double size = series_at(holder, row, 0);
        if (lead <= 0)
            return isnan(lead_after)
                       ? INFINITY
                       : size * pow(series_at(holder, row + 1, 0) / size, lead / (lead - lead_after));
        lead_after = lead;
    }
    return 0;
}
