#include "kernels/trace/injected/records.h"

#include <algorithm>
#include <cxxabi.h>
#include <errno.h>
#include <fcntl.h>
#include <mutex>
#include <stdlib.h>
#include <string.h>
#include <string>
#include <unistd.h>
#include <unordered_map>

#if CUDA_VERSION >= 12030
typedef CUpti_ActivityDevice5 DeviceRecord;
#else
typedef CUpti_ActivityDevice4 DeviceRecord;
#endif

enum { SHORT_CALL_NS = 100000 };

CuptiFunctions api;

// Records still come while the process exits, so this is never destroyed.
struct Output {
    std::mutex lock;
    int file;
    std::string pending;
    std::unordered_map<std::string, std::string> short_names;
    uint64_t events;
    RawEvent dropped;
};
static Output *output;

bool open_raw_file() {
    const char *folder = getenv(TRACE_FOLDER_VARIABLE);
    if (!folder)
        return false;
    std::string path = std::string(folder) + "/XXXXXX";
    int file = mkostemp(path.data(), O_CLOEXEC);
    if (file < 0) {
        fprintf(stderr, "petalscope: cannot trace this process: %s: %s\n", folder, strerror(errno));
        return false;
    }
    output = new Output();
    output->file = file;
    return true;
}

static void add(RawEvent event, const char *name) {
    event.name_bytes = (uint16_t)strnlen(name, MOST_NAME_BYTES);
    output->pending.append((const char *)&event, sizeof event).append(name, event.name_bytes);
}

// A write that fails leaves the file with no RAW_FLUSHED, which is how the reader learns of it.
static void write_pending() {
    for (size_t done = 0; output->file >= 0 && done < output->pending.size();) {
        ssize_t written = write(output->file, &output->pending[done], output->pending.size() - done);
        if (written > 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            fprintf(stderr, "petalscope: the trace ends here: %s\n", strerror(errno));
            output->file = -1;
        }
    }
    output->pending.clear();
}

void write_mark(EventKind kind, const char *text) {
    std::lock_guard<std::mutex> locked(output->lock);
    add({.kind = (uint8_t)kind}, text);
    write_pending();
}

bool cupti_ok(CUptiResult result, const char *missing) {
    const char *cause;
    if (result == CUPTI_SUCCESS)
        return true;
    if (api.cuptiGetResultString(result, &cause) != CUPTI_SUCCESS)
        cause = "an unknown error";
    write_mark(RAW_TROUBLE, (std::string(missing) + ": CUPTI answers " + cause).c_str());
    return false;
}

// Work that had not ended when the process did has no time.
static void add_event(EventKind kind, uint64_t start, uint64_t end, uint32_t lane, uint64_t amount,
                      const char *name, bool is_slow_way = false) {
    if (start == 0 || end < start)
        return;
    output->events += kind != RAW_RANGE_END;
    if (output->events <= MOST_TRACED_EVENTS) {
        add({start, end, amount, lane, 0, (uint8_t)kind, is_slow_way}, name);
    } else if (kind != RAW_RANGE_END) {
        output->dropped.start_ns =
            output->dropped.amount++ == 0 ? start : std::min(start, output->dropped.start_ns);
    }
}

// "void mine::add<float>(float *, int)" becomes "mine::add".
static const char *short_name(const char *mangled) {
    auto [entry, is_new] = output->short_names.try_emplace(mangled);
    std::string &name = entry->second;
    if (!is_new)
        return name.c_str();
    char *whole =
        strncmp(mangled, "_Z", 2) == 0 ? abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr) : nullptr;
    int depth = 0;
    for (const char *at = whole ? whole : mangled; *at; at++) {
        depth += *at == '<' || *at == '(';
        if (depth == 0)
            name += *at;
        depth -= depth > 0 && (*at == '>' || *at == ')');
    }
    free(whole);
    name.erase(0, name.find_last_of(' ') + 1);
    for (size_t at; (at = name.find("::::")) != std::string::npos;) // where an unnamed namespace was
        name.erase(at, 2);
    return name.erase(0, name.find_first_not_of(':')).c_str();
}

// Questions that cost nothing would be most of a trace.
static void add_call(const CUpti_ActivityAPI *r, CUpti_CallbackDomain domain) {
    static const char *const questions[] = {"Get",         "Peek",      "CallConfiguration",
                                            "IsCapturing", "SetDevice", "SetCurrent"};
    const char *name = nullptr;
    if (api.cuptiGetCallbackName(domain, r->cbid, &name) != CUPTI_SUCCESS || !name)
        return;
    for (const char *question : questions)
        if (r->end - r->start < SHORT_CALL_NS && strstr(name, question))
            return;
    name += strspn(name, "_");
    add_event(EVENT_CALL, r->start, r->end, r->threadId, 0, std::string(name, strcspn(name, "_")).c_str());
}

static void add_copy(const CUpti_ActivityMemcpy5 *r) {
    bool up =
        r->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOD || r->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOA;
    bool down =
        r->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOH || r->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_ATOH;
    bool pageable = (up ? r->srcKind : r->dstKind) == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE;
    if (up || down)
        add_event(up ? EVENT_COPY_TO_GPU : EVENT_COPY_TO_CPU, r->start, r->end, r->streamId, r->bytes,
                  pageable ? "pageable copy" : "copy", pageable);
    else
        add_event(EVENT_COPY_ON_GPU, r->start, r->end, r->streamId, r->bytes, "copy on the GPU");
}

static void add_paging(const CUpti_ActivityUnifiedMemoryCounter2 *r) {
    bool on_demand = r->flags != CUPTI_ACTIVITY_UNIFIED_MEMORY_MIGRATION_CAUSE_USER;
    bool up = r->counterKind == CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD;
    if (r->counterKind == CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_CPU_PAGE_FAULT_COUNT)
        add_event(EVENT_CPU_FAULT, r->start, r->start, 0, 1, "CPU fault"); // its value is an address
    else if (r->counterKind == CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_GPU_PAGE_FAULT)
        add_event(EVENT_GPU_FAULTS, r->start, r->end, 0, r->value, "GPU faults");
    else
        add_event(up ? EVENT_PAGES_TO_GPU : EVENT_PAGES_TO_CPU, r->start, r->end, 0, r->value,
                  on_demand ? "on demand" : "prefetched", on_demand);
}

static void add_marker(const CUpti_ActivityMarker2 *r) {
    EventKind kind = r->flags & CUPTI_ACTIVITY_FLAG_MARKER_START ? RAW_RANGE_START
                     : r->flags & CUPTI_ACTIVITY_FLAG_MARKER_END ? RAW_RANGE_END
                                                                 : EVENT_RANGE;
    add_event(kind, r->timestamp, r->timestamp, r->objectId.pt.threadId, r->id, r->name ? r->name : "");
}

// Later versions of these records only add fields at the end.
static void add_record(const CUpti_Activity *record) {
    if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
        auto *r = (const CUpti_ActivityKernel9 *)record;
        add_event(EVENT_KERNEL, r->start, r->end, r->streamId, (uint64_t)r->gridX * r->gridY * r->gridZ,
                  short_name(r->name ? r->name : "kernel"));
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET) {
        auto *r = (const CUpti_ActivityMemset4 *)record;
        add_event(EVENT_MEMSET, r->start, r->end, r->streamId, r->bytes, "memset");
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY2) {
        auto *r = (const CUpti_ActivityMemcpyPtoP4 *)record;
        add_event(EVENT_COPY_ON_GPU, r->start, r->end, r->streamId, r->bytes, "copy between GPUs");
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
        add_copy((const CUpti_ActivityMemcpy5 *)record);
    } else if (record->kind == CUPTI_ACTIVITY_KIND_RUNTIME || record->kind == CUPTI_ACTIVITY_KIND_DRIVER) {
        add_call((const CUpti_ActivityAPI *)record, record->kind == CUPTI_ACTIVITY_KIND_RUNTIME
                                                        ? CUPTI_CB_DOMAIN_RUNTIME_API
                                                        : CUPTI_CB_DOMAIN_DRIVER_API);
    } else if (record->kind == CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER) {
        add_paging((const CUpti_ActivityUnifiedMemoryCounter2 *)record);
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MARKER) {
        add_marker((const CUpti_ActivityMarker2 *)record);
    } else if (record->kind == CUPTI_ACTIVITY_KIND_DEVICE) {
        auto *r = (const DeviceRecord *)record;
        add({.amount = r->numMultiprocessors, .lane = r->id, .kind = RAW_DEVICE}, r->name ? r->name : "");
    }
}

void write_records(uint8_t *buffer, size_t bytes) {
    CUptiResult result;
    {
        std::lock_guard<std::mutex> locked(output->lock);
        output->dropped = {.kind = RAW_DROPPED};
        CUpti_Activity *record = nullptr;
        while ((result = api.cuptiActivityGetNextRecord(buffer, bytes, &record)) == CUPTI_SUCCESS)
            add_record(record);
        if (output->dropped.amount > 0)
            add(output->dropped, "");
        write_pending();
    }
    cupti_ok(result == CUPTI_ERROR_MAX_LIMIT_REACHED ? CUPTI_SUCCESS : result, "some events are missing");
}
