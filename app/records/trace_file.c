#include "app/records/gzip.h"
#include "app/records/record_json.h"
#include "app/records/recording_file.h"

static void add_name(json_t *events, const char *what, int process, int track, const char *name) {
    json_array_append_new(events, json_pack("{ss ss si si s{ss}}", "ph", "M", "name", what, "pid", process,
                                            "tid", track, "args", "name", name));
}

static void add_record(json_t *events, const Record *record, int process) {
    g_autofree char *title =
        g_strdup_printf("%s / %s", record->lesson->name, record->lesson->modes[record->mode].name);
    add_name(events, "process_name", process, 0, title);
    g_autoptr(GPtrArray) lanes = g_ptr_array_new();
    for (unsigned i = 0; i < record->spans->len; i++) {
        Span span = g_array_index(record->spans, Span, i);
        unsigned lane = lanes->len;
        if (!g_ptr_array_find(lanes, span.lane, &lane)) {
            g_ptr_array_add(lanes, (void *)span.lane);
            add_name(events, "thread_name", process, (int)lane + 1, span.lane);
        }
        json_array_append_new(events,
                              json_pack("{ss ss ss si si sf sf}", "ph", "X", "name", span.name, "cat",
                                        span_kind_name(span.kind), "pid", process, "tid", (int)lane + 1, "ts",
                                        span.start_ms * 1e3, "dur", (span.end_ms - span.start_ms) * 1e3));
    }
}

bool recording_write_trace(const Recording *recording, const char *path, Fault *fault) {
    json_t *events = json_array();
    json_auto_t *root = json_pack("{so ss}", "traceEvents", events, "displayTimeUnit", "ns");
    for (unsigned i = 0; i < recording->records->len; i++)
        if (((const Record *)recording->records->pdata[i])->spans->len > 0)
            add_record(events, recording->records->pdata[i], (int)i + 1);
    if (json_array_size(events) == 0)
        return fail(fault, "%s is not written: nothing that ran has a timeline", path);
    g_autofree char *text = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(10));
    if (!text)
        return fail(fault, "cannot write %s: the trace does not convert to JSON", path);
    return gzip_write(path, text, fault);
}
