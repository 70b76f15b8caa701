// petalscope-cpu: runs one GPU rung on the CPU runner, and prints what it found as JSON. docs/cpu-runner.md
// has the fields. It is a program of its own, since the runner's hooks cannot share a process with threads or
// sanitizers.
#include <stdio.h>
#include <string.h>

#include "app/record/rung_file.h"
#include "base/log.h"
#include "kernels/cpu_runner/cpu_runner.h"
#include "kernels/device/device.h"
#include "kernels/rungs/problem.h"

enum { FIRST_VALUE = 5, MOST_NOTES = 1 << 14 };

// A block of a tuned kernel may do much work, and several blocks run at once.
enum { MOST_STEPS = 1 << 26 };

// The report must fit in what its reader keeps of a child's output. The first warps are listed first.
enum { MOST_REQUESTS = 2300 };

static bool find_rung(const char *lesson, const char *name, Mode *mode, Error *error) {
    g_autoptr(GArray) modes = rung_files_of(lesson, error);
    for (unsigned i = 0; modes && i < modes->len; i++) {
        *mode = g_array_index(modes, Mode, i);
        if (strcmp(mode->name, name) == 0 && rung_code_of(mode->source.path))
            return true;
    }
    return modes && refuse(error, "%s / %s is not built for the CPU runner", lesson, name);
}

static json_t *notes_of(const Problem *problem, const Run *run) {
    g_autofree double *values = g_new(double, MOST_NOTES);
    size_t count = problem->take_notes ? problem->take_notes(run, values, MOST_NOTES) : 0;
    json_t *notes = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(notes, json_real(values[i]));
    return notes;
}

// The counts are the rung's alone, without those of filling and checking. NULL if it could not be run.
static json_t *run_on(void *buffers, const Problem *problem, const Run *run, bool watch, Error *error) {
    double ms[MAX_PHASES];
    if (problem->reset && !problem->reset(buffers, run, error))
        return NULL;
    cpu_runner_clear();
    cpu_runner_set_options(
        (CpuOptions){.watch = watch, .step_limit = MOST_STEPS, .watch_limit = MOST_REQUESTS});
    bool ran = problem_time(problem, buffers, run, true, ms, error);
    json_auto_t *report = cpu_runner_json();
    cpu_runner_set_options((CpuOptions){0});
    Check check = {0};
    if (ran && watch)
        json_object_set_new(report, "notes", notes_of(problem, run));
    else if (ran)
        ran = problem->check(buffers, run, &check, error);
    if (cpu_runner_problem())
        return cpu_runner_json();
    if (!watch)
        json_object_set_new(report, "ok", json_boolean(check.ok));
    return ran ? json_incref(report) : NULL;
}

static json_t *run_rung(char **words, int count, Error *error) {
    Mode mode = {0};
    DeviceInfo device;
    if (!find_rung(words[2], words[3], &mode, error) || !device_open(0, &device, error))
        return NULL;
    const RungCode *rung = rung_code_of(mode.source.path);
    mode.unused_knobs = (unsigned)g_ascii_strtoull(words[4], NULL, 10);
    Run run = {&mode, rung->code};
    for (int i = FIRST_VALUE; i < count; i++)
        run.settings.value[i - FIRST_VALUE] = g_ascii_strtod(words[i], NULL);
    void *buffers = rung->problem->open(&run, error);
    json_t *report =
        buffers ? run_on(buffers, rung->problem, &run, strcmp(words[1], "watch") == 0, error) : NULL;
    if (buffers)
        rung->problem->close(buffers);
    return report ? report : cpu_runner_problem() ? cpu_runner_json() : NULL;
}

int main(int argc, char **argv) {
    if (argc < FIRST_VALUE || argc > FIRST_VALUE + MAX_KNOBS) {
        complain(
            "usage: petalscope-cpu check|watch LESSON MODE UNUSED-KNOBS KNOB-VALUE...; petalscope starts it");
        return STATUS_USAGE;
    }
    Error error = {"it failed without a reason"};
    json_auto_t *report = run_rung(argv, argc, &error);
    if (!report)
        report = json_pack("{ss sb}", "error", error.text, "refused", error.refused);
    bool printed =
        json_dumpf(report, stdout, JSON_COMPACT) == 0 && putchar('\n') != EOF && fflush(stdout) == 0;
    return printed ? STATUS_OK : STATUS_FAILED;
}
