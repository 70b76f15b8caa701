// Draws a request, or a part of one, as a bar.
#include "app/lessons/flowers/sketches.h"
#include "app/record/recording.h"

static void draw_piece(Canvas *canvas, Rect box, Ink ink, const char *label) {
    box.w = fmax(box.w, 2);
    canvas_fill(canvas, box.w > 5 ? inset(box, 1, 0) : box, box.w > 14 ? 4 : 0, ink);
    TextStyle style = {.size = box.h >= 44 ? TEXT_BODY : TEXT_SMALL, .align = ALIGN_CENTRE, .bold = true};
    style.ink = ink == INK_BAR || ink == INK_RAISED ? INK_TEXT : INK_ON_CHART;
    if (canvas_text_width(canvas, style, label) <= box.w - 8)
        canvas_text(canvas, box, style, "%s", label);
}

static Ink stage_ink(const Record *record, Stage stage) {
    return !record_ran_on_gpu(record) || stage == STAGES ? INK_CPU_WORK : span_ink(flower_stage_kind(stage));
}

// The stages were timed in runs of their own, so they share the bar out in proportion.
void draw_request_bar(Canvas *canvas, Rect bar, const Record *record, Part part) {
    double all_ms = all_stages_ms(record), width = bar.w;
    for (Stage stage = 0; stage <= STAGES; stage++) {
        double ms = stage_ms_of(record, stage);
        if (ms == 0)
            continue;
        const char *name = stage == STAGES ? "CPU" : flower_stage_name(stage);
        Rect box = cut_left(&bar, width * ms / all_ms);
        if (canvas_is_pointed_at(canvas, box))
            canvas_hint(canvas, "%s: %s of the request", name, format_percent(ms / all_ms).text);
        draw_piece(canvas, box, part_covers(part, stage) ? stage_ink(record, stage) : INK_RAISED, name);
    }
}

// What a request takes beyond the chosen rung's median is drawn as waste.
void draw_request_columns(Canvas *canvas, Rect box, const Change *change, const Record *record) {
    const Series *latencies = record_series(record, figure_lone_latencies);
    double usual_ms = change->after_ms, longest_ms = change_slowest_ms(change);
    for (int i = 0; i < MIN(latencies->rows, LONE_LATENCIES); i++) {
        Rect column = column_of(box, i, LONE_LATENCIES, box.w / LONE_LATENCIES / 4);
        double ms = fmax(0, fmin(series_at(latencies, i, 0), longest_ms));
        if (canvas_is_pointed_at(canvas, column))
            canvas_hint(canvas, "request %d: %s", i + 1, format_ms(series_at(latencies, i, 0)).text);
        canvas_fill(canvas, cut_bottom(&column, box.h * fmin(ms, usual_ms) / longest_ms), 0, INK_BAR);
        canvas_fill(canvas, cut_bottom(&column, box.h * fmax(0, ms - usual_ms) / longest_ms), 0, INK_FAULT);
    }
}

// The traced run gives the pattern, and the bar's length comes from runs that were not traced.
static void draw_traced_pieces(Canvas *canvas, Rect bar, const Change *change, const Record *record) {
    Part part = change->part;
    g_autoptr(GArray) all = part_spans(part, record), spans = g_array_new(false, false, sizeof(Span));
    double length_ms = 0;
    for (const Span *span = (Span *)all->data; span < (Span *)all->data + all->len; span++) {
        bool is_call = span_is_of_cpu(span) && !g_str_has_prefix(span->name, "cudaEvent");
        if (part == PART_LAUNCHING ? is_call : !span_is_of_cpu(span)) {
            g_array_append_val(spans, *span);
            length_ms = fmax(length_ms, span->end_ms);
        }
    }
    canvas_fill(canvas, bar, 4, INK_RAISED);
    for (const Span *span = (Span *)spans->data; span < (Span *)spans->data + spans->len; span++) {
        double left = fmax(0, span->start_ms / length_ms), right = fmax(left, span->end_ms / length_ms);
        ptrdiff_t index = span - (Span *)spans->data;
        const char *sketched =
            index < MOST_SKETCHED_KERNELS ? sketch_of(change, record)->kernels[index] : NULL;
        const char *label = sketched ? sketched : part == PART_LAUNCHING ? span->name : "";
        draw_piece(canvas, (Rect){bar.x + bar.w * left, bar.y, bar.w * (right - left), bar.h},
                   part_span_ink(span), label);
    }
}

void draw_part_bar(Canvas *canvas, Rect bar, const Change *change, const Record *record) {
    Part part = change->part;
    bool is_before = record == change->before;
    if (part == PART_WHOLE)
        draw_request_bar(canvas, bar, record, part);
    else if (part == PART_ALLOCATING)
        draw_piece(canvas, bar, is_before ? INK_FAULT : INK_CPU_WORK,
                   is_before ? "cudaMalloc and cudaFree" : "");
    else if (part == PART_UPLOAD)
        draw_piece(canvas, bar, INK_TO_GPU, is_before ? "copied first by the CPU" : "");
    else
        draw_traced_pieces(canvas, bar, change, record);
}

static const char *label_of(const Record *record) {
    return record ? record->lesson->modes[record->mode].label : "";
}

static void draw_line(Canvas *canvas, Rect line, const Change *change, bool is_before) {
    enum { VALUE_WIDTH = 118 };
    const Record *record = is_before ? change->before : change->after;
    double ms = is_before ? change->before_ms : change->after_ms;
    double longest_ms = fmax(change->before_ms, change->after_ms);
    TextStyle style = {.size = TEXT_BODY, .align = ALIGN_RIGHT, .bold = true, .may_elide = true};
    double name_width = fmax(canvas_text_width(canvas, style, label_of(change->before)),
                             canvas_text_width(canvas, style, label_of(change->after)));
    style.ink = is_before ? INK_MUTED : INK_ACCENT;
    style.bold = !is_before;
    canvas_text(canvas, cut_left(&line, fmin(name_width, line.w / 3)), style, "%s", label_of(record));
    cut_left(&line, 12);

    double share = change->part == PART_DRAWING ? 1 : ms / longest_ms;
    Rect bar = cut_left(&line, fmax(0, (line.w - VALUE_WIDTH) * share));
    if (change->part == PART_DRAWING)
        draw_request_columns(canvas, bar, change, record);
    else if (share > 0)
        draw_part_bar(canvas, bar, change, record);
    cut_left(&line, 10);
    style.align = ALIGN_LEFT;
    canvas_text(canvas, line, style, "%s", change_format(change, record).text);
}

void draw_change_in_brief(Canvas *canvas, Rect box, const Change *change) {
    TextStyle name = {.size = TEXT_BODY, .bold = true}, detail = {.ink = INK_MUTED};
    Rect heading = cut_left(&box, fmax(canvas_text_width(canvas, name, change->words->name),
                                       canvas_text_width(canvas, detail, change->words->detail)) +
                                      28);
    heading = centred(heading, heading.w, 62);
    canvas_text(canvas, row_of(heading, 0, 2, 0), name, "%s", change->words->name);
    canvas_text(canvas, row_of(heading, 1, 2, 0), detail, "%s", change->words->detail);
    if (isnan(change->after_ms)) {
        canvas_text(canvas, box, detail, "not measured in this run");
    } else if (isnan(change->before_ms)) {
        draw_line(canvas, centred(box, box.w, fmin(box.h, 48)), change, false);
    } else {
        draw_line(canvas, row_of(box, 0, 2, 6), change, true);
        draw_line(canvas, row_of(box, 1, 2, 6), change, false);
    }
}
