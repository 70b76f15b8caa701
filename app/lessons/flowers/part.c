#include "app/lessons/flowers/part.h"

#include "app/record/recording.h"
#include "app/screen/tiles.h"

static const PartWords part_words[PARTS] = {
    [PART_WHOLE] = {"", "its time", "by stage", "the request"},
    [PART_ALLOCATING] = {"allocating", "one request", "start to end", "a request"},
    [PART_DRAWING] = {"drawing", "one request", "with a window", "a request"},
    [PART_FILTER] = {"filter", "noise filter", "its kernels", "the filter"},
    [PART_UPLOAD] = {"upload", "upload", "of the picture", "the upload"},
    [PART_GAPS] = {"gaps", "the search", "corners, match", "the search"},
    [PART_LAUNCHING] = {"launching", "launching", "the CPU's calls", "the CPU's calls"},
    [PART_MATCH] = {"match", "matching", "with every photo", "the matching"},
    [PART_WAKING] = {"waking", "waking up", "and other delays", "waking up"},
    [PART_VERIFY] = {"verify", "verifying", "the best photos", "the check"},
    [PART_RESULT] = {"result", "the way back", "with the last kernel", "the way back"},
    [PART_PHOTOS] = {"photos", "matching", "and searching", "the matching"},
};

bool part_covers(Part part, Stage stage) {
    switch (part) {
    case PART_FILTER:
        return stage == STAGE_FILTER;
    case PART_UPLOAD:
        return stage == STAGE_UPLOAD;
    case PART_GAPS:
        return stage >= STAGE_CORNERS && stage <= STAGE_MATCH;
    case PART_MATCH:
    case PART_PHOTOS:
        return stage == STAGE_MATCH;
    case PART_WAKING:
        return stage == STAGES;
    case PART_VERIFY:
        return stage == STAGE_VERIFY;
    case PART_RESULT:
        return stage == STAGE_RESULT;
    default:
        return true;
    }
}

double stage_ms_of(const Record *record, Stage stage) {
    return fmax(0, record_figure(record, stage == STAGES ? figure_outside_ms : flowers_stage_figure(stage)));
}

double all_stages_ms(const Record *record) {
    double ms = 0;
    for (Stage stage = 0; stage <= STAGES; stage++)
        ms += stage_ms_of(record, stage);
    return ms;
}

static const Span *span_at(const Record *record, unsigned index) {
    return &g_array_index(record->spans, Span, index);
}

static const char *const asleep_name = "asleep", *const waking_name = "waking",
                         *const start_up_name = "start-up";

static bool span_waits(const Span *span) {
    return g_str_has_suffix(span->name, "Synchronize") || g_str_equal(span->name, "wait") ||
           span->name == asleep_name;
}

// What the thread does while it waits. The rungs that sleep wait for an event.
static const char *name_of_wait(const char *call) {
    if (g_str_equal(call, "cudaEventSynchronize"))
        return asleep_name;
    return g_str_equal(call, "cudaStreamSynchronize") ? "spinning" : call;
}

// From the start of one stage to the end of another, on the GPU.
static Interval stretch_of(const Record *record, Stage first, Stage last) {
    Interval stretch = {INFINITY, -INFINITY};
    for (unsigned i = 0; i < record->spans->len; i++) {
        const Span *span = span_at(record, i);
        if (g_str_equal(span->name, flower_stage_name(first)))
            stretch.start = fmin(stretch.start, span->start_ms);
        if (g_str_equal(span->name, flower_stage_name(last)))
            stretch.end = fmax(stretch.end, span->end_ms);
    }
    return stretch;
}

static void add_spans_within(GArray *spans, const Record *record, Interval stretch) {
    for (unsigned i = 0; i < record->spans->len; i++) {
        Span span = *span_at(record, i);
        if (span.end_ms <= stretch.start || span.start_ms >= stretch.end)
            continue;
        span.start_ms = fmax(span.start_ms, stretch.start) - stretch.start;
        span.end_ms = fmin(span.end_ms, stretch.end) - stretch.start;
        g_array_append_val(spans, span);
    }
}

// End to end. The stage's own clock would count the GPU's wait for each launch, which is as long as they are.
static void add_filter_kernels(GArray *spans, const Record *record) {
    double at = 0;
    for (unsigned i = 0; i < record->spans->len; i++) {
        const Span *span = span_at(record, i);
        if (span->kind != SPAN_KERNEL || !g_str_equal(span->name, flower_stage_name(STAGE_FILTER)))
            continue;
        Span kernel = {span->kind, span->lane, span->name, at, at + span->end_ms - span->start_ms};
        g_array_append_val(spans, kernel);
        at = kernel.end_ms;
    }
}

// The CPU's wait is cut in two where the GPU's work ends. What is left of it is the time to wake up.
static void add_spans_and_waking(GArray *spans, const Record *record) {
    double gpu_end_ms = 0;
    for (unsigned i = 0; i < record->spans->len; i++)
        if (!span_is_of_cpu(span_at(record, i)))
            gpu_end_ms = fmax(gpu_end_ms, span_at(record, i)->end_ms);
    for (unsigned i = 0; i < record->spans->len; i++) {
        Span span = *span_at(record, i), waking = span;
        bool is_cut = span_waits(&span) && span.start_ms < gpu_end_ms && span.end_ms > gpu_end_ms;
        span.end_ms = is_cut ? gpu_end_ms : span.end_ms;
        span.name = name_of_wait(span.name);
        g_array_append_val(spans, span);
        waking.name = waking_name;
        waking.start_ms = gpu_end_ms;
        if (is_cut)
            g_array_append_val(spans, waking);
    }
}

// On the GPU: the last kernel, and then any copy, with the gap in which that copy starts up.
static void add_way_back(GArray *spans, const Record *record) {
    const Span *last = NULL;
    for (unsigned i = 0; i < record->spans->len; i++)
        if (span_at(record, i)->kind == SPAN_KERNEL &&
            (!last || span_at(record, i)->start_ms > last->start_ms))
            last = span_at(record, i);
    if (!last)
        return;
    Span kernel = {SPAN_KERNEL, last->lane, "the last kernel", 0, last->end_ms - last->start_ms};
    g_array_append_val(spans, kernel);
    for (unsigned i = 0; i < record->spans->len; i++) {
        const Span *span = span_at(record, i);
        if (span_is_of_cpu(span) || span == last || span->start_ms < last->end_ms)
            continue;
        Span copy = {span->kind, span->lane, "the copy", span->start_ms - last->start_ms,
                     span->end_ms - last->start_ms};
        Span gap = {span->kind, span->lane, start_up_name, kernel.end_ms, copy.start_ms};
        g_array_append_val(spans, gap);
        g_array_append_val(spans, copy);
    }
}

GArray *part_spans(Part part, const Record *record) {
    GArray *spans = g_array_new(false, false, sizeof(Span));
    if (!record)
        return spans;
    // A trace does not name the kernels in a graph, so those of the later rungs have their stage's time.
    Stage stage = part == PART_VERIFY ? STAGE_VERIFY : STAGE_MATCH;
    Span whole_stage = {SPAN_KERNEL, "GPU", flower_stage_name(stage), 0, stage_ms_of(record, stage)};
    if (part == PART_FILTER)
        add_filter_kernels(spans, record);
    else if (part_is_one_stage(part))
        g_array_append_val(spans, whole_stage);
    else if (part == PART_WAKING)
        add_spans_and_waking(spans, record);
    else if (part == PART_RESULT)
        add_way_back(spans, record);
    else if (part == PART_UPLOAD)
        add_spans_within(spans, record, (Interval){0, stretch_of(record, STAGE_UPLOAD, STAGE_UPLOAD).end});
    else if (part == PART_GAPS)
        add_spans_within(spans, record, stretch_of(record, STAGE_CORNERS, STAGE_MATCH));
    else
        add_spans_within(spans, record, (Interval){0, INFINITY});
    return spans;
}

Ink part_span_ink(const Span *span) {
    bool allocates = g_str_equal(span->name, "cudaMalloc") || g_str_equal(span->name, "cudaFree");
    if (allocates || span->name == waking_name || span->name == start_up_name)
        return INK_FAULT;
    return span->kind == SPAN_HOST_CALL && !span_waits(span) ? INK_CPU_WORK : span_ink(span->kind);
}

static double part_ms(Part part, const Record *record) {
    if (part == PART_WHOLE || part_is_a_wait(part))
        return record_figure(record, figure_median_ms);
    if (part == PART_LAUNCHING)
        return record_figure(record, figure_queue_ms);
    double ms = 0;
    if (part == PART_FILTER || part == PART_RESULT) { // too short for the stages' clock
        g_autoptr(GArray) spans = part_spans(part, record);
        for (unsigned i = 0; i < spans->len; i++)
            ms = fmax(ms, g_array_index(spans, Span, i).end_ms);
    } else {
        for (Stage stage = 0; stage <= STAGES; stage++)
            ms += part_covers(part, stage) ? stage_ms_of(record, stage) : 0;
    }
    return ms > 0 ? ms : NAN;
}

static bool had_window(const Record *record) {
    return !isnan(record_figure(record, figure_frames_per_s));
}

// With no window there are no frames to save. The recording may have the two rungs from a run that had one.
static void take_pair_with_window(Change *change, const Scene *scene, int rival) {
    const Recording *recording = scene->setup->recording;
    const Record *shown = change->after;
    change->before = change->after = NULL;
    for (unsigned i = 0; shown && shown->recorded && rival >= 0 && i < recording->records->len; i++) {
        const Record *after = recording->records->pdata[i];
        if (after->lesson != scene->lesson || after->mode != scene->mode || !had_window(after) ||
            records_mix_machines(after, shown) ||
            after->settings.value[FLOWERS_PHOTOS] != shown->settings.value[FLOWERS_PHOTOS])
            continue;
        const Record *before = recording_nearest(recording, scene->lesson, rival, &after->settings);
        if (had_window(before) && record_is_at(before, &after->settings) &&
            !records_mix_machines(before, after)) {
            change->before = before;
            change->after = after;
        }
    }
}

Change flowers_change(const Scene *scene) {
    Part part = PARTS - 1;
    while (part != PART_WHOLE && !mode_has(scene_mode(scene), "shrinks", part_words[part].key))
        part--;
    int rival = lesson_rival(scene->lesson, scene->mode);
    Change change = {part, &part_words[part], scene_peer(scene, rival), scene->record};
    if (part == PART_DRAWING && !had_window(change.after))
        take_pair_with_window(&change, scene, rival);
    change.before_ms = part_ms(part, change.before);
    change.after_ms = part_ms(part, change.after);
    return change;
}

ShortText change_format(const Change *change, const Record *record) {
    const double least_in_ms = 0.1;
    double ms = record == change->before ? change->before_ms : change->after_ms;
    ShortText text = format_ms(ms);
    if (ms < least_in_ms && fmax(change->before_ms, change->after_ms) >= least_in_ms)
        g_snprintf(text.text, sizeof text.text, "%.3f ms", ms);
    return text;
}

bool change_leaves_index_unused(const Change *change) {
    return change->part == PART_PHOTOS && record_figure(change->after, figure_matched_photos) ==
                                              record_figure(change->after, figure_database_photos);
}

bool change_has_shrunk(const Change *change) {
    const double noise = 1.1;
    double gain = change->before_ms / change->after_ms;
    if (change_leaves_index_unused(change)) // then both rungs ran the same kernels
        return false;
    return part_is_a_wait(change->part) ? gain_beyond_noise(gain, change->before, change->after) > 1
                                        : gain > noise;
}

double change_slowest_ms(const Change *change) {
    double slowest = 0;
    for (int i = 0; i < LONE_LATENCIES; i++)
        slowest = fmax(slowest, fmax(series_at(record_series(change->before, figure_lone_latencies), i, 0),
                                     series_at(record_series(change->after, figure_lone_latencies), i, 0)));
    return slowest;
}
