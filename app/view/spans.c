#include "app/view/spans.h"

#include "ui/widgets/timeline.h"

static int lane_index(GArray *lanes, const char *name) {
    for (unsigned i = 0; i < lanes->len; i++)
        if (g_array_index(lanes, TimelineLane, i).name == name)
            return (int)i;
    TimelineLane lane = {name, false};
    g_array_append_val(lanes, lane);
    return (int)lanes->len - 1;
}

void draw_spans(Canvas *canvas, Rect box, const Record *record, const char *heading) {
    static const char *const kind_names[SPAN_KINDS] = {"to GPU", "kernel", "to CPU", "CPU work", "waiting"};
    g_autoptr(GArray) lanes = g_array_new(false, false, sizeof(TimelineLane));
    g_autofree TimelineBar *bars = g_new(TimelineBar, record->spans->len);
    Timeline timeline = {.bars = bars, .playhead_ms = NAN};
    bool occurs[SPAN_KINDS] = {false};
    for (unsigned i = 0; i < record->spans->len; i++) {
        Span span = g_array_index(record->spans, Span, i);
        bars[timeline.bar_count++] = (TimelineBar){lane_index(lanes, span.lane), span.start_ms, span.end_ms,
                                                   span_ink(span.kind), span.name};
        timeline.length_ms = fmax(timeline.length_ms, span.end_ms);
        occurs[span.kind] = true;
    }
    timeline.lanes = (const TimelineLane *)lanes->data;
    timeline.lane_count = (int)lanes->len;

    Rect legend = cut_top(&box, LINE_HEIGHT);
    for (int kind = SPAN_KINDS - 1; kind >= 0; kind--)
        if (occurs[kind])
            draw_legend_key(canvas, &legend, span_ink(kind), kind_names[kind]);
    canvas_text(canvas, legend, (TextStyle){.ink = INK_MUTED}, "%s", heading);
    cut_top(&box, 6);
    draw_timeline(canvas, box, &timeline);
}
