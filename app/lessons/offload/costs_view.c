// A row for each size. It shows how a trip's time divides; or on the CPU, what one element costs.
#include "app/lessons/offload/offload.h"

static void draw_shares(Canvas *canvas, Rect track, Costs costs) {
    double width = track.w;
    for (int cost = COST_MALLOC; cost < COSTS; cost++) {
        Rect part = cut_left(&track, width * costs.share[cost]);
        canvas_fill(canvas, part, 0, cost_inks[cost]);
        TextStyle style = {.ink = cost_inks[cost] == INK_MUTED ? INK_BACKGROUND : INK_ON_CHART,
                           .align = ALIGN_CENTRE,
                           .bold = true};
        if (part.h >= TEXT_BODY && canvas_text_width(canvas, style, cost_names[cost]) + 8 <= part.w)
            canvas_text(canvas, part, style, "%s", cost_names[cost]);
        if (canvas_is_pointed_at(canvas, part))
            canvas_hint(canvas, "%s: %s", cost_names[cost], format_percent(costs.share[cost]).text);
    }
}

static double ms_for_an_element(const Record *record, int row) {
    return costs_in_row(record, row).whole_ms / series_at(record_series(record, figure_sweep), row, 0);
}

static void draw_time_for_an_element(Canvas *canvas, Rect track, double ms, double longest_ms) {
    enum { VALUE_WIDTH = 140 };
    if (!(ms > 0 && isfinite(longest_ms)))
        return;
    canvas_fill(canvas, cut_left(&track, fmax(3, (track.w - VALUE_WIDTH) * ms / longest_ms)), 0,
                INK_CPU_WORK);
    cut_left(&track, 10);
    canvas_text(canvas, track, (TextStyle){.size = TEXT_BODY}, "%s", format_ms(ms).text);
}

// Writes the row's first two columns, and returns the rest.
static Rect draw_columns(Canvas *canvas, Rect row, TextStyle style, const char *size, const char *time) {
    enum { COLUMN_WIDTH = 160 };
    style.align = ALIGN_RIGHT;
    canvas_text(canvas, cut_left(&row, COLUMN_WIDTH), style, "%s", size);
    canvas_text(canvas, cut_left(&row, COLUMN_WIDTH), style, "%s", time);
    cut_left(&row, 2 * GAP);
    return row;
}

void offload_draw_costs(Canvas *canvas, Rect area, const Scene *scene) {
    const Record *record = scene->record;
    if (draw_why_empty(canvas, area, scene, record))
        return;
    bool on_gpu = scene_mode(scene)->gpus > 0;
    Rect box = draw_panel(canvas, area, NULL);
    TextStyle muted = {.size = TEXT_BODY, .ink = INK_MUTED};
    Rect heading = draw_columns(canvas, cut_top(&box, LINE_HEIGHT + 6), muted, "elements", "time");
    for (int cost = COST_DOWNLOAD; on_gpu && cost >= COST_MALLOC; cost--)
        if (costs_of(record).share[cost] > 0)
            draw_legend_key(canvas, &heading, cost_inks[cost],
                            cost == COST_MALLOC ? "allocate, free" : cost_names[cost]);
    canvas_text(canvas, heading, muted, on_gpu ? "its parts" : "time for each element");

    const Series *sweep = record_series(record, figure_sweep);
    int rows = MIN(sweep->rows, OFFLOAD_POINTS);
    double longest_ms = 0;
    for (int row = 0; row < rows; row++)
        longest_ms = fmax(longest_ms, ms_for_an_element(record, row));
    for (int row = 0; row < rows; row++) {
        double n = series_at(sweep, row, 0);
        bool chosen = n == record->settings.value[OFFLOAD_N];
        Costs costs = costs_in_row(record, row);
        TextStyle style = {.size = TEXT_BODY, .ink = chosen ? INK_ACCENT : INK_TEXT, .bold = chosen};
        Rect track = draw_columns(canvas, row_of(box, row, OFFLOAD_POINTS, box.h / 60), style,
                                  format_count(n).text, format_ms(costs.whole_ms).text);
        if (on_gpu)
            draw_shares(canvas, track, costs);
        else
            draw_time_for_an_element(canvas, track, ms_for_an_element(record, row), longest_ms);
    }
}

void offload_costs_title(const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title,
              scene_mode(scene)->gpus > 0 ? "Where the time goes, at each size"
                                          : "What one element costs, at each size",
              TITLE_SIZE);
}

void offload_costs_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const char *reason =
        "Each call has a fixed cost, which rules the small sizes. The copies grow with the array.";
    if (rung_has_threads(scene_mode(scene)))
        reason = "Waking the threads has a fixed cost, which only a large array spreads over many elements.";
    else if (scene_mode(scene)->gpus == 0)
        reason =
            "A small array stays in the core's cache. A large one must come from the slower main memory.";
    else if (rung_keeps(scene, "the data"))
        reason = "Only the kernel is left. Its launch has a fixed cost, which rules the small sizes.";
    g_strlcpy(sentence, reason, SENTENCE_SIZE);
}
