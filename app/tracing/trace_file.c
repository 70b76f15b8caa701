// A program's trace as a file. docs/formats.md describes it.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/tracing/program_trace.h"
#include "base/json_stream.h"
#include "base/rows.h"

#define TRACE_FORMAT "petalscope trace"
enum { TRACE_VERSION = 1, MOST_TRACE_BYTES = 1 << 30 };
static const double LATEST_US = 1e13;

static const struct {
    const char *category, *amount, *slow_way;
} kinds[EVENT_KINDS] = {[EVENT_CALL] = {"call"},
                        [EVENT_RANGE] = {"range"},
                        [EVENT_COPY_TO_GPU] = {"copy to GPU", "bytes", "pageable"},
                        [EVENT_COPY_TO_CPU] = {"copy to CPU", "bytes", "pageable"},
                        [EVENT_COPY_ON_GPU] = {"copy on GPU", "bytes"},
                        [EVENT_MEMSET] = {"memset", "bytes"},
                        [EVENT_KERNEL] = {"kernel", "blocks"},
                        [EVENT_PAGES_TO_GPU] = {"pages to GPU", "bytes", "on_demand"},
                        [EVENT_PAGES_TO_CPU] = {"pages to CPU", "bytes", "on_demand"},
                        [EVENT_GPU_FAULTS] = {"GPU faults", "faults"},
                        [EVENT_CPU_FAULT] = {"CPU fault", "faults"}};

static char *quoted(const char *text) {
    json_auto_t *string = json_text(text);
    return json_dumps(string, JSON_ENCODE_ANY);
}

// Microseconds, to the nanosecond.
static void append_time(GString *text, const char *name, double ms) {
    long long ns = llround(ms * 1e6);
    g_string_append_printf(text, ",\"%s\":%lld.%03lld", name, ns / 1000, ns % 1000);
}

// An object for each of a million events would be slow to make, so only the names go through the library.
static void append_event(GString *text, const ProgramEvent *event, GHashTable *quoted_names) {
    if (!g_hash_table_contains(quoted_names, event->name))
        g_hash_table_insert(quoted_names, (void *)event->name, quoted(event->name));
    g_string_append_printf(text, ",\n{\"ph\":\"X\",\"cat\":\"%s\",\"name\":%s,\"pid\":1,\"tid\":%d",
                           kinds[event->kind].category,
                           (char *)g_hash_table_lookup(quoted_names, event->name), event->lane + 1);
    append_time(text, "ts", event->start_ms);
    append_time(text, "dur", event->end_ms - event->start_ms);
    if (kinds[event->kind].amount) {
        g_string_append_printf(text, ",\"args\":{\"%s\":%.0f", kinds[event->kind].amount, event->amount);
        if (event->is_slow_way && kinds[event->kind].slow_way)
            g_string_append_printf(text, ",\"%s\":true", kinds[event->kind].slow_way);
        g_string_append_c(text, '}');
    }
    g_string_append_c(text, '}');
}

bool program_trace_write(const ProgramTrace *trace, const char *path, Error *error) {
    json_auto_t *head =
        json_pack("{ss si so so si so so so}", "format", TRACE_FORMAT, "version", TRACE_VERSION, "command",
                  json_text(trace->command), "device", json_text(trace->device), "multiprocessors",
                  trace->multiprocessors, "date", json_text(trace->date), "ending", json_text(trace->ending),
                  "missing", json_text(trace->missing->str));
    g_autofree char *members = json_dumps(head, JSON_COMPACT | JSON_EMBED), *command = quoted(trace->command);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(
        text,
        "{%s,\"traceEvents\":[\n{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":1,\"args\":{\"name\":%s}}",
        members, command);
    for (unsigned lane = 0; lane < trace->lanes->len; lane++) {
        g_autofree char *name = quoted(trace->lanes->pdata[lane]);
        g_string_append_printf(
            text, ",\n{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":%u,\"args\":{\"name\":%s}}",
            lane + 1, name);
    }
    g_autoptr(GHashTable) quoted_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (unsigned i = 0; i < trace->events->len; i++)
        append_event(text, program_event(trace, i), quoted_names);
    return gzip_write(path, g_string_append(text, "\n]}\n")->str, error);
}

// Events of other sorts, which a tool may have added, are passed over.
static bool take_event(ProgramTrace *trace, const json_t *json, Error *error) {
    const json_t *args = json_object_get(json, "args");
    json_int_t lane = json_integer_value(json_object_get(json, "tid")) - 1;
    bool names_lane = g_str_equal(json_field_text(json, "ph"), "M") &&
                      g_str_equal(json_field_text(json, "name"), "thread_name");
    const char *category = json_field_text(json, "cat");
    EventKind kind = 0;
    while (kind < EVENT_KINDS && !g_str_equal(category, kinds[kind].category))
        kind++;
    if (!names_lane && (kind == EVENT_KINDS || !g_str_equal(json_field_text(json, "ph"), "X")))
        return true;
    if (lane < 0 || lane >= MOST_TRACE_LANES)
        return fail(error, "an event's tid is not from 1 to %d", MOST_TRACE_LANES);
    while (trace->lanes->len <= lane)
        g_ptr_array_add(trace->lanes, g_strdup(""));
    if (names_lane) {
        g_free(trace->lanes->pdata[lane]);
        trace->lanes->pdata[lane] = g_strdup(json_field_text(args, "name"));
        return true;
    }
    const json_t *start = json_object_get(json, "ts"), *length = json_object_get(json, "dur");
    double start_us = json_number_value(start), length_us = json_number_value(length);
    if (!json_is_number(start) || !json_is_number(length) || start_us < 0 || length_us < 0 ||
        start_us + length_us > LATEST_US)
        return fail(error, "an event's ts or dur is missing or out of range");
    if (trace->events->len == MOST_TRACED_EVENTS)
        return fail(error, "it has more than %d events", MOST_TRACED_EVENTS);
    double amount = kinds[kind].amount ? json_number_value(json_object_get(args, kinds[kind].amount)) : 0;
    ProgramEvent event = {.start_ms = start_us / 1000,
                          .end_ms = (start_us + length_us) / 1000,
                          .amount = fmin(fmax(amount, 0), 0x1p53),
                          .name = g_string_chunk_insert_const(trace->names, json_field_text(json, "name")),
                          .lane = (uint16_t)lane,
                          .kind = kind,
                          .is_slow_way = kinds[kind].slow_way &&
                                         json_is_true(json_object_get(args, kinds[kind].slow_way))};
    g_array_append_val(trace->events, event);
    return true;
}

static bool read_events(JsonStream *stream, ProgramTrace *trace, Error *error) {
    if (!json_stream_expect(stream, '[', error))
        return false;
    while (json_stream_peek(stream) != ']') {
        Error cause;
        json_auto_t *event = json_stream_value(stream, error);
        if (!event ||
            !(take_event(trace, event, &cause) || fail(error, "line %d: %.400s", stream->line, cause.text)))
            return false;
        if (!json_stream_skip(stream, ','))
            break;
    }
    return json_stream_expect(stream, ']', error);
}

// Gathers the members other than the events in `head`. With no trace to fill, it stops at the first list of
// events or of records, and notes which that was.
static bool read_members(JsonStream *stream, json_t *head, ProgramTrace *trace, Error *error) {
    if (!json_stream_expect(stream, '{', error))
        return false;
    do {
        json_auto_t *key = json_stream_value(stream, error);
        if (!key || !json_stream_expect(stream, ':', error))
            return false;
        const char *name = json_is_string(key) ? json_string_value(key) : "";
        bool has_events = g_str_equal(name, "traceEvents");
        if (!trace && (has_events || g_str_equal(name, "records")))
            return json_object_set_new(head, name, json_true()) == 0;
        if (has_events ? !read_events(stream, trace, error)
                       : json_object_set_new(head, name, json_stream_value(stream, error)) != 0)
            return false;
    } while (json_stream_skip(stream, ','));
    return json_stream_expect(stream, '}', error);
}

static bool read_file(const char *path, json_t *head, ProgramTrace *trace, Error *error) {
    g_autoptr(GError) failure = NULL;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, "it is not an ordinary file");
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, &failure);
    if (!file || g_mapped_file_get_length(file) == 0)
        return fail(error, "%s", file ? "it is empty" : failure->message);
    const char *bytes = g_mapped_file_get_contents(file);
    size_t length = g_mapped_file_get_length(file);
    if (trace && !gzip_check(bytes, length, MOST_TRACE_BYTES, error))
        return false;
    g_auto(JsonStream) stream = json_stream_open(bytes, length);
    return read_members(&stream, head, trace, error);
}

bool file_is_program_trace(const char *path) {
    json_auto_t *head = json_object();
    Error ignored; // whoever reads it whole will say what is wrong
    read_file(path, head, NULL, &ignored);
    return json_object_get(head, "traceEvents") || g_str_equal(json_field_text(head, "format"), TRACE_FORMAT);
}

static bool take_head(ProgramTrace *trace, const json_t *head, Error *error) {
    if (!g_str_equal(json_field_text(head, "format"), TRACE_FORMAT))
        return fail(error, "it is a timeline for Perfetto, and not one that `petalscope trace` wrote");
    g_strlcpy(trace->command, json_field_text(head, "command"), sizeof trace->command);
    g_strlcpy(trace->device, json_field_text(head, "device"), sizeof trace->device);
    g_strlcpy(trace->date, json_field_text(head, "date"), sizeof trace->date);
    g_strlcpy(trace->ending, json_field_text(head, "ending"), sizeof trace->ending);
    g_string_assign(trace->missing, json_field_text(head, "missing"));
    json_int_t multiprocessors = json_integer_value(json_object_get(head, "multiprocessors"));
    trace->multiprocessors = (int)CLAMP(multiprocessors, 0, INT16_MAX);
    return trace->events->len > 0 || fail(error, "it holds no event");
}

ProgramTrace *program_trace_read(const char *path, Error *error) {
    g_autoptr(ProgramTrace) trace = program_trace_new();
    json_auto_t *head = json_object();
    Error cause;
    bool read = read_file(path, head, trace, &cause);
    if (json_integer_value(json_object_get(head, "version")) > TRACE_VERSION)
        read = fail(error, "it is from a newer petalscope: this one reads traces up to version %d",
                    TRACE_VERSION);
    else if (!read)
        fail(error, "it is damaged: %.400s", cause.text);
    if (!read || !take_head(trace, head, error))
        return NULL;
    program_trace_sort(trace);
    return g_steal_pointer(&trace);
}
