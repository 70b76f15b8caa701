#include "kernels/trace/cupti.cuh"

#if __has_include(<cupti.h>) && CUDART_VERSION >= 12000 // CUDA 11 has older kinds of record

#include <cupti.h>
#include <string.h>

#include "kernels/device/check.cuh"
#include "kernels/device/toolkit.cuh"

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUPTI_FUNCTIONS(each)                                                                            \
    each(cuptiSubscribe) each(cuptiGetResultString) each(cuptiGetTimestamp) each(cuptiGetCallbackName)   \
        each(cuptiActivityRegisterCallbacks) each(cuptiActivityEnable) each(cuptiActivityDisable)        \
            each(cuptiActivityFlushAll) each(cuptiActivityGetNextRecord)                                 \
                each(cuptiActivityGetNumDroppedRecords) each(cuptiActivityConfigureUnifiedMemoryCounter) \
                    each(cuptiActivityPushExternalCorrelationId) each(cuptiActivityPopExternalCorrelationId)
// NOLINTEND(bugprone-macro-parentheses)

enum { BUFFER_BYTES = 4 << 20 };

static const CUpti_ActivityKind kinds[] = {CUPTI_ACTIVITY_KIND_RUNTIME,
                                           CUPTI_ACTIVITY_KIND_DRIVER,
                                           CUPTI_ACTIVITY_KIND_EXTERNAL_CORRELATION,
                                           CUPTI_ACTIVITY_KIND_MEMCPY,
                                           CUPTI_ACTIVITY_KIND_MEMSET,
                                           CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL}; // KERNEL would serialise

static struct { CUPTI_FUNCTIONS(TOOLKIT_DECLARE) } api;

static uint64_t origin_ns;
static bool faults_enabled;

static GMutex lock;              // for all below: CUPTI hands buffers in on a thread of its own
static GArray *gathered;         // Activities, whose `step` is still a correlation id; NULL between traces
static GHashTable *step_of_call; // plus one
static size_t dropped;
static Error first_error;

static bool cupti_ok(CUptiResult result, Error *error) {
    const char *text = "an unknown error";
    if (result != CUPTI_SUCCESS && api.cuptiGetResultString(result, &text) != CUPTI_SUCCESS)
        text = "an unknown error";
    if (result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
        return fail(error, "another tool has taken CUPTI");
    return result == CUPTI_SUCCESS || fail(error, "CUPTI answers %s", text);
}

// For calls whose failure spoils the trace but cannot stop the run.
static void note(CUptiResult result) {
    g_mutex_lock(&lock);
    if (!*first_error.text)
        cupti_ok(result, &first_error);
    g_mutex_unlock(&lock);
}

static double ms_of(uint64_t ns) {
    return (double)(int64_t)(ns - origin_ns) / 1e6;
}

static TraceEvent *gather(SpanKind kind, uint64_t start, uint64_t end, int call) {
    Activity activity = {{kind, 0, "", ms_of(start), ms_of(end)}, call};
    g_array_append_val(gathered, activity);
    return &g_array_index(gathered, Activity, gathered->len - 1).event;
}

static void gather_paging(const CUpti_ActivityUnifiedMemoryCounter2 *r) {
    bool on_cpu = r->counterKind == CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_CPU_PAGE_FAULT_COUNT;
    bool up = r->counterKind == CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD;
    bool moved = up || r->counterKind == CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH;
    TraceEvent *event = gather(!moved ? SPAN_FAULT
                               : up   ? SPAN_TO_GPU
                                      : SPAN_TO_CPU,
                               r->start, on_cpu ? r->start : r->end, -1);
    event->lane = moved ? LANE_MIGRATIONS : on_cpu ? LANE_CPU_FAULTS : LANE_GPU_FAULTS;
    event->address = r->address;
    event->bytes = moved ? r->value : 0;
    event->faults = moved ? 0 : on_cpu ? 1 : (int)r->value; // a CPU fault's value is an address
    bool asked_for = r->flags == CUPTI_ACTIVITY_UNIFIED_MEMORY_MIGRATION_CAUSE_USER;
    g_strlcpy(event->name, !moved ? "faults" : asked_for ? "prefetched" : "on demand", sizeof event->name);
}

static void gather_call(const CUpti_ActivityAPI *r) {
    const char *name = NULL;
    if (api.cuptiGetCallbackName(CUPTI_CB_DOMAIN_RUNTIME_API, r->cbid, &name) != CUPTI_SUCCESS || !name ||
        strstr(name, "GetLastError") || strstr(name, "CallConfiguration") || strstr(name, "GetKernel"))
        return;
    TraceEvent *event = gather(SPAN_HOST_CALL, r->start, r->end, (int)r->correlationId);
    g_snprintf(event->name, sizeof event->name, "%.*s", (int)strcspn(name, "_"), name);
}

// Later versions of these records only add fields at the end.
static void gather_record(const CUpti_Activity *record) {
    if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
        const CUpti_ActivityKernel9 *r = (const CUpti_ActivityKernel9 *)record;
        gather(SPAN_KERNEL, r->start, r->end, (int)r->correlationId);
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET) {
        const CUpti_ActivityMemset4 *r = (const CUpti_ActivityMemset4 *)record;
        gather(SPAN_KERNEL, r->start, r->end, (int)r->correlationId);
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
        const CUpti_ActivityMemcpy5 *r = (const CUpti_ActivityMemcpy5 *)record;
        gather(r->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOD   ? SPAN_TO_GPU
               : r->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOH ? SPAN_TO_CPU
                                                                : SPAN_KERNEL,
               r->start, r->end, (int)r->correlationId);
    } else if (record->kind == CUPTI_ACTIVITY_KIND_RUNTIME) {
        gather_call((const CUpti_ActivityAPI *)record);
    } else if (record->kind == CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER) {
        gather_paging((const CUpti_ActivityUnifiedMemoryCounter2 *)record);
    } else if (record->kind == CUPTI_ACTIVITY_KIND_EXTERNAL_CORRELATION) {
        const CUpti_ActivityExternalCorrelation *r = (const CUpti_ActivityExternalCorrelation *)record;
        unsigned step = (unsigned)r->externalId + 1;
        g_hash_table_insert(step_of_call, g_memdup2(&r->correlationId, sizeof(int)),
                            g_memdup2(&step, sizeof step));
    }
}

static void CUPTIAPI give_buffer(uint8_t **buffer, size_t *size, size_t *most_records) {
    *buffer = (uint8_t *)g_malloc(BUFFER_BYTES);
    *size = BUFFER_BYTES;
    *most_records = 0;
}

static void CUPTIAPI take_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t, size_t filled) {
    size_t lost = 0;
    note(api.cuptiActivityGetNumDroppedRecords(context, stream, &lost));
    g_mutex_lock(&lock);
    dropped += lost;
    CUpti_Activity *record = NULL;
    CUptiResult result = CUPTI_SUCCESS;
    while (gathered && (result = api.cuptiActivityGetNextRecord(buffer, filled, &record)) == CUPTI_SUCCESS)
        gather_record(record);
    g_mutex_unlock(&lock);
    note(result == CUPTI_ERROR_MAX_LIMIT_REACHED ? CUPTI_SUCCESS : result);
    g_free(buffer);
}

static void CUPTIAPI ignore_callback(void *, CUpti_CallbackDomain, CUpti_CallbackId, const void *) {
}

// Subscribing is how to learn that Nsight or compute-sanitizer was there first.
static bool attach(Error *error) {
    void *library = toolkit_open("cupti", error);
    CUpti_SubscriberHandle subscriber;
    return library && ((true CUPTI_FUNCTIONS(TOOLKIT_AND_FIND)) || fail(error, "this CUPTI is too old")) &&
           cupti_ok(api.cuptiSubscribe(&subscriber, ignore_callback, NULL), error) &&
           cupti_ok(api.cuptiActivityRegisterCallbacks(give_buffer, take_buffer), error);
}

static bool enable_faults(Error *error) {
    const CUpti_ActivityUnifiedMemoryCounterKind wanted[] = {
        CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD,
        CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH,
        CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_CPU_PAGE_FAULT_COUNT,
        CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_GPU_PAGE_FAULT};
    CUpti_ActivityUnifiedMemoryCounterConfig counters[G_N_ELEMENTS(wanted)];
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        counters[i] = {CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_SCOPE_PROCESS_ALL_DEVICES, wanted[i], 0, 1};
    return cupti_ok(api.cuptiActivityConfigureUnifiedMemoryCounter(counters, G_N_ELEMENTS(wanted)), error) &&
           cupti_ok(api.cuptiActivityEnable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER), error);
}

__device__ int primed;

__global__ void prime() {
    primed = 1;
}

// CUPTI sets itself up at the first launch and copy that it sees. That would be a long bar
// at the start of every timeline.
static bool prime_cupti(Error *error) {
    int copy;
    prime<<<1, 1, 0, cudaStreamPerThread>>>();
    CUDA_TRY(cudaMemcpyFromSymbolAsync(&copy, primed, sizeof copy, 0, cudaMemcpyDeviceToHost,
                                       cudaStreamPerThread));
    CUDA_TRY(cudaStreamSynchronize(cudaStreamPerThread));
    return true;
}

bool cupti_begin(bool *has_faults, Error *why_not) {
    static Error why_detached;
    static const bool attached = attach(&why_detached);
    if (!attached)
        return fail(why_not, "%s", why_detached.text);
    g_mutex_lock(&lock);
    gathered = g_array_new(false, false, sizeof(Activity));
    step_of_call = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, g_free);
    dropped = 0;
    first_error.text[0] = '\0';
    g_mutex_unlock(&lock);

    bool enabled = cupti_ok(api.cuptiGetTimestamp(&origin_ns), why_not);
    for (CUpti_ActivityKind kind : kinds)
        enabled = enabled && cupti_ok(api.cuptiActivityEnable(kind), why_not);
    enabled = enabled && prime_cupti(why_not);
    *has_faults = faults_enabled = enabled && *has_faults && enable_faults(why_not);
    if (!enabled) {
        Error ignored;
        g_autoptr(GArray) nothing = g_array_new(false, false, sizeof(Activity));
        cupti_end(nothing, &ignored);
    }
    return enabled;
}

double cupti_now_ms(void) {
    uint64_t now = origin_ns;
    note(api.cuptiGetTimestamp(&now));
    return ms_of(now);
}

void cupti_enter_step(unsigned step) {
    note(api.cuptiActivityPushExternalCorrelationId(CUPTI_EXTERNAL_CORRELATION_KIND_CUSTOM0, step));
}

void cupti_leave_step(void) {
    uint64_t step;
    note(api.cuptiActivityPopExternalCorrelationId(CUPTI_EXTERNAL_CORRELATION_KIND_CUSTOM0, &step));
}

void cupti_end(GArray *activities, Error *trouble) {
    if (faults_enabled)
        CUDA_RELEASE(cudaDeviceSynchronize());
    note(api.cuptiActivityFlushAll(0));
    if (faults_enabled)
        note(api.cuptiActivityDisable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER));
    for (CUpti_ActivityKind kind : kinds)
        note(api.cuptiActivityDisable(kind));
    note(api.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));

    g_mutex_lock(&lock);
    for (unsigned i = 0; i < gathered->len; i++) {
        Activity activity = g_array_index(gathered, Activity, i);
        const int *step = (const int *)g_hash_table_lookup(step_of_call, &activity.step);
        bool paging = activity.event.lane != 0;
        activity.step = paging || !step ? -1 : *step - 1;
        if ((paging || step) && activity.event.start_ms >= 0)
            g_array_append_val(activities, activity);
    }
    g_clear_pointer(&gathered, g_array_unref);
    g_clear_pointer(&step_of_call, g_hash_table_unref);
    if (dropped > 0)
        fail(trouble, "CUPTI dropped %zu records", dropped);
    else if (*first_error.text)
        *trouble = first_error;
    g_mutex_unlock(&lock);
}

#else

bool cupti_begin(bool *, Error *why_not) {
    return fail(why_not, "built without CUPTI's headers, of CUDA 12 or later");
}

double cupti_now_ms(void) {
    return 0;
}

void cupti_enter_step(unsigned) {
}

void cupti_leave_step(void) {
}

void cupti_end(GArray *, Error *) {
}

#endif
