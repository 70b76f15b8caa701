// Keeps a traced thread's steps, and joins them to CUPTI's records or to pairs of events.
#include <nvtx3/nvToolsExt.h>

#include "base/host.h"
#include "kernels/device/check.cuh"
#include "kernels/trace/cupti.cuh"
#include "kernels/trace/step.cuh"

enum { MAX_STREAMS = 32 };

typedef struct {
    TraceEvent event; // its times are the host's
    cudaStream_t stream;
    cudaEvent_t before, after; // without CUPTI
    bool of_rung, has_launched;
} Step;

typedef struct {
    Trace result;
    GArray *steps;
    cudaStream_t streams[MAX_STREAMS]; // by lane, in the order they were first used
    cudaEvent_t origin;
    double origin_ms;
    KernelLaunch described;
    bool failed;
    Error failure;
} Tracer;

static thread_local Tracer *tracer;
static thread_local bool in_step;

static thread_local KernelLaunch latest_launch;

static bool look_up_kernel(KernelLaunch launch, KernelFacts *facts, Error *error) {
    cudaFuncAttributes attributes;
    int device, blocks, most_threads, threads = (int)(launch.block.x * launch.block.y * launch.block.z);
    CUDA_TRY(cudaGetDevice(&device));
    CUDA_TRY(cudaDeviceGetAttribute(&most_threads, cudaDevAttrMaxThreadsPerMultiProcessor, device));
    CUDA_TRY(cudaFuncGetAttributes(&attributes, launch.kernel));
    CUDA_TRY(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, launch.kernel, threads, launch.shared_bytes));
    facts->registers = attributes.numRegs;
    facts->shared_bytes = (int)(attributes.sharedSizeBytes + launch.shared_bytes);
    facts->occupancy = (double)blocks * threads / most_threads;
    return true;
}

static double now_ms(void) {
    return tracer->result.by_cupti ? cupti_now_ms() : host_now_ms() - tracer->origin_ms;
}

static bool mark(cudaEvent_t *event, cudaStream_t stream, Error *error) {
    CUDA_TRY(cudaEventCreate(event));
    CUDA_TRY(cudaEventRecord(*event, stream));
    return true;
}

static int lane_of(cudaStream_t stream) {
    int lane = 1;
    while (lane < MAX_STREAMS - 1 && tracer->streams[lane] && tracer->streams[lane] != stream)
        lane++;
    tracer->streams[lane] = stream;
    return lane;
}

static Step *last_step(void) {
    return &g_array_index(tracer->steps, Step, tracer->steps->len - 1);
}

void step_end(void) {
    if (!in_step)
        return;
    in_step = false;
    nvtxRangePop();
    if (!tracer)
        return;
    Step *step = last_step();
    step->event.end_ms = now_ms();
    if (tracer->result.by_cupti)
        cupti_leave_step();
    else if (step->stream && !mark(&step->after, step->stream, &tracer->failure))
        tracer->failed = true;
}

void step_on(cudaStream_t stream, SpanKind kind, const char *name) {
    step_end();
    in_step = true;
    nvtxRangePushA(name);
    if (!tracer)
        return;
    Step step = {{kind, stream ? lane_of(stream) : LANE_HOST}, stream};
    g_strlcpy(step.event.name, name, sizeof step.event.name);
    step.event.step = (int)tracer->steps->len + 1;
    if (tracer->result.by_cupti)
        cupti_enter_step(tracer->steps->len);
    else if (stream && !mark(&step.before, stream, &tracer->failure))
        tracer->failed = true;
    step.event.start_ms = now_ms();
    g_array_append_val(tracer->steps, step);
}

void step_host(SpanKind kind, const char *name) {
    step_on(NULL, kind, name);
}

void step_of_rung(SpanKind kind, const char *name) {
    step_host(kind, name);
    if (tracer)
        last_step()->of_rung = true;
}

void step_uses_stream(cudaStream_t stream) {
    Step *step = tracer && in_step ? last_step() : NULL;
    if (!step || !step->of_rung || step->stream || !stream)
        return;
    step->stream = stream;
    step->event.lane = lane_of(stream);
    if (!tracer->result.by_cupti && !mark(&step->before, stream, &tracer->failure))
        tracer->failed = true;
}

void trace_describe(const char *name, KernelLaunch launch) {
    if (!tracer)
        return;
    tracer->described = launch;
    g_strlcpy(tracer->result.kernel.name, name, sizeof tracer->result.kernel.name);
}

void step_launches(KernelLaunch launch, cudaStream_t stream) {
    latest_launch = launch;
    Step *step = tracer && in_step ? last_step() : NULL;
    if (!step || !step->of_rung || step->has_launched)
        return;
    step->has_launched = true;
    if (step->event.kind == SPAN_CPU_WORK) // one rung may do on the GPU what another does on the CPU
        step->event.kind = SPAN_KERNEL;
    trace_describe(step->event.name, launch);
    step_uses_stream(stream);
}

KernelLaunch last_launch(void) {
    return latest_launch;
}

bool step_wait(cudaStream_t stream, Error *error) {
    step_on(stream, SPAN_HOST_CALL, "wait");
    bool done = cuda_ok(cudaGetLastError(), "a launch", error) &&
                cuda_ok(cudaStreamSynchronize(stream), "cudaStreamSynchronize", error);
    step_end();
    return done;
}

static bool mark_origin(Tracer *t, Error *error) {
    if (!mark(&t->origin, cudaStreamPerThread, error))
        return false;
    CUDA_TRY(cudaEventSynchronize(t->origin));
    t->origin_ms = host_now_ms();
    return true;
}

bool trace_begin(bool with_faults, Error *error) {
    step_end();
    if (!device_enter(error))
        return false;
    tracer = g_new0(Tracer, 1);
    tracer->steps = g_array_new(false, false, sizeof(Step));
    Trace *result = &tracer->result;
    result->has_faults = with_faults;
    result->by_cupti = g_getenv("PETALSCOPE_NO_CUPTI") ? fail(&result->missing, "PETALSCOPE_NO_CUPTI is set")
                                                       : cupti_begin(&result->has_faults, &result->missing);
    result->has_faults = result->has_faults && result->by_cupti;
    tracer->failed = !result->by_cupti && !mark_origin(tracer, &tracer->failure);
    return true;
}

// A step on the host is one span. One on a stream lends its name to whatever its calls made the GPU do.
static void join_activities(GArray *events) {
    g_autoptr(GArray) activities = g_array_new(false, false, sizeof(Activity));
    cupti_end(activities, &tracer->result.missing);
    for (unsigned i = 0; i < activities->len; i++) {
        Activity found = g_array_index(activities, Activity, i);
        bool has_step = found.step >= 0 && (unsigned)found.step < tracer->steps->len;
        const Step *step = has_step ? &g_array_index(tracer->steps, Step, found.step) : NULL;
        if (step && found.event.kind != SPAN_HOST_CALL) {
            found.event.lane = step->event.lane;
            found.event.step = step->event.step;
            g_strlcpy(found.event.name, step->event.name, sizeof found.event.name);
        }
        if (!step || step->stream)
            g_array_append_val(events, found.event);
    }
}

static bool join_events(const Step *step, GArray *events, Error *error) {
    TraceEvent call = step->event, work = step->event;
    call.kind = SPAN_HOST_CALL;
    call.lane = LANE_HOST;
    g_array_append_val(events, call);
    float start, end;
    CUDA_TRY(cudaEventSynchronize(step->after));
    CUDA_TRY(cudaEventElapsedTime(&start, tracer->origin, step->before));
    CUDA_TRY(cudaEventElapsedTime(&end, tracer->origin, step->after));
    work.start_ms = start;
    work.end_ms = end;
    if (work.kind != SPAN_HOST_CALL)
        g_array_append_val(events, work);
    return true;
}

static void destroy_event(cudaEvent_t event) {
    if (event)
        CUDA_RELEASE(cudaEventDestroy(event));
}

bool trace_end(Trace *trace, Error *error) {
    step_end();
    GArray *events = g_array_new(false, false, sizeof(TraceEvent));
    if (tracer->result.by_cupti)
        join_activities(events);
    for (unsigned i = 0; i < tracer->steps->len; i++) {
        const Step *step = &g_array_index(tracer->steps, Step, i);
        if (!step->stream)
            g_array_append_val(events, step->event);
        else if (!tracer->result.by_cupti && !tracer->failed)
            tracer->failed = !join_events(step, events, &tracer->failure);
        destroy_event(step->before);
        destroy_event(step->after);
    }
    destroy_event(tracer->origin);
    Error ignored; // the timeline is whole without these facts
    if (tracer->described.kernel && !look_up_kernel(tracer->described, &tracer->result.kernel, &ignored)) {
        tracer->result.kernel = KernelFacts{};
        cudaGetLastError(); // or the next run would be blamed
    }
    *trace = tracer->result;
    trace->count = tracer->failed ? 0 : (int)events->len;
    trace->events = (TraceEvent *)g_array_free(events, tracer->failed);
    bool traced = !tracer->failed || fail(error, "%s", tracer->failure.text);
    g_array_unref(tracer->steps);
    g_clear_pointer(&tracer, g_free);
    return traced;
}
