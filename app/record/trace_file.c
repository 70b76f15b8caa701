#include <stdlib.h>

#include "app/record/record_json.h"
#include "app/record/recording_file.h"
#include "base/gzip.h"

static void add_name(json_t *events, const char *what, int process, int track, const char *name) {
    json_array_append_new(events, json_pack("{ss ss si si s{ss}}", "ph", "M", "name", what, "pid", process,
                                            "tid", track, "args", "name", name));
}

// Whole nanoseconds, as Perfetto counts, so that rounding cannot make neighbours cross.
typedef struct {
    Span span;
    int64_t start, end;
} Slice;

// A lane whose slices cross needs several of these.
typedef struct {
    const char *lane;
    GArray *open_ends; // of the slices that the latest one lies within, and its own
} Track;

static int earlier_or_longer(const void *a, const void *b) {
    const Slice *x = a, *y = b;
    return x->start != y->start ? (x->start > y->start) - (x->start < y->start)
                                : (x->end < y->end) - (x->end > y->end);
}

// Perfetto drops a slice that neither nests within the others of its track nor stays apart from them.
static bool track_takes(Track *track, const Slice *slice) {
    GArray *ends = track->open_ends;
    while (ends->len > 0 && g_array_index(ends, int64_t, ends->len - 1) <= slice->start)
        g_array_set_size(ends, ends->len - 1);
    if (ends->len > 0 && g_array_index(ends, int64_t, ends->len - 1) < slice->end)
        return false;
    g_array_append_val(ends, slice->end);
    return true;
}

// The number of the first track of its lane that it fits on, which may be a new one.
static int place_slice(json_t *events, int process, GArray *tracks, const Slice *slice) {
    int of_its_lane = 0;
    for (unsigned i = 0; i < tracks->len; i++) {
        Track *track = &g_array_index(tracks, Track, i);
        if (track->lane == slice->span.lane && track_takes(track, slice))
            return (int)i + 1;
        of_its_lane += track->lane == slice->span.lane;
    }
    Track track = {slice->span.lane, g_array_new(false, false, sizeof(int64_t))};
    g_array_append_val(track.open_ends, slice->end);
    g_array_append_val(tracks, track);
    g_autofree char *name =
        of_its_lane ? g_strdup_printf("%s (%d)", track.lane, of_its_lane + 1) : g_strdup(track.lane);
    add_name(events, "thread_name", process, (int)tracks->len, name);
    return (int)tracks->len;
}

static void add_record(json_t *events, const Record *record, int process) {
    g_autofree char *title =
        g_strdup_printf("%s / %s", record->lesson->name, record->lesson->modes[record->mode].name);
    add_name(events, "process_name", process, 0, title);
    g_autofree Slice *slices = g_new(Slice, record->spans->len);
    for (unsigned i = 0; i < record->spans->len; i++) {
        Span span = g_array_index(record->spans, Span, i);
        slices[i] = (Slice){span, llround(span.start_ms * 1e6), llround(span.end_ms * 1e6)};
    }
    qsort(slices, record->spans->len, sizeof *slices, earlier_or_longer);
    g_autoptr(GArray) tracks = g_array_new(false, false, sizeof(Track));
    for (const Slice *slice = slices; slice < slices + record->spans->len; slice++) {
        int track = place_slice(events, process, tracks, slice);
        json_array_append_new(events, json_pack("{ss ss ss si si sf sf}", "ph", "X", "name", slice->span.name,
                                                "cat", span_kind_name(slice->span.kind), "pid", process,
                                                "tid", track, "ts", (double)slice->start / 1e3, "dur",
                                                (double)(slice->end - slice->start) / 1e3));
    }
    for (unsigned i = 0; i < tracks->len; i++)
        g_array_unref(g_array_index(tracks, Track, i).open_ends);
}

bool recording_write_trace(const Recording *recording, const char *path, Error *error) {
    json_t *events = json_array();
    json_auto_t *root = json_pack("{so ss}", "traceEvents", events, "displayTimeUnit", "ns");
    for (unsigned i = 0; i < recording->records->len; i++)
        if (((const Record *)recording->records->pdata[i])->spans->len > 0)
            add_record(events, recording->records->pdata[i], (int)i + 1);
    if (json_array_size(events) == 0)
        return fail(error, "%s is not written: nothing that ran has a timeline", path);
    g_autofree char *text = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(15));
    if (!text)
        return fail(error, "cannot write %s: the trace does not convert to JSON", path);
    return gzip_write(path, text, error);
}
