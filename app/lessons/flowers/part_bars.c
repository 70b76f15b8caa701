// Draws a request, or a part of one, as a bar.
#include "app/lessons/flowers/sketches.h"
#include "app/record/recording.h"

enum { BAR_TEXT = 26, TWO_LINES_HEIGHT = 78 };

// Takes smaller letters where it must, and writes nothing where even those do not fit.
static bool write_within(Canvas *canvas, Rect box, TextStyle style, const char *text) {
    if (canvas_text_width(canvas, style, text) > box.w - 8)
        style.size = TEXT_SMALL;
    bool fits = canvas_text_width(canvas, style, text) <= box.w - 8;
    if (fits)
        canvas_text(canvas, box, style, "%s", text);
    return fits;
}

// `detail` goes under the label, where the piece is high enough.
static void draw_detailed_piece(Canvas *canvas, Rect box, Ink ink, const char *label, const char *detail) {
    box.w = fmax(box.w, 2);
    canvas_fill(canvas, box.w > 5 ? inset(box, 1, 0) : box, box.w > 14 ? 4 : 0, ink);
    TextStyle style = {.size = BAR_TEXT, .align = ALIGN_CENTRE, .bold = true};
    style.ink = ink == INK_BAR || ink == INK_RAISED ? INK_TEXT : INK_ON_CHART;
    TextStyle plain = {.size = TEXT_SMALL, .ink = style.ink, .align = ALIGN_CENTRE};
    if (!*detail || box.h < TWO_LINES_HEIGHT || canvas_text_width(canvas, plain, detail) > box.w - 8) {
        write_within(canvas, box, style, label);
        return;
    }
    box = centred(box, box.w, TWO_LINES_HEIGHT - 12);
    plain.size = TEXT_BODY;
    if (write_within(canvas, row_of(box, 0, 2, 0), style, label))
        write_within(canvas, row_of(box, 1, 2, 0), plain, detail);
}

static void draw_piece(Canvas *canvas, Rect box, Ink ink, const char *label) {
    draw_detailed_piece(canvas, box, ink, label, "");
}

static bool allocates(const Record *record) {
    for (unsigned i = 0; i < record->spans->len; i++)
        if (g_str_equal(g_array_index(record->spans, Span, i).name, "cudaMalloc"))
            return true;
    return false;
}

// On the CPU, what a stage does. On the GPU, what its colour stands for.
static const char *stage_detail(const Record *record, Stage stage) {
    static const char *const does[STAGES] = {
        [STAGE_UPLOAD] = "a copy to the GPU",   [STAGE_FILTER] = "no noise",
        [STAGE_PYRAMID] = "smaller copies",     [STAGE_CORNERS] = "find them",
        [STAGE_DESCRIBE] = "as bits",           [STAGE_MATCH] = "with every photo",
        [STAGE_VERIFY] = "do the corners fit?", [STAGE_RESULT] = "a copy to the CPU"};
    if (stage == STAGES)
        return allocates(record) ? "allocating, waiting" : "waiting";
    return record_ran_on_gpu(record) && flower_stage_kind(stage) == SPAN_KERNEL ? "kernels" : does[stage];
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
        bool is_waking = stage == STAGES && part == PART_WAKING;
        const char *name = is_waking ? "waking" : stage == STAGES ? "the rest" : flower_stage_name(stage);
        Ink ink = is_waking ? INK_FAULT : part_covers(part, stage) ? stage_ink(record, stage) : INK_RAISED;
        Rect box = cut_left(&bar, width * ms / all_ms);
        if (canvas_is_pointed_at(canvas, box))
            canvas_hint(canvas, "%s: %s of the request", name, format_percent(ms / all_ms).text);
        draw_detailed_piece(canvas, box, ink, name, part == PART_WHOLE ? stage_detail(record, stage) : "");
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
    Sketch sketch = sketch_of(change, record);
    for (const Span *span = (Span *)spans->data; span < (Span *)spans->data + spans->len; span++) {
        double left = fmax(0, span->start_ms / length_ms), right = fmax(left, span->end_ms / length_ms);
        ptrdiff_t index = span - (Span *)spans->data;
        const char *sketched = index < MOST_SKETCHED_KERNELS ? sketch.kernels[index] : NULL;
        const char *label = sketched                                        ? sketched
                            : part == PART_LAUNCHING || part == PART_RESULT ? span->name
                                                                            : "";
        draw_piece(canvas, (Rect){bar.x + bar.w * left, bar.y, bar.w * (right - left), bar.h},
                   part_span_ink(span), label);
    }
}

// What the rung before takes beyond the chosen one is the wait that has gone.
static void draw_request_and_wait(Canvas *canvas, Rect bar, const Change *change, const Record *record) {
    if (record == change->after || !change_has_shrunk(change)) {
        draw_piece(canvas, bar, INK_RAISED, "the work itself");
        return;
    }
    Rect work = cut_left(&bar, bar.w * change->after_ms / change->before_ms);
    const char *cause = change->part == PART_DRAWING ? "held up by drawing" : "cudaMalloc and cudaFree";
    TextStyle style = {.size = BAR_TEXT, .align = ALIGN_RIGHT, .bold = true};
    bool fits = canvas_text_width(canvas, style, cause) <= bar.w - 8;
    g_autofree char *pointer = g_strdup_printf("%s →", cause);
    draw_piece(canvas, work, INK_RAISED, "");
    draw_piece(canvas, bar, INK_FAULT, fits ? cause : "");
    if (!fits)
        write_within(canvas, inset(work, 10, 0), style, pointer);
}

// So many kernels would be stripes, so the bar gives their number.
static void draw_kernel_count(Canvas *canvas, Rect bar, const Record *record) {
    g_autoptr(GArray) spans = part_spans(PART_GAPS, record);
    int kernels = 0;
    for (unsigned i = 0; i < spans->len; i++)
        kernels += g_array_index(spans, Span, i).kind == SPAN_KERNEL;
    g_autofree char *number = g_strdup_printf("%d", kernels);
    g_autofree char *phrase = g_strdup_printf("%d kernels, and the gaps between them", kernels);
    TextStyle style = {.size = BAR_TEXT, .ink = INK_ON_CHART, .align = ALIGN_CENTRE, .bold = true};
    draw_piece(canvas, bar, INK_KERNEL, "");
    if (kernels > 1 && !write_within(canvas, bar, style, phrase))
        write_within(canvas, bar, style, number);
}

void draw_part_bar(Canvas *canvas, Rect bar, const Change *change, const Record *record) {
    Part part = change->part;
    if (part_is_a_wait(part))
        draw_request_and_wait(canvas, bar, change, record);
    else if (part == PART_UPLOAD)
        draw_piece(canvas, bar, INK_TO_GPU, record == change->before ? "copied first by the CPU" : "");
    else if (part == PART_WAKING)
        draw_piece(canvas, bar, INK_FAULT, record == change->before ? "a sleeping thread wakes" : "");
    else if (part == PART_GAPS)
        draw_kernel_count(canvas, bar, record);
    else
        draw_traced_pieces(canvas, bar, change, record);
}

static const char *label_of(const Record *record) {
    return record ? record->lesson->modes[record->mode].label : "";
}

static void draw_line(Canvas *canvas, Rect line, const Change *change, bool is_before) {
    enum { VALUE_WIDTH = 146 };
    const Record *record = is_before ? change->before : change->after;
    double ms = is_before ? change->before_ms : change->after_ms;
    double longest_ms = fmax(change->before_ms, change->after_ms);
    TextStyle style = {.size = 28, .align = ALIGN_RIGHT, .bold = true, .may_elide = true};
    double name_width = fmax(canvas_text_width(canvas, style, label_of(change->before)),
                             canvas_text_width(canvas, style, label_of(change->after)));
    style.ink = is_before ? INK_TEXT : INK_ACCENT;
    style.bold = !is_before;
    canvas_text(canvas, cut_left(&line, fmin(name_width, line.w / 3)), style, "%s", label_of(record));
    cut_left(&line, 12);

    double share = ms / longest_ms;
    Rect bar = cut_left(&line, fmax(0, (line.w - VALUE_WIDTH) * share));
    if (share > 0)
        draw_part_bar(canvas, bar, change, record);
    cut_left(&line, 10);
    style.align = ALIGN_LEFT;
    canvas_text(canvas, line, style, "%s", change_format(change, record).text);
}

void draw_change_in_brief(Canvas *canvas, Rect box, const Change *change) {
    TextStyle name = {.size = BAR_TEXT, .bold = true}, detail = {.ink = INK_MUTED};
    Rect heading = cut_left(&box, fmax(canvas_text_width(canvas, name, change->words->name),
                                       canvas_text_width(canvas, detail, change->words->detail)) +
                                      28);
    heading = centred(heading, heading.w, 66);
    canvas_text(canvas, row_of(heading, 0, 2, 0), name, "%s", change->words->name);
    canvas_text(canvas, row_of(heading, 1, 2, 0), detail, "%s", change->words->detail);
    if (isnan(change->after_ms)) {
        canvas_text(canvas, box, detail, "not measured in this run");
    } else if (change->part == PART_WHOLE) {
        draw_request_bar(canvas, box, change->after, PART_WHOLE);
    } else if (isnan(change->before_ms)) {
        draw_line(canvas, centred(box, box.w, fmin(box.h, 48)), change, false);
    } else {
        draw_line(canvas, row_of(box, 0, 2, 4), change, true);
        draw_line(canvas, row_of(box, 1, 2, 4), change, false);
    }
}
