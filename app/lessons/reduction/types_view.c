// The chosen rung on ints, floats and doubles, side by side.
#include "app/lessons/reduction/view.h"
#include "app/measure/ceilings.h"

// From this ratio on, twice the bytes take about twice the time.
static const double FOLLOWS_THE_BYTES = 1.7;

// The record's own type has the figures that the ladder has.
static double type_figure(const Record *record, NumberType type, int column) {
    if (record && type == type_of(record))
        return record_figure(record, column == TYPE_MS ? figure_median_ms : figure_relative_error);
    return series_at(record_series(record, figure_by_type), type, column);
}

static double doubles_over_floats(const Record *record) {
    return gain_beyond_noise(type_figure(record, NUMBER_DOUBLE, TYPE_MS) /
                                 type_figure(record, NUMBER_FLOAT, TYPE_MS),
                             record, record);
}

void sum_types_title(const Scene *scene, char title[TITLE_SIZE]) {
    double ratio = doubles_over_floats(scene->record);
    if (isnan(ratio))
        g_strlcpy(title, "What does the type of the numbers change?", TITLE_SIZE);
    else if (ratio <= 1)
        g_strlcpy(title, "Here doubles take no longer than floats", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "Here doubles take %s%s as long as floats",
                   ratio < FOLLOWS_THE_BYTES ? "only " : "", format_ratio(ratio).text);
}

void sum_types_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    double ratio = doubles_over_floats(scene->record);
    g_snprintf(sentence, SENTENCE_SIZE, "A double has twice the bytes of a float, %s.",
               isnan(ratio)                ? "and rounds far less"
               : ratio < FOLLOWS_THE_BYTES ? "but reading the array is not what holds this rung back"
                                           : "so where reading is the work, it takes about twice the time");
}

// In one unit, so that the three can be compared at a glance.
static ShortText format_beside(double ms, double longest_ms) {
    ShortText text;
    g_snprintf(text.text, sizeof text.text, "%s %s", format_precise(longest_ms < 1 ? ms * 1000 : ms).text,
               longest_ms < 1 ? "µs" : "ms");
    return text;
}

static void draw_bytes(Canvas *canvas, Rect row, NumberType type) {
    enum { BYTE_WIDTH = 30 };
    int bytes = (int)number_size(type);
    Rect boxes = centred(row, bytes * BYTE_WIDTH, row.h - 8);
    for (int byte = 0; byte < bytes; byte++)
        canvas_fill(canvas, column_of(boxes, byte, bytes, 4), 4, INK_BAR);
}

static void draw_error(Canvas *canvas, Rect box, double error) {
    bool spoiled = rounding_spoils(error);
    TextStyle style = {.size = 36, .ink = spoiled ? INK_BAD : INK_TEXT, .align = ALIGN_CENTRE, .bold = true};
    Rect value = cut_top(&box, 48);
    if (spoiled)
        canvas_text(canvas, value, style, "✗ %s off", format_percent(error).text);
    else
        canvas_text(canvas, value, style, "%s", error == 0 ? "exact" : format_scientific(error).text);
    canvas_text(canvas, box, (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_CENTRE},
                error == 0 ? "nothing is rounded away" : "relative error of the sum");
}

static void draw_type(Canvas *canvas, Rect box, const Scene *scene, NumberType type, double longest_ms) {
    const Record *record = scene->record;
    double ms = type_figure(record, type, TYPE_MS);
    bool chosen = type == type_of(record);
    box = draw_panel(canvas, box, NULL);
    TextStyle large = {
        .size = 44, .ink = chosen ? INK_ACCENT : INK_TEXT, .align = ALIGN_CENTRE, .bold = true};
    TextStyle muted = {.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_CENTRE};
    canvas_text(canvas, cut_top(&box, 60), large, "%s", scene->lesson->knobs[REDUCTION_TYPE].choices[type]);
    draw_bytes(canvas, cut_top(&box, LINE_HEIGHT), type);
    canvas_text(canvas, cut_top(&box, LINE_HEIGHT), muted, "%zu bytes%s", number_size(type),
                type == NUMBER_INT ? ", and 8 in a sum" : "");
    if (isnan(ms)) {
        draw_notice(canvas, box, INK_MUTED, record->complete ? "Not measured" : "Measuring…", NAN);
        return;
    }
    draw_error(canvas, cut_bottom(&box, 48 + LINE_HEIGHT), type_figure(record, type, TYPE_ERROR));
    cut_bottom(&box, GAP);
    double bytes = record_figure(record, figure_n_used) * (double)number_size(type);
    canvas_text(canvas, cut_bottom(&box, HEADING_HEIGHT), muted, "%s GB/s",
                format_precise(chosen ? record_figure(record, figure_gb_per_s) : gb_per_s(bytes, ms)).text);
    Rect bar = cut_bottom(&box, (box.h - 72) * fmax(0, ms / longest_ms));
    canvas_fill(canvas, centred(bar, bar.w * 0.5, bar.h), 8,
                scene_mode(scene)->gpus > 0 ? INK_KERNEL : INK_CPU_WORK);
    large.ink = INK_TEXT;
    canvas_text(canvas, cut_bottom(&box, 60), large, "%s", format_beside(ms, longest_ms).text);
}

void sum_draw_types_panel(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    draw_note(canvas, &area, scene->record);
    double longest_ms = 0;
    for (NumberType type = 0; type < NUMBER_TYPES; type++)
        longest_ms = fmax(longest_ms, type_figure(scene->record, type, TYPE_MS));
    for (NumberType type = 0; type < NUMBER_TYPES; type++)
        draw_type(canvas, column_of(area, type, NUMBER_TYPES, GAP), scene, type, longest_ms);
}
