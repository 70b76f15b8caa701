// petalscope-tracer.so. CUDA's driver loads it into any program when CUDA_INJECTION64_PATH names it, and NVTX
// does so for NVTX_INJECTION64_PATH. It starts CUPTI there, and has its records written out as the program
// runs.
#include <atomic>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string>
#include <time.h>
#include <unistd.h>

#include "kernels/trace/injected/records.h"

enum { BUFFER_BYTES = 1 << 20, FLUSH_EVERY_MS = 100, LAST_FLUSH_MS = 3000 };

static const CUpti_ActivityKind kinds[] = {
    CUPTI_ACTIVITY_KIND_DEVICE, CUPTI_ACTIVITY_KIND_RUNTIME,          CUPTI_ACTIVITY_KIND_DRIVER,
    CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMCPY2,          CUPTI_ACTIVITY_KIND_MEMSET,
    CUPTI_ACTIVITY_KIND_MARKER, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL}; // KERNEL would serialise

static const int fatal_signals[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE,  SIGILL,
                                    SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

static void *cupti;
static bool has_file;
static pid_t traced_process; // a child that it forks has no CUPTI, and no thread of ours
static sem_t end_asked;
static std::atomic<bool> has_ended;

static void CUPTIAPI give_buffer(uint8_t **buffer, size_t *size, size_t *most_records) {
    *buffer = (uint8_t *)malloc(BUFFER_BYTES);
    *size = *buffer ? BUFFER_BYTES : 0;
    *most_records = 0;
}

static void CUPTIAPI take_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t, size_t filled) {
    write_records(buffer, filled);
    free(buffer);
    size_t lost = 0;
    if (cupti_ok(api.cuptiActivityGetNumDroppedRecords(context, stream, &lost), "events may be missing") &&
        lost > 0)
        write_mark(RAW_TROUBLE, "some events are missing: CUPTI had no room for them");
}

static void flush_for_the_last_time() {
    if (cupti_ok(api.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED), "the last events are missing"))
        write_mark(RAW_FLUSHED);
    has_ended = true;
}

// So a program that is killed outright loses only its last moments.
static void *keep_flushing(void *) {
    bool works = true;
    for (timespec when; clock_gettime(CLOCK_MONOTONIC, &when) == 0;) {
        long ns = when.tv_nsec + FLUSH_EVERY_MS * 1000000L;
        when = {when.tv_sec + ns / 1000000000, ns % 1000000000};
        if (sem_clockwait(&end_asked, CLOCK_MONOTONIC, &when) == 0)
            break;
        works = works && cupti_ok(api.cuptiActivityFlushAll(0), "events are written late");
    }
    flush_for_the_last_time();
    return nullptr;
}

// A signal handler may not call CUPTI, so it asks our thread to. That can be stuck on a lock which the dying
// thread holds, so the wait has an end.
static void wait_for_last_flush() {
    if (getpid() != traced_process || sem_post(&end_asked) != 0)
        return;
    for (int waited_ms = 0; !has_ended && waited_ms < LAST_FLUSH_MS; waited_ms++)
        usleep(1000);
}

// The handler is gone once it has been entered, so the signal then takes its usual course.
static void on_fatal_signal(int number) {
    wait_for_last_flush();
    raise(number);
}

// A signal that the program handles itself is left alone. Our thread takes none.
static bool watch_for_the_end() {
    sigset_t all, before;
    pthread_t thread;
    if (sem_init(&end_asked, 0, 0) != 0 || sigfillset(&all) != 0 ||
        pthread_sigmask(SIG_SETMASK, &all, &before) != 0)
        return false;
    bool started = pthread_create(&thread, nullptr, keep_flushing, nullptr) == 0;
    if (pthread_sigmask(SIG_SETMASK, &before, nullptr) != 0 || !started)
        return false;
    traced_process = getpid();
    struct sigaction ours = {}, earlier;
    ours.sa_handler = on_fatal_signal;
    ours.sa_flags = SA_RESETHAND;
    for (int number : fatal_signals)
        if (sigaction(number, nullptr, &earlier) != 0 ||
            (earlier.sa_handler == SIG_DFL && sigaction(number, &ours, nullptr) != 0))
            return false;
    return atexit(wait_for_last_flush) == 0;
}

static void trace_page_faults() {
    const CUpti_ActivityUnifiedMemoryCounterKind wanted[] = {
        CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD,
        CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH,
        CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_CPU_PAGE_FAULT_COUNT,
        CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_GPU_PAGE_FAULT};
    CUpti_ActivityUnifiedMemoryCounterConfig counters[std::size(wanted)];
    for (size_t i = 0; i < std::size(wanted); i++)
        counters[i] = {CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_SCOPE_PROCESS_ALL_DEVICES, wanted[i], 0, 1};
    const char missing[] = "page faults are not traced";
    if (cupti_ok(api.cuptiActivityConfigureUnifiedMemoryCounter(counters, std::size(wanted)), missing))
        cupti_ok(api.cuptiActivityEnable(CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER), missing);
}

// Page faults can be asked for only after cuInit, and we are loaded during it.
static void CUPTIAPI on_first_context(void *, CUpti_CallbackDomain, CUpti_CallbackId, const void *) {
    static std::atomic<bool> done;
    if (!done.exchange(true))
        trace_page_faults();
}

static void start() {
    has_file = open_raw_file();
    if (!has_file)
        return;
    Error error;
    void *library = toolkit_open("cupti", &error);
    if (!library || !((true CUPTI_FUNCTIONS(TOOLKIT_AND_FIND)) || fail(&error, "this CUPTI is too old")))
        return write_mark(RAW_TROUBLE, error.text);
    CUpti_SubscriberHandle subscriber;
    if (!cupti_ok(api.cuptiSubscribe(&subscriber, on_first_context, nullptr), "nothing is traced") ||
        !cupti_ok(api.cuptiActivityRegisterCallbacks(give_buffer, take_buffer), "nothing is traced"))
        return;
    cupti_ok(
        api.cuptiEnableCallback(1, subscriber, CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_CONTEXT_CREATED),
        "page faults are not traced");
    for (CUpti_ActivityKind kind : kinds)
        cupti_ok(api.cuptiActivityEnable(kind), "one kind of event is not traced");
    if (!watch_for_the_end())
        write_mark(RAW_TROUBLE, "the last events may be missing: the end of the program cannot be watched");
    cupti = library;
}

static pthread_once_t started = PTHREAD_ONCE_INIT;

// The program goes on whether or not it can be traced.
extern "C" __attribute__((visibility("default"))) int InitializeInjection() {
    if (pthread_once(&started, start) == 0 && has_file)
        write_mark(RAW_CUDA);
    return 1;
}

// A program may open a range before its first CUDA call. For 0, NVTX goes on without us.
extern "C" __attribute__((visibility("default"))) int InitializeInjectionNvtx2(void *get_export_table) {
    void *of_cupti =
        pthread_once(&started, start) == 0 && cupti ? dlsym(cupti, "InitializeInjectionNvtx2") : nullptr;
    return of_cupti ? ((int (*)(void *))of_cupti)(get_export_table) : 0;
}
