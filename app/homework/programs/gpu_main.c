// petalscope-homework-gpu: confines itself, compiles device.cu with NVRTC, and runs it. helper.h has its
// words.
//   compile  only compiles, which needs no GPU
//   time     checks it at growing sizes, and times it at the last
//   count    also reads the hardware counters there
#include <stdlib.h>
#include <unistd.h>

#include "app/homework/programs/helper.h"
#include "app/measure/counting.h"
#include "base/host.h"
#include "base/log.h"
#include "kernels/device/device.h"
#include "kernels/exercises/user_kernel.h"

// A step multiplies the work by 8 at most, so no launch should take much over a third of a second.
enum { SLOW_LAUNCH_MS = 40 };
enum { LEAST_SAMPLES = 3, MOST_SAMPLES = 31, SAMPLING_MS = 400, USUAL_ARCHITECTURE = 90 };

typedef struct {
    const Helper *helper;
    const UserKernel *kernel;
    Trial trial;
    UserArrays *arrays;
} Attempt;

// The process ends at once, which is what stops a kernel that is still running.
static _Noreturn void end_with_problem(const Helper *helper, json_t *problem) {
    helper_report(helper, json_pack("{so}", "problem", problem));
    _exit(STATUS_OK);
}

static bool reset(void *attempt, Error *error) {
    return user_arrays_reset(((Attempt *)attempt)->arrays, error);
}

static bool launch(void *context, Error *error) {
    Attempt *attempt = context;
    LaunchEnd end = user_kernel_try(attempt->kernel, attempt->arrays, 1000 * MOST_LAUNCH_S, error);
    static const char *const problems[LAUNCH_FAILED + 1] = {[LAUNCH_REFUSED] = "setup",
                                                            [LAUNCH_FAULTED] = "out-of-bounds",
                                                            [LAUNCH_TRAPPED] = "wrong",
                                                            [LAUNCH_ENDLESS] = "endless"};
    if (problems[end])
        end_with_problem(attempt->helper,
                         json_pack("{ss so so}", "kind", problems[end], "message", json_text(error->text),
                                   "size", size_json(&attempt->trial)));
    return end == LAUNCH_DONE;
}

static bool check_output(Attempt *attempt, Error *error) {
    g_autofree void *output = g_malloc(attempt->trial.output_bytes);
    if (!user_arrays_fetch_output(attempt->arrays, output, error))
        return false;
    json_t *wrong = wrong_output_json(&attempt->trial, output);
    if (wrong)
        end_with_problem(attempt->helper, wrong);
    return true;
}

// The stopwatch waits with no limit, so an alarm ends the process if the launch does not end.
static bool time_once(Attempt *attempt, double *ms, Error *error) {
    alarm(MOST_LAUNCH_S);
    bool timed = reset(attempt, error) && user_kernel_time(attempt->kernel, attempt->arrays, ms, error);
    alarm(0);
    return timed;
}

static bool time_often(Attempt *attempt, bool at_full_size, Error *error) {
    double samples[MOST_SAMPLES], until_ms = host_now_ms() + SAMPLING_MS;
    int count = 0;
    while (count < LEAST_SAMPLES || (count < MOST_SAMPLES && host_now_ms() < until_ms))
        if (!time_once(attempt, &samples[count++], error))
            return false;
    helper_report(attempt->helper,
                  json_pack("{sf so sb}", "median_ms", summarise(samples, count).median, "size",
                            size_json(&attempt->trial), "at_full_size", at_full_size));
    return check_output(attempt, error);
}

// Counters that cannot be read cost only themselves.
static void count(Attempt *attempt) {
    g_autoptr(Record) record = record_new(NULL, 0, &(Settings){0});
    Error why_not = {""};
    json_t *counters = json_object();
    if (counters_read((CountedWork){attempt, reset, launch}, record, &why_not))
        for (int i = 0; counter_at(i); i++)
            json_set_figure(counters, counter_at(i)->figure->name,
                            record_figure(record, counter_at(i)->figure));
    helper_report(attempt->helper, json_pack("{so so}", "counters", counters, "counters_missing",
                                             json_text(json_object_size(counters) > 0 ? "" : why_not.text)));
}

static bool grow(const Helper *helper, const UserKernel *kernel, Error *error) {
    const Shape *sizes = helper->exercise->gpu_sizes;
    bool goes_on = true, works = true;
    for (int size = 0; works && goes_on; size++) {
        Attempt attempt = {helper, kernel, trial_open(helper->exercise, sizes[size])};
        bool is_last = size + 1 == MOST_SIZES || sizes[size + 1].rows == 0;
        double ms = 0;
        attempt.arrays = user_arrays_open(&attempt.trial, error);
        works = attempt.arrays && reset(&attempt, error) && launch(&attempt, error) &&
                check_output(&attempt, error) && time_once(&attempt, &ms, error);
        goes_on = !is_last && ms < SLOW_LAUNCH_MS;
        works = works && (goes_on || time_often(&attempt, is_last, error));
        if (works && !goes_on && g_str_equal(helper->step, "count"))
            count(&attempt);
        g_clear_pointer(&attempt.arrays, user_arrays_close);
        trial_close(&attempt.trial);
    }
    return works;
}

static bool run(const Helper *helper, Error *error) {
    g_autofree char *source = NULL, *name = NULL;
    if (!g_file_get_contents("device.cu", &source, NULL, NULL) ||
        !g_file_get_contents("kernel.txt", &name, NULL, NULL))
        return fail(error, "cannot read the kernel's text");
    if (!sandbox_enter(SANDBOX_GPU, TOOLKIT_HOME, helper->trust, error))
        return false;
    if (g_str_equal(helper->step, "compile"))
        return user_kernel_compile(source, name, USUAL_ARCHITECTURE, error) != NULL;
    DeviceInfo device;
    int architecture;
    if (!device_open(helper->gpu, &device, error) || !device_architecture(&architecture, error))
        return false;
    helper_report(helper, json_pack("{so}", "device", json_text(device.name)));
    UserKernel *kernel = user_kernel_compile(source, name, architecture, error);
    return kernel && user_kernel_load(kernel, &helper->launch, error) && grow(helper, kernel, error);
}

int main(int argc, char **argv) {
    Helper helper = helper_start(argc, argv);
    Error error;
    if (!run(&helper, &error))
        helper_give_up(&helper, &error);
    helper_report(&helper, json_pack("{sb}", "done", true));
    return STATUS_OK;
}
