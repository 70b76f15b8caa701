#include <math.h>
#include <signal.h>

#include "app/homework/check.h"
#include "app/homework/sandbox.h"
#include "app/homework/step.h"
#include "app/record/counter.h"
#include "base/child.h"
#include "base/file.h"
#include "base/rows.h"

// Two kernels at once would spoil each other's times.
static GMutex one_at_a_time;

static Record *counters_of(const json_t *report) {
    Record *record = record_new(NULL, 0, &(Settings){0});
    for (int i = 0; counter_at(i); i++) {
        const Counter *counter = counter_at(i);
        const json_t *value = json_object_get(json_object_get(report, "counters"), counter->figure->name);
        if (json_is_number(value))
            record_set_figure(record, counter->figure, json_number_value(value));
    }
    record_set_text(record, figure_counters_missing, json_field_text(report, "counters_missing"));
    return record;
}

static bool run(const Checking *checking, bool with_counters, Error *error) {
    Verdict *verdict = checking->verdict;
    GpuResult *gpu = &verdict->gpu;
    g_auto(StepResult) result = {0};
    if (!step_write(checking, "device.cu", verdict->gpu_source, error) ||
        !step_write(checking, "kernel.txt", verdict->gpu_name, error) ||
        !step_run(checking, "petalscope-homework-gpu", with_counters ? "count" : "time", &result, error))
        return false;
    if (!report_take_problem(result.report, verdict)) {
        verdict->mistake.place.line = verdict->kernel_line;
    } else if (result.status == BY_SIGNAL + SIGALRM) {
        verdict_set_mistake(verdict, PROBLEM_ENDLESS, verdict->kernel_line,
                            "a later launch was still running on the GPU after %d s", MOST_LAUNCH_S);
    } else if (result.timed_out) {
        return fail(error, "its process was stopped after %d s", MOST_WALL_S);
    } else if (result.status > BY_SIGNAL) {
        return fail(error, "its process died (%s)", g_strsignal(result.status - BY_SIGNAL));
    } else if (!json_is_true(json_object_get(result.report, "done"))) {
        return fail(error, "its process ended early: %.200s", g_strchomp(result.output->str));
    } else {
        gpu->median_ms = report_number(result.report, "median_ms");
        gpu->at_full_size = json_is_true(json_object_get(result.report, "at_full_size"));
        g_strlcpy(gpu->size, json_field_text(result.report, "size"), sizeof gpu->size);
        gpu->counters = with_counters ? counters_of(result.report) : NULL;
    }
    g_strlcpy(gpu->device, json_field_text(result.report, "device"), sizeof gpu->device);
    return true;
}

Verdict *homework_check_on_gpu(const Verdict *passed, int gpu, bool with_counters, bool trust,
                               Cancel *cancel) {
    g_autoptr(Verdict) verdict = verdict_copy(passed);
    if (verdict->mistake.kind != PROBLEM_NONE || !verdict->ran)
        return g_steal_pointer(&verdict);
    Error error;
    char *folder = scratch_folder_make(&error);
    g_mutex_lock(&one_at_a_time);
    bool ran = folder && run(&(Checking){verdict, folder, trust, gpu, cancel}, with_counters, &error);
    g_mutex_unlock(&one_at_a_time);
    g_clear_pointer(&folder, scratch_folder_remove);
    if (!ran)
        g_snprintf(verdict->gpu.why_not, sizeof verdict->gpu.why_not, "not timed on the GPU: %.450s",
                   error.text);
    return cancel_raised(cancel) ? NULL : g_steal_pointer(&verdict);
}
