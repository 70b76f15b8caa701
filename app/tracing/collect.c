// Joins what the tracer wrote in each process into one trace, and puts its events on lanes.
#include <math.h>
#include <string.h>

#include "app/tracing/program_trace.h"
#include "base/format.h"

enum { DEEPEST_RANGE = 8 };

// A stream, a thread, or the paging of one process.
typedef struct {
    int number;                   // of a thread, as they first come
    int lanes[DEEPEST_RANGE + 1]; // each plus 1: its own, then one for each depth of its ranges
    double ends_ms[DEEPEST_RANGE + 1];
    uint64_t key;
} Source;

typedef struct {
    ProgramTrace *trace;
    GArray *sources;
    GHashTable *source_of_key; // to its index
    GHashTable *open_ranges;   // of this process: from an id to its event's index
    int process;
    uint64_t origin_ns;
    double last_ms, cut_ms, dropped;
    bool used_cuda, flushed;
} Collection;

typedef enum { OF_THREAD, OF_STREAM, OF_PAGES, OF_FAULTS } SourceKind;

static SourceKind source_kind(EventKind kind) {
    return kind <= EVENT_RANGE          ? OF_THREAD
           : is_on_a_stream(kind)       ? OF_STREAM
           : kind <= EVENT_PAGES_TO_CPU ? OF_PAGES
                                        : OF_FAULTS;
}

// Past the limit on lanes, the rest share the last source.
static uint16_t source_index(Collection *collection, EventKind kind, uint32_t lane) {
    uint64_t key = (uint64_t)collection->process << 34 | (uint64_t)source_kind(kind) << 32 | lane;
    const unsigned *known = g_hash_table_lookup(collection->source_of_key, &key);
    unsigned index = known ? *known : collection->sources->len;
    if (index >= MOST_TRACE_LANES / (DEEPEST_RANGE + 1)) {
        program_trace_lacks(collection->trace, "it has so many streams and threads that some share a lane");
        return (uint16_t)(index - 1);
    }
    if (!known) {
        g_hash_table_insert(collection->source_of_key, g_memdup2(&key, sizeof key),
                            g_memdup2(&index, sizeof index));
        g_array_append_vals(collection->sources, &(Source){.key = key}, 1);
    }
    return (uint16_t)index;
}

// A double cannot hold the nanoseconds since 1970, so times count from the first that was read.
static double ms_of(Collection *collection, uint64_t ns) {
    collection->origin_ns = collection->origin_ns ? collection->origin_ns : ns;
    return (double)(int64_t)(ns - collection->origin_ns) / 1e6;
}

// Until the events are in order, an event's lane is the index of its source. A range's end may be read before
// its start, since they can be in different buffers.
static void take_event(Collection *collection, const RawEvent *raw, const char *name) {
    ProgramTrace *trace = collection->trace;
    bool is_half = raw->kind == RAW_RANGE_START || raw->kind == RAW_RANGE_END;
    EventKind kind = is_half ? EVENT_RANGE : raw->kind;
    ProgramEvent event = {.start_ms = raw->kind == RAW_RANGE_END ? NAN : ms_of(collection, raw->start_ns),
                          .end_ms = raw->kind == RAW_RANGE_START ? NAN : ms_of(collection, raw->end_ns),
                          .amount = kind == EVENT_RANGE ? 0 : (double)raw->amount,
                          .name = g_string_chunk_insert_const(trace->names, name),
                          .lane = source_index(collection, kind, raw->lane),
                          .kind = kind,
                          .is_slow_way = raw->is_slow_way};
    collection->last_ms = fmax(collection->last_ms, fmax(event.start_ms, event.end_ms));
    const unsigned *other_half = is_half ? g_hash_table_lookup(collection->open_ranges, &raw->amount) : NULL;
    if (other_half) {
        ProgramEvent *range = program_event(trace, *other_half);
        if (raw->kind == RAW_RANGE_START) {
            event.end_ms = range->end_ms;
            *range = event;
        } else {
            range->end_ms = event.end_ms;
        }
        g_hash_table_remove(collection->open_ranges, &raw->amount);
        return;
    }
    if (is_half)
        g_hash_table_insert(collection->open_ranges, g_memdup2(&raw->amount, sizeof raw->amount),
                            g_memdup2(&trace->events->len, sizeof trace->events->len));
    g_array_append_val(trace->events, event);
}

static void take_raw(Collection *collection, const RawEvent *raw, const char *name) {
    ProgramTrace *trace = collection->trace;
    if (raw->kind < EVENT_KINDS || raw->kind == RAW_RANGE_START || raw->kind == RAW_RANGE_END) {
        take_event(collection, raw, name);
    } else if (raw->kind == RAW_DEVICE && !*trace->device) {
        g_strlcpy(trace->device, name, sizeof trace->device);
        trace->multiprocessors = (int)MIN(raw->amount, INT16_MAX);
    } else if (raw->kind == RAW_TROUBLE) {
        program_trace_lacks(trace, name);
    } else if (raw->kind == RAW_DROPPED) {
        collection->dropped += (double)raw->amount;
        collection->cut_ms = fmin(collection->cut_ms, ms_of(collection, raw->start_ns));
    }
    collection->used_cuda = collection->used_cuda || raw->kind == RAW_CUDA;
    collection->flushed = collection->flushed || raw->kind == RAW_FLUSHED;
}

// A process that was killed may have left half an event.
static bool read_raw_file(Collection *collection, const char *path, Error *error) {
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, &failure);
    if (!file)
        return fail(error, "%s", failure->message);
    const char *bytes = g_mapped_file_get_contents(file);
    size_t length = g_mapped_file_get_length(file);
    unsigned events_before = collection->trace->events->len;
    collection->flushed = false;
    RawEvent raw;
    for (size_t at = 0; at + sizeof raw <= length; at += sizeof raw + raw.name_bytes) {
        memcpy(&raw, bytes + at, sizeof raw);
        if (at + sizeof raw + raw.name_bytes > length)
            break;
        g_autofree char *name = g_utf8_make_valid(bytes + at + sizeof raw, raw.name_bytes);
        take_raw(collection, &raw, name);
    }
    if (!collection->flushed && collection->trace->events->len > events_before)
        program_trace_lacks(collection->trace,
                            "a process did not end normally, so its last events may be missing");
    g_hash_table_remove_all(collection->open_ranges);
    collection->process++;
    return true;
}

// A range that never ended lasts to the end of the trace.
static void close_ranges(Collection *collection) {
    GArray *events = collection->trace->events;
    unsigned kept = 0;
    for (unsigned i = 0; i < events->len; i++) {
        ProgramEvent event = *program_event(collection->trace, i);
        event.end_ms = isnan(event.end_ms) ? collection->last_ms : fmax(event.end_ms, event.start_ms);
        if (!isnan(event.start_ms))
            *program_event(collection->trace, kept++) = event;
    }
    g_array_set_size(events, kept);
}

// All events after the first that was dropped go too. Otherwise the GPU would seem idle where its events are
// missing.
static void cut_at_limit(Collection *collection, unsigned most) {
    ProgramTrace *trace = collection->trace;
    unsigned kept = MIN(trace->events->len, most);
    while (kept > 0 && program_event(trace, kept - 1)->start_ms >= collection->cut_ms)
        kept--;
    collection->dropped += trace->events->len - kept;
    g_array_set_size(trace->events, kept);
    if (collection->dropped == 0 || kept == 0)
        return;
    double length_ms = program_event(trace, kept - 1)->start_ms - program_event(trace, 0)->start_ms;
    g_autofree char *text = g_strdup_printf("the %s events after %s were dropped, since a trace holds %s",
                                            format_count(collection->dropped).text, format_ms(length_ms).text,
                                            format_count(most).text);
    program_trace_lacks(trace, text);
}

static char *lane_name(const Collection *collection, const Source *source, int depth) {
    g_autofree char *process = collection->process > 1
                                   ? g_strdup_printf("process %d, ", (int)(source->key >> 34) + 1)
                                   : g_strdup("");
    g_autofree char *thread =
        source->number > 1 ? g_strdup_printf(", thread %d", source->number) : g_strdup("");
    switch ((SourceKind)(source->key >> 32 & 3)) {
    case OF_THREAD:
        return g_strconcat(process, depth > 0 ? "NVTX" : "CUDA calls", thread, NULL);
    case OF_STREAM:
        return g_strdup_printf("%sstream %u", process, (uint32_t)source->key);
    case OF_PAGES:
        return g_strconcat(process, "pages moved", NULL);
    default:
        return g_strconcat(process, "page faults", NULL);
    }
}

// A range goes on the first of its thread's lanes that is free. A call within another is left out.
static void put_on_lanes(Collection *collection) {
    ProgramTrace *trace = collection->trace;
    double origin_ms = trace->events->len > 0 ? program_event(trace, 0)->start_ms : 0;
    unsigned kept = 0;
    int threads = 0;
    for (unsigned i = 0; i < trace->events->len; i++) {
        ProgramEvent event = *program_event(trace, i);
        Source *source = &g_array_index(collection->sources, Source, event.lane);
        event.start_ms -= origin_ms;
        event.end_ms -= origin_ms;
        int depth = event.kind == EVENT_RANGE;
        while (depth > 0 && depth < DEEPEST_RANGE && source->ends_ms[depth] > event.start_ms)
            depth++;
        if (event.kind == EVENT_CALL && event.end_ms < source->ends_ms[0])
            continue;
        source->ends_ms[depth] = event.end_ms;
        if (source->number == 0 && event.kind <= EVENT_RANGE)
            source->number = ++threads;
        if (source->lanes[depth] == 0) {
            g_ptr_array_add(trace->lanes, lane_name(collection, source, depth));
            source->lanes[depth] = (int)trace->lanes->len;
        }
        event.lane = (uint16_t)(source->lanes[depth] - 1);
        *program_event(trace, kept++) = event;
    }
    g_array_set_size(trace->events, kept);
}

ProgramTrace *program_trace_collect(const char *folder, unsigned most, bool *used_cuda, Error *error) {
    g_autoptr(ProgramTrace) trace = program_trace_new();
    g_autoptr(GArray) sources = g_array_new(false, false, sizeof(Source));
    g_autoptr(GHashTable) source_of_key = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free),
                          open_ranges = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    Collection collection = {
        trace, sources, source_of_key, open_ranges, .last_ms = -INFINITY, .cut_ms = INFINITY};
    g_autoptr(GError) failure = NULL;
    g_autoptr(GDir) files = g_dir_open(folder, 0, &failure);
    bool read = files || fail(error, "%s", failure->message);
    for (const char *name; read && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        read = read_raw_file(&collection, path, error);
    }
    if (!read)
        return NULL;
    close_ranges(&collection);
    program_trace_sort(trace);
    cut_at_limit(&collection, most);
    put_on_lanes(&collection);
    *used_cuda = collection.used_cuda;
    return g_steal_pointer(&trace);
}
