#include "kernels/trace/profiler.h"

#include <cuda_runtime.h>

#if __has_include(<cupti_range_profiler.h>) // it came with CUDA 12.6

#include <cupti.h>
#include <cupti_profiler_host.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>
#include <math.h>
#include <stdlib.h>

#include <vector>

#include "kernels/device/resources.cuh"
#include "kernels/device/toolkit.cuh"

// clang-format off
#define PROFILER_FUNCTIONS(each)                       \
    each(cuptiGetResultString)                         \
    each(cuptiProfilerInitialize)                      \
    each(cuptiDeviceGetChipName)                       \
    each(cuptiProfilerGetCounterAvailability)          \
    each(cuptiProfilerHostInitialize)                  \
    each(cuptiProfilerHostDeinitialize)                \
    each(cuptiProfilerHostConfigAddMetrics)            \
    each(cuptiProfilerHostGetConfigImageSize)          \
    each(cuptiProfilerHostGetConfigImage)              \
    each(cuptiProfilerHostEvaluateToGpuValues)         \
    each(cuptiRangeProfilerEnable)                     \
    each(cuptiRangeProfilerDisable)                    \
    each(cuptiRangeProfilerGetCounterDataSize)         \
    each(cuptiRangeProfilerCounterDataImageInitialize) \
    each(cuptiRangeProfilerSetConfig)                  \
    each(cuptiRangeProfilerStart)                      \
    each(cuptiRangeProfilerStop)                       \
    each(cuptiRangeProfilerPushRange)                  \
    each(cuptiRangeProfilerPopRange)                   \
    each(cuptiRangeProfilerDecodeData)
// clang-format on

static struct { PROFILER_FUNCTIONS(TOOLKIT_DECLARE) } api;

// Each of these functions takes one struct, which starts with its own size.
#define PARAMETERS(type, name) type name = {type##_STRUCT_SIZE}

// What to count, worked out once for this GPU.
typedef struct {
    const char *chip;
    std::vector<uint8_t> availability; // of its counters. CUPTI goes on reading this, and makes no copy
    CUpti_Profiler_Host_Object *host;
    std::vector<const char *> metrics; // those that this GPU has
    std::vector<int> places;           // of each, among all that were asked for
    std::vector<uint8_t> config;
} Plan;

static bool granted(CUptiResult result, Error *error) {
    if (result == CUPTI_SUCCESS)
        return true;
    if (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES)
        return refuse(error, "the driver lets only administrators read them");
    const char *text = NULL;
    bool named = api.cuptiGetResultString(result, &text) == CUPTI_SUCCESS;
    return refuse(error, "CUPTI answers %s", named ? text : "an unknown error");
}

static bool open_library(Error *error) {
    Error cause;
    void *library = toolkit_open("cupti", &cause);
    if (!library)
        return refuse(error, "%s", cause.text);
    if (!(true PROFILER_FUNCTIONS(TOOLKIT_AND_FIND)))
        return refuse(error, "this CUPTI is older than CUDA 12.6");
    PARAMETERS(CUpti_Profiler_Initialize_Params, start);
    return granted(api.cuptiProfilerInitialize(&start), error);
}

// The runtime has no call for this, and the program is not linked with the driver's library.
static bool current_context(CUcontext *context, Error *error) {
    enum {
        ANY_DRIVER_SINCE = 12000
    }; // the toolkit's own version would shut out a driver that is older than it
    decltype(&cuCtxGetCurrent) get_current = NULL;
    if (cudaGetDriverEntryPointByVersion("cuCtxGetCurrent", (void **)&get_current, ANY_DRIVER_SINCE,
                                         cudaEnableDefault) != cudaSuccess)
        cudaGetLastError(); // or the next rung would be blamed for it
    return (get_current && get_current(context) == CUDA_SUCCESS && *context) ||
           refuse(error, "the driver does not give its context");
}

static bool describe_gpu(Plan *plan, CUcontext context, Error *error) {
    int device;
    CUDA_TRY(cudaGetDevice(&device));
    PARAMETERS(CUpti_Device_GetChipName_Params, chip);
    chip.deviceIndex = (size_t)device;
    PARAMETERS(CUpti_Profiler_GetCounterAvailability_Params, available);
    available.ctx = context;
    if (!granted(api.cuptiDeviceGetChipName(&chip), error) ||
        !granted(api.cuptiProfilerGetCounterAvailability(&available), error)) // this gives only the size
        return false;
    plan->chip = chip.pChipName;
    plan->availability.resize(available.counterAvailabilityImageSize);
    available.pCounterAvailabilityImage = plan->availability.data();
    return granted(api.cuptiProfilerGetCounterAvailability(&available), error);
}

static bool open_host(Plan *plan, Error *error) {
    PARAMETERS(CUpti_Profiler_Host_Initialize_Params, host);
    host.profilerType = CUPTI_PROFILER_TYPE_RANGE_PROFILER;
    host.pChipName = plan->chip;
    host.pCounterAvailabilityImage = plan->availability.data();
    CUptiResult result = api.cuptiProfilerHostInitialize(&host);
    plan->host = host.pHostObject;
    return granted(result, error);
}

static CUptiResult add_metrics(Plan *plan, const char *const *metrics, size_t count) {
    PARAMETERS(CUpti_Profiler_Host_ConfigAddMetrics_Params, add);
    add.pHostObject = plan->host;
    add.ppMetricNames = (const char **)metrics;
    add.numMetrics = count;
    return api.cuptiProfilerHostConfigAddMetrics(&add);
}

// Chips differ in what they can count, so each metric is tried alone.
static bool choose_metrics(Plan *plan, const char *const *metrics, Error *error) {
    if (!open_host(plan, error))
        return false;
    for (int i = 0; metrics[i]; i++) {
        if (add_metrics(plan, &metrics[i], 1) == CUPTI_SUCCESS) {
            plan->metrics.push_back(metrics[i]);
            plan->places.push_back(i);
        }
    }
    PARAMETERS(CUpti_Profiler_Host_Deinitialize_Params, close);
    close.pHostObject = plan->host;
    return granted(api.cuptiProfilerHostDeinitialize(&close), error) &&
           (!plan->metrics.empty() || refuse(error, "this GPU has none of them"));
}

// Metrics that are added together share their passes.
static bool plan_passes(Plan *plan, Error *error) {
    if (!open_host(plan, error) ||
        !granted(add_metrics(plan, plan->metrics.data(), plan->metrics.size()), error))
        return false;
    PARAMETERS(CUpti_Profiler_Host_GetConfigImageSize_Params, size);
    size.pHostObject = plan->host;
    if (!granted(api.cuptiProfilerHostGetConfigImageSize(&size), error))
        return false;
    plan->config.resize(size.configImageSize);
    PARAMETERS(CUpti_Profiler_Host_GetConfigImage_Params, image);
    image.pHostObject = plan->host;
    image.configImageSize = plan->config.size();
    image.pConfigImage = plan->config.data();
    return granted(api.cuptiProfilerHostGetConfigImage(&image), error);
}

static bool configure(CUpti_RangeProfiler_Object *profiler, Plan *plan, std::vector<uint8_t> *counts,
                      Error *error) {
    PARAMETERS(CUpti_RangeProfiler_GetCounterDataSize_Params, size);
    size.pRangeProfilerObject = profiler;
    size.pMetricNames = plan->metrics.data();
    size.numMetrics = plan->metrics.size();
    size.maxNumOfRanges = size.maxNumRangeTreeNodes = 1;
    if (!granted(api.cuptiRangeProfilerGetCounterDataSize(&size), error))
        return false;
    counts->resize(size.counterDataSize);
    PARAMETERS(CUpti_RangeProfiler_CounterDataImage_Initialize_Params, empty);
    empty.pRangeProfilerObject = profiler;
    empty.counterDataSize = counts->size();
    empty.pCounterData = counts->data();
    PARAMETERS(CUpti_RangeProfiler_SetConfig_Params, config);
    config.pRangeProfilerObject = profiler;
    config.configSize = plan->config.size();
    config.pConfig = plan->config.data();
    config.counterDataImageSize = counts->size();
    config.pCounterDataImage = counts->data();
    config.range = CUPTI_UserRange; // all the work's kernels count as one
    config.replayMode =
        CUPTI_UserReplay; // we run it again ourselves, so CUPTI need not save the GPU's memory
    config.maxRangesPerPass = 1;
    config.numNestingLevels = config.minNestingLevel = config.targetNestingLevel = 1;
    return granted(api.cuptiRangeProfilerCounterDataImageInitialize(&empty), error) &&
           granted(api.cuptiRangeProfilerSetConfig(&config), error);
}

static bool run_in_range(CUpti_RangeProfiler_Object *profiler, CountedWork work, Error *error) {
    PARAMETERS(CUpti_RangeProfiler_PushRange_Params, push);
    push.pRangeProfilerObject = profiler;
    push.pRangeName = "work";
    if (!granted(api.cuptiRangeProfilerPushRange(&push), error))
        return false;
    bool ran = work.run(work.context, error);
    PARAMETERS(CUpti_RangeProfiler_PopRange_Params, pop);
    pop.pRangeProfilerObject = profiler;
    CUptiResult popped = api.cuptiRangeProfilerPopRange(&pop);
    return ran && granted(popped, error);
}

static bool run_pass(CUpti_RangeProfiler_Object *profiler, CountedWork work, bool *was_last, Error *error) {
    PARAMETERS(CUpti_RangeProfiler_Start_Params, start);
    start.pRangeProfilerObject = profiler;
    if (!granted(api.cuptiRangeProfilerStart(&start), error))
        return false;
    bool ran = run_in_range(profiler, work, error);
    PARAMETERS(CUpti_RangeProfiler_Stop_Params, stop);
    stop.pRangeProfilerObject = profiler;
    CUptiResult stopped = api.cuptiRangeProfilerStop(&stop);
    *was_last = stop.isAllPassSubmitted;
    return ran && granted(stopped, error);
}

// Starting the stopwatch is what empties L2. If there is no room for that, the rung's own figures still
// stand.
static bool empty_l2(Resources **resources, Error *error) {
    Error cause;
    double ignored;
    if (!*resources)
        *resources = (Resources *)resources_open(sizeof(Resources), 0, 0, &cause);
    return (*resources && stopwatch_start(*resources, &cause) &&
            stopwatch_stop(*resources, &ignored, &cause)) ||
           refuse(error, "%.400s", cause.text);
}

static bool run_passes(CUpti_RangeProfiler_Object *profiler, CountedWork work, Error *error) {
    enum { MOST_PASSES = 64 };
    Resources *resources = NULL;
    bool ran = true, was_last = false;
    for (int pass = 0; ran && !was_last && pass < MOST_PASSES; pass++)
        ran = work.prepare(work.context, error) &&
              cuda_ok(cudaDeviceSynchronize(), "preparing a count", error) && empty_l2(&resources, error) &&
              run_pass(profiler, work, &was_last, error);
    if (resources)
        resources_close(resources);
    if (!ran)
        return false;
    PARAMETERS(CUpti_RangeProfiler_DecodeData_Params, decode);
    decode.pRangeProfilerObject = profiler;
    return granted(api.cuptiRangeProfilerDecodeData(&decode), error) &&
           ((was_last && decode.numOfRangeDropped == 0) || refuse(error, "CUPTI lost some of them"));
}

static bool evaluate(Plan *plan, const std::vector<uint8_t> &counts, double *values, Error *error) {
    std::vector<double> found(plan->metrics.size());
    PARAMETERS(CUpti_Profiler_Host_EvaluateToGpuValues_Params, sums);
    sums.pHostObject = plan->host;
    sums.pCounterDataImage = counts.data();
    sums.counterDataImageSize = counts.size();
    sums.ppMetricNames = plan->metrics.data();
    sums.numMetrics = plan->metrics.size();
    sums.pMetricValues = found.data();
    if (!granted(api.cuptiProfilerHostEvaluateToGpuValues(&sums), error))
        return false;
    for (size_t i = 0; i < found.size(); i++)
        values[plan->places[i]] = found[i];
    return true;
}

// The profiler is on only for this long, since it would slow the runs that are timed.
static bool count(Plan *plan, CUcontext context, CountedWork work, double *values, Error *error) {
    PARAMETERS(CUpti_RangeProfiler_Enable_Params, enable);
    enable.ctx = context;
    if (!granted(api.cuptiRangeProfilerEnable(&enable), error))
        return false;
    std::vector<uint8_t> counts;
    bool counted = configure(enable.pRangeProfilerObject, plan, &counts, error) &&
                   run_passes(enable.pRangeProfilerObject, work, error);
    PARAMETERS(CUpti_RangeProfiler_Disable_Params, disable);
    disable.pRangeProfilerObject = enable.pRangeProfilerObject;
    CUptiResult disabled = api.cuptiRangeProfilerDisable(&disable);
    return counted && granted(disabled, error) && evaluate(plan, counts, values, error);
}

bool profiler_read(const char *const *metrics, CountedWork work, double *values, Error *error) {
    if (getenv("PETALSCOPE_NO_CUPTI"))
        return refuse(error, "PETALSCOPE_NO_CUPTI is set");
    CUcontext context = NULL;
    CUDA_TRY(cudaDeviceSynchronize()); // which also gives this thread its context
    if (!current_context(&context, error))
        return false;
    static Plan plan;
    static Error why_not;
    static const bool planned = open_library(&why_not) && describe_gpu(&plan, context, &why_not) &&
                                choose_metrics(&plan, metrics, &why_not) && plan_passes(&plan, &why_not);
    if (!planned)
        return refuse(error, "%s", why_not.text);
    for (int i = 0; metrics[i]; i++)
        values[i] = NAN;
    return count(&plan, context, work, values, error);
}

#else

bool profiler_read(const char *const *, CountedWork, double *, Error *error) {
    return refuse(error, "built without CUPTI's headers, of CUDA 12.6 or later");
}

#endif
