#include "app/measure/driver.h"

#include <math.h>

#include "app/measure/ceilings.h"
#include "app/measure/counting.h"
#include "app/measure/tracing.h"
#include "base/host.h"

enum { RETRACE_MS = 8000, WARM_UP_SIZE = 4096 };

static bool reset(void *context, Error *error) {
    Case *subject = context;
    return !subject->problem->reset || subject->problem->reset(subject->buffers, &subject->run, error);
}

static bool sample(void *context, double ms[MAX_PHASES], Error *error) {
    Case *subject = context;
    return problem_time(subject->problem, subject->buffers, &subject->run, false, ms, error);
}

static bool sample_traced(void *context, double ms[MAX_PHASES], Error *error) {
    Case *subject = context;
    return problem_time(subject->problem, subject->buffers, &subject->run, true, ms, error);
}

static bool check(void *context, bool *ok, Error *error) {
    Case *subject = context;
    subject->check = (Check){0};
    bool judged = subject->problem->check(subject->buffers, &subject->run, &subject->check, error);
    *ok = subject->check.ok;
    return judged;
}

bool driver_measure(Case *subject, Measurement *result, Error *error) {
    Benchmark benchmark = {subject,
                           sample,
                           subject->problem->check ? check : NULL,
                           reset,
                           .rough = subject->rough,
                           .budget_ms = subject->budget_ms};
    return benchmark_measure(subject->job, benchmark, result, error);
}

bool driver_median(Case subject, const Problem *problem, double budget_ms, double *ms, Error *error) {
    subject.problem = problem;
    subject.budget_ms = budget_ms;
    Measurement result;
    if (!driver_measure(&subject, &result, error))
        return false;
    *ms = result.phase[0].median;
    return !problem->check || result.ok || fail(error, "the result of '%s' is wrong", problem->name);
}

bool driver_trace(Case *subject, bool with_faults, Record *record, Trace *trace, Error *error) {
    return trace_benchmark((Benchmark){subject, sample_traced, NULL, reset}, with_faults, record, trace,
                           error);
}

// A lesson keeps one set of buffers on each processor.
static bool open_buffers(Case *subject, Error *error) {
    return driver_open(subject, subject->problem->timing == TIMED_ON_CPU ? "CPU buffers" : "GPU buffers",
                       error);
}

bool driver_open_for_run(Case *subject, Error *error) {
    return subject->problem->fits_smaller_sizes || open_buffers(subject, error);
}

static double *size_of(Case *subject) {
    const Lesson *lesson = subject->job->lesson;
    return &subject->run.settings.value[lesson_knob_index(lesson, lesson_size_knob(lesson))];
}

// The better of two runs, since threads that have to wake up make one look slow.
static bool time_at_size(void *context, double size, double *best_ms, Error *error) {
    Case subject = *(Case *)context;
    *size_of(&subject) = size;
    *best_ms = INFINITY;
    if (!driver_open_for_run(&subject, error))
        return false;
    const Problem *part = subject.job->lesson->experiment->shrink_gpu_by;
    if (part && subject.problem->timing != TIMED_ON_CPU)
        subject.problem = part;
    for (int attempt = 0; attempt < 2; attempt++) {
        double ms[MAX_PHASES];
        if (cancel_raised(subject.job->cancel))
            return fail(error, "cancelled");
        if (!reset(&subject, error) || !sample(&subject, ms, error))
            return false;
        *best_ms = fmin(*best_ms, ms[0]);
    }
    return true;
}

// Shrinks the case's size if it is too slow. The answer is kept, so that the size stands still on screen.
static bool shrink_once(Case *subject, Shrink rule, Error *error) {
    g_autofree char *key = case_key(subject, MAX_KNOBS), *name = g_strconcat("size of ", key, NULL);
    double size;
    if (!driver_kept(subject->driver, name)) {
        if (!shrink_size(rule, time_at_size, subject, *size_of(subject), &size, error))
            return false;
        driver_keep(subject->driver, name, g_memdup2(&size, sizeof size), g_free);
    }
    *size_of(subject) = *(const double *)driver_kept(subject->driver, name);
    return true;
}

bool driver_fit(Case *subject, Error *error) {
    const Experiment *experiment = subject->job->lesson->experiment;
    return (!experiment->shrink || shrink_once(subject, experiment->shrink(subject->run.mode), error)) &&
           driver_open_for_run(subject, error);
}

// Opens the buffers, and leaves the case at the size that will run. `largest` is the most that a sweep may
// try.
static bool prepare(Case *subject, Sweep sweep, double *largest, Record *record, Error *error) {
    const Lesson *lesson = subject->job->lesson;
    int size_knob = lesson_knob_index(lesson, lesson_size_knob(lesson));
    *largest = INFINITY;
    if (size_knob < 0)
        return open_buffers(subject, error);
    double wanted = *size_of(subject);
    bool sweeps_size = sweep.values && sweep.knob == size_knob && !sweep.measure_row;
    if (sweeps_size)
        *size_of(subject) = fmax(wanted, sweep.values[sweep.count - 1]);
    Shrink rule = lesson->experiment->shrink ? lesson->experiment->shrink(subject->run.mode) : (Shrink){0};
    if ((subject->problem->fits_smaller_sizes && !open_buffers(subject, error)) ||
        !shrink_once(subject, rule, error))
        return false;
    if (sweeps_size)
        *largest = *size_of(subject);
    *size_of(subject) = fmin(wanted, *size_of(subject));
    if (lesson->experiment->shrink)
        record_set_size_used(record, wanted, *size_of(subject), rule.why ? rule.why : "");
    return driver_open_for_run(subject, error);
}

// A rough measurement has no warm-up of its own. This loads the kernels, at a size that costs nothing.
static bool warm_up_briefly(Case subject, Error *error) {
    double ms[MAX_PHASES];
    if (subject.job->lesson->experiment->shrink) // shrinking has run it already
        return true;
    *size_of(&subject) = fmin(*size_of(&subject), WARM_UP_SIZE);
    return reset(&subject, error) && sample(&subject, ms, error);
}

static bool measure(Case *subject, Record *record, Error *error) {
    const Experiment *experiment = subject->job->lesson->experiment;
    subject->rough = job_wants_rough_result(subject->job) && experiment->starts_rough &&
                     experiment->starts_rough(&subject->run);
    if (experiment->before_measuring)
        experiment->before_measuring(subject);
    Measurement result;
    if ((subject->rough && !warm_up_briefly(*subject, error)) || !driver_measure(subject, &result, error))
        return false;
    record->ok = result.ok;
    record->complete = !subject->rough || experiment->rough_is_enough;
    record_set_summary(record, result.phase[0]);
    for (const Phase *phase = subject->problem->phases; phase && phase->name; phase++)
        if (experiment->phase_figures[phase->slot])
            record_set_figure(record, experiment->phase_figures[phase->slot],
                              result.phase[phase->slot].median);
    if (experiment->bytes)
        record_set_figure(record, figure_gb_per_s,
                          gb_per_s(experiment->bytes(&subject->run), result.phase[0].median));
    return true;
}

bool driver_trace_is_due(Driver *driver, const Job *job, const Record *record) {
    const double *traced_ms = driver_kept(driver, "last trace");
    double now = host_now_ms();
    bool stale = job->kind == JOB_SHOWN && (!traced_ms || now - *traced_ms > RETRACE_MS);
    if (record->spans->len > 0 && !stale)
        return false;
    driver_keep(driver, "last trace", g_memdup2(&now, sizeof now), g_free);
    return true;
}

static bool trace_if_due(Case *subject, Record *record, Error *error) {
    if (subject->problem->timing == TIMED_ON_CPU ||
        !driver_trace_is_due(subject->driver, subject->job, record))
        return true;
    const Experiment *experiment = subject->job->lesson->experiment;
    return experiment->trace ? experiment->trace(subject, record, error)
                             : driver_trace(subject, false, record, NULL, error);
}

// Kernels that move bytes are held against a plain copy.
static bool add_kernel_figures(const Case *subject, Record *record, Error *error) {
    if (subject->problem->timing != TIMED_KERNELS)
        return true;
    record_set_figure(record, figure_kernel_ms, record_figure(record, figure_median_ms));
    if (!subject->job->lesson->experiment->bytes)
        return true;
    if (!record_set_ceilings(record, subject->job, error))
        return false;
    record_set_figure(record, figure_limit_share,
                      record_figure(record, figure_gb_per_s) / record_figure(record, figure_copy_gb_per_s));
    return true;
}

static bool count_if_due(Case subject, Record *record, Error *error) {
    if (subject.problem->timing == TIMED_ON_CPU || !counters_are_due(subject.job, record))
        return true;
    const Problem *part = subject.job->lesson->experiment->count_gpu_by;
    subject.problem = part ? part : subject.problem;
    return counters_add(subject.job, (Benchmark){&subject, sample_traced, NULL, reset}, record, error);
}

bool driver_read_counter(Case *subject, const Figure *figure, double *value, Error *error) {
    const Job *job = subject->job;
    g_autoptr(Record) counted = record_new(job->lesson, job->mode, &subject->run.settings);
    if (!job->without_counters &&
        !counters_add(job, (Benchmark){subject, sample_traced, NULL, reset}, counted, error))
        return false;
    *value = record_figure(counted, figure);
    return true;
}

bool driver_poll(Driver *driver, const Job *job, Record *record, Error *error) {
    const Experiment *experiment = job->lesson->experiment;
    const Mode *mode = &job->lesson->modes[job->mode];
    if (*mode_says(mode, "program") && experiment->run_program)
        return experiment->run_program(job, record, error);
    const RungCode *rung = rung_code_of(mode->source.path);
    if (!rung)
        return fail(error, "%s is not compiled into this program", mode->source.path);
    Case subject = {
        driver, job, rung->problem,
        .run = {mode, rung->code, job->settings, .passed_before = job->previous && job->previous->ok}};
    Sweep sweep = experiment->sweep && !job->without_sweeps ? experiment->sweep(mode) : (Sweep){0};
    double largest;
    return prepare(&subject, sweep, &largest, record, error) && measure(&subject, record, error) &&
           trace_if_due(&subject, record, error) && add_kernel_figures(&subject, record, error) &&
           count_if_due(subject, record, error) &&
           (!experiment->add_figures || experiment->add_figures(&subject, record, error)) &&
           (!sweep.values || driver_sweep(&subject, sweep, largest, record, error));
}
