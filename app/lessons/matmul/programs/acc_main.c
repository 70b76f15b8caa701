// petalscope-acc: matrix multiply by OpenACC directives. It is a program of its own because GCC's offloading
// needs its own link, and may be missing.
#include <openacc.h>

#include "app/lessons/matmul/programs/helper.h"
#include "base/host.h"
#include "base/log.h"
#include "kernels/matmul/problem/acc.h"

typedef struct {
    const Problem *problem;
    void *buffers; // NULL until the first run
    Run run;
} Subject;

static double multiplying_since_ms, multiplying_ms;

void multiplying_begins(void) {
    multiplying_since_ms = host_now_ms();
}

void multiplying_ends(void) {
    multiplying_ms += host_now_ms() - multiplying_since_ms;
}

static bool run(void *context, int n, double ms[2], Error *error) {
    Subject *subject = context;
    const Problem *problem = subject->problem;
    if (matrix_side(&subject->run) != n) {
        g_clear_pointer(&subject->buffers, problem->close);
        subject->run.settings.value[MATMUL_N] = n;
        subject->buffers = problem->open(&subject->run, error);
    }
    double phases[MAX_PHASES];
    multiplying_ms = 0;
    if (!subject->buffers || !problem->reset(subject->buffers, &subject->run, error) ||
        !problem_time(problem, subject->buffers, &subject->run, false, phases, error))
        return false;
    ms[0] = phases[0];
    ms[1] = multiplying_ms;
    return true;
}

static bool check(void *context, Check *result, Error *error) {
    Subject *subject = context;
    return subject->problem->check(subject->buffers, &subject->run, result, error);
}

// OpenACC falls back to the host without a word, so ask the region itself.
static bool runs_on_gpu(void) {
    int elsewhere = 0;
#pragma acc parallel copyout(elsewhere)
    elsewhere = acc_on_device(acc_device_not_host);
    return elsewhere;
}

static bool find_gpu(int first_gpu, DeviceInfo *gpu) {
    int gpus = g_getenv("ACC_DEVICE_TYPE") ? 0 : acc_get_num_devices(acc_device_nvidia);
    if (gpus > 0)
        acc_set_device_num(first_gpu % gpus, acc_device_nvidia);
    if (!runs_on_gpu())
        return false;
    *gpu = (DeviceInfo){acc_get_device_num(acc_device_nvidia)};
    const char *name = acc_get_property_string(gpu->ordinal, acc_device_nvidia, acc_property_name);
    g_strlcpy(gpu->name, name ? name : "a GPU", sizeof gpu->name);
    return true;
}

// NULL if it could not be measured.
static Record *measure(const Mode *mode, const HelperOptions *options, const DeviceInfo *gpu, Error *error) {
    const RungCode *rung = rung_code_of(mode->source.path);
    Subject subject = {rung->problem, .run = {mode, rung->code}};
    HelperResult result;
    bool measured = helper_measure((HelperBenchmark){&subject, run, check}, options, &result, error);
    g_clear_pointer(&subject.buffers, rung->problem->close);
    return measured ? helper_record(mode, options, &result, gpu, gpu ? "the GPU" : "the host, 1 thread")
                    : NULL;
}

static bool measure_all(const HelperOptions *options, bool *right, Error *error) {
    DeviceInfo gpu;
    bool on_gpu = find_gpu(options->first_gpu, &gpu);
    g_autoptr(Recording) recording = recording_new();
    for (int i = 0; i < helper_lesson.mode_count; i++) {
        if (!helper_runs(options, &helper_lesson.modes[i]))
            continue;
        g_autoptr(Record) record = measure(&helper_lesson.modes[i], options, on_gpu ? &gpu : NULL, error);
        if (!record)
            return false;
        *right = *right && record->ok;
        recording_add(recording, record);
    }
    return helper_write(options, recording, error);
}

int main(int argc, char **argv) {
    HelperOptions options;
    Error error;
    bool valid = helper_parse("acc", argc, argv, &options, &error), right = true;
    if (valid && options.help)
        helper_print_usage(&options, "petalscope-acc");
    if (valid &&
        (options.help || (helper_can_write(&options, &error) && measure_all(&options, &right, &error))))
        return right ? STATUS_OK : STATUS_FAILED;
    complain("%s", error.text);
    return valid ? STATUS_FAILED : STATUS_USAGE;
}
