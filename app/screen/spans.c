#include "app/screen/spans.h"

#include "app/screen/targets.h"
#include "ui/widgets/timeline.h"

enum { MAX_LANES = 64 };

typedef struct {
    TimelineLane lanes[MAX_LANES];
    int lane_count;
    GArray *bars;
    unsigned kinds;
} Chart;

double record_length_ms(const Record *record) {
    double length = 0;
    for (unsigned i = 0; record && i < record->spans->len; i++)
        length = fmax(length, g_array_index(record->spans, Span, i).end_ms);
    return length;
}

double scene_playhead_ms(const Scene *scene) {
    return scene_progress(scene) * record_length_ms(scene->record);
}

void draw_span_legend(Canvas *canvas, Rect *row, unsigned kinds) {
    static const char *const names[SPAN_KINDS] = {"to GPU",  "kernel",    "to CPU", "CPU work",
                                                  "waiting", "CUDA call", "fault",  "to a peer"};
    for (int kind = SPAN_KINDS - 1; kind >= 0; kind--)
        if (kinds & 1u << kind)
            draw_legend_key(canvas, row, span_ink(kind), names[kind]);
}

static void add_bar(Chart *chart, const Span *span, TimelineLane lane, int part, int parts) {
    int index = 0;
    while (index < chart->lane_count && chart->lanes[index].name != lane.name)
        index++;
    if (index == MAX_LANES)
        return;
    chart->lanes[index] = lane;
    chart->lane_count = MAX(chart->lane_count, index + 1);
    TimelineBar bar = {index, span->start_ms, span->end_ms, span_ink(span->kind), span->name, part, parts};
    g_array_append_val(chart->bars, bar);
    chart->kinds |= 1u << span->kind;
}

// One lane, split by kind where its work overlapped.
static void add_baseline(Chart *chart, const Record *baseline) {
    static const int part_of[SPAN_KINDS] = {
        [SPAN_TO_GPU] = 1, [SPAN_PEER] = 1, [SPAN_KERNEL] = 2, [SPAN_CPU_WORK] = 2, [SPAN_TO_CPU] = 3};
    bool split = record_figure(baseline, figure_overlap_ms) > 0.01 * record_length_ms(baseline) ||
                 record_figure(baseline, figure_migrated_to_cpu_bytes) > 0;
    for (unsigned i = 0; i < baseline->spans->len; i++) {
        const Span *span = &g_array_index(baseline->spans, Span, i);
        if (part_of[span->kind])
            add_bar(chart, span, (TimelineLane){"baseline", true}, split ? part_of[span->kind] - 1 : 0,
                    split ? 3 : 1);
    }
}

static void draw_source(Canvas *canvas, Rect row, const Record *record) {
    const char *by = record_text(record, figure_traced_by),
               *missing = record_text(record, figure_trace_missing);
    TextStyle style = {.ink = *missing ? INK_WARNING : INK_MUTED, .may_elide = true};
    if (g_strcmp0(by, "CUDA events") == 0)
        canvas_text(canvas, row, style, "by CUDA events, without page faults: %s", missing);
    else if (*missing)
        canvas_text(canvas, row, style, "incomplete: %s", missing);
    else
        canvas_text(canvas, row, style, *by ? "one run, traced by %s" : row.w > 90 ? "one run" : "%s", by);
}

void draw_run(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *record = scene->record, *baseline = scene->baseline;
    if (!record || record->spans->len == 0) {
        draw_notice(canvas, box, INK_MUTED, "No run of this mode has been traced", NAN);
        return;
    }
    g_autoptr(GArray) bars = g_array_new(false, false, sizeof(TimelineBar));
    Chart chart = {.bars = bars};
    if (baseline)
        add_baseline(&chart, baseline);
    for (unsigned i = 0; i < record->spans->len; i++) {
        const Span *span = &g_array_index(record->spans, Span, i);
        int part = span->kind == SPAN_PEER                                  ? 0
                   : span->kind == SPAN_TO_GPU || span->kind == SPAN_TO_CPU ? 1
                                                                            : 2;
        bool by_kind = record_figure(record, figure_lanes_by_kind) == 1;
        add_bar(&chart, span, (TimelineLane){span->lane, false}, by_kind ? part : 0, by_kind ? 3 : 1);
    }
    Rect heading = cut_top(&box, LINE_HEIGHT);
    draw_span_legend(canvas, &heading, chart.kinds);
    draw_source(canvas, *record_text(record, figure_trace_missing) ? cut_bottom(&box, LINE_HEIGHT) : heading,
                record);
    cut_top(&box, 6);
    double length = fmax(record_length_ms(record), record_length_ms(baseline));
    Timeline timeline = {chart.lanes,
                         chart.lane_count,
                         (const TimelineBar *)bars->data,
                         (int)bars->len,
                         length * (1 - scene->state->timeline_cut),
                         scene_playhead_ms(scene),
                         length * scene->state->timeline_from};
    canvas_target(canvas, draw_timeline(canvas, box, &timeline), TARGET_TIMELINE, 0);
}
