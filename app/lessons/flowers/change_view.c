// What the rung shrank, drawn large: where it lies in a request, and a close-up of it before and after.
#include "app/lessons/flowers/sketches.h"
#include "app/lessons/flowers/views.h"
#include "app/record/recording.h"
#include "ui/widgets/timeline.h"

enum { STEP_BEFORE, STEP_AFTER, CHANGE_STEPS, NAME_WIDTH = 184, VALUE_WIDTH = 150 };

Steps flowers_change_steps(const Scene *scene) {
    return (Steps){.count = flowers_change(scene).before ? CHANGE_STEPS : 0, .still = STEP_AFTER};
}

static bool shows_after(const Scene *scene, const Change *change) {
    return !change->before || scene_step(scene) == STEP_AFTER;
}

static const char *label_of(const Record *record) {
    return record->lesson->modes[record->mode].label;
}

static TextStyle style_of(const Change *change, const Record *record) {
    bool is_after = record == change->after;
    return (TextStyle){
        .size = 28, .ink = is_after ? INK_ACCENT : INK_TEXT, .bold = is_after, .may_elide = true};
}

static void draw_request(Canvas *canvas, Rect line, const Change *change, const Record *record) {
    double ms = record_figure(record, figure_median_ms);
    double longest_ms =
        fmax(record_figure(change->before, figure_median_ms), record_figure(change->after, figure_median_ms));
    canvas_text(canvas, cut_left(&line, NAME_WIDTH), style_of(change, record), "%s", label_of(record));
    Rect bar = cut_left(&line, fmax(0, (line.w - VALUE_WIDTH) * ms / longest_ms));
    if (part_is_a_wait(change->part))
        draw_part_bar(canvas, bar, change, record);
    else
        draw_request_bar(canvas, bar, record, change->part);
    cut_left(&line, 12);
    canvas_text(canvas, line, style_of(change, record), "%s", format_ms(ms).text);
}

static void draw_requests(Canvas *canvas, Rect box, const Scene *scene, const Change *change) {
    Rect inside = draw_panel(canvas, box, NULL), heading = cut_top(&inside, LINE_HEIGHT);
    draw_step_label(canvas, &heading, scene, NULL);
    bool highlights = !part_covers(change->part, STAGE_PYRAMID);
    canvas_text(canvas, heading, (TextStyle){.ink = INK_MUTED}, "one request%s%s",
                part_is_a_wait(change->part) ? "" : ", by stages that were timed apart",
                highlights ? ": the main change is in colour" : "");
    cut_top(&inside, 8);
    if (change->before)
        draw_request(canvas, row_of(inside, 0, 2, 10), change, change->before);
    if (shows_after(scene, change))
        draw_request(canvas, change->before ? row_of(inside, 1, 2, 10) : inside, change, change->after);
}

// The CPU takes the stages one after another, and each gets a lane.
static void draw_cpu_stages(Canvas *canvas, Rect box, const Record *record) {
    enum { COUNT = STAGE_RESULT - STAGE_FILTER };
    TimelineLane lanes[COUNT];
    TimelineBar bars[COUNT];
    ShortText shares[COUNT];
    double length_ms = record_figure(record, figure_median_ms), at = 0;
    for (int i = 0; i < COUNT; i++) {
        double share = stage_ms_of(record, STAGE_FILTER + i) / all_stages_ms(record);
        shares[i] = format_percent(share);
        lanes[i] = (TimelineLane){flower_stage_name(STAGE_FILTER + i)};
        bars[i] = (TimelineBar){i, at, at + share * length_ms, INK_CPU_WORK, shares[i].text};
        at = bars[i].end_ms;
    }
    draw_timeline(canvas, draw_panel(canvas, box, "one request, and each stage's share of its time"),
                  &(Timeline){lanes, COUNT, bars, isnan(at) ? 0 : COUNT, length_ms, .playhead_ms = NAN});
}

static void draw_kernel(Canvas *canvas, Rect row, const Change *change, const Record *record) {
    canvas_text(canvas, cut_left(&row, NAME_WIDTH), style_of(change, record), "%s", label_of(record));
    draw_sketch(canvas, cut_left(&row, row.w * 0.24), change, record);
    cut_left(&row, 24);
    row = centred(row, row.w, fmin(row.h, 104));
    canvas_text(canvas, cut_top(&row, row.h * 0.42), (TextStyle){.size = 26}, "%s",
                sketch_of(change, record).caption);
    double share = (record == change->after ? change->after_ms : change->before_ms) /
                   fmax(change->before_ms, change->after_ms);
    if (share > 0)
        draw_part_bar(canvas, cut_left(&row, row.w * share), change, record);
}

static void draw_kernels(Canvas *canvas, Rect box, const Scene *scene, const Change *change) {
    g_autofree char *heading = g_strdup_printf(
        "a close-up of %s: the squares are schematic, and the bars are its time", change->words->phrase);
    Rect inside = draw_panel(canvas, box, heading);
    if (change->before)
        draw_kernel(canvas, row_of(inside, 0, 2, 10), change, change->before);
    if (shows_after(scene, change))
        draw_kernel(canvas, row_of(inside, 1, 2, 10), change, change->after);
}

typedef struct {
    TimelineLane lanes[4];
    int lane_count;
    GArray *bars;
    double length_ms;
    unsigned inks; // a bit for each that is used
} CloseUp;

static void add_lane(CloseUp *close_up, const Change *change, const Record *record, bool of_cpu, bool shown) {
    g_autoptr(GArray) spans = part_spans(change->part, record);
    bool any = false;
    for (const Span *span = (Span *)spans->data; span < (Span *)spans->data + spans->len; span++) {
        if (span_is_of_cpu(span) != of_cpu)
            continue;
        any = true;
        close_up->length_ms = fmax(close_up->length_ms, span->end_ms);
        // A trace gives all of a graph's kernels the graph's name.
        const char *label = g_str_equal(span->name, "graph") ? NULL : span->name;
        TimelineBar bar = {close_up->lane_count, span->start_ms, span->end_ms, part_span_ink(span), label};
        close_up->inks |= 1u << bar.ink;
        if (shown)
            g_array_append_val(close_up->bars, bar);
    }
    if (!any)
        return;
    g_autofree char *name = g_strdup_printf("%s: %s", label_of(record), of_cpu ? "CPU" : "GPU");
    close_up->lanes[close_up->lane_count++] =
        (TimelineLane){interned(name), .chosen = record == change->after};
}

static void draw_legend(Canvas *canvas, Rect *row, unsigned inks, Part part) {
    const char *waste = part == PART_WAKING   ? "waking up"
                        : part == PART_RESULT ? "the copy starts up"
                                              : "allocating";
    const char *const names[INKS] = {
        [INK_BAR] = "waiting",   [INK_TO_GPU] = "to GPU",      [INK_KERNEL] = "kernel",
        [INK_TO_CPU] = "to CPU", [INK_CPU_WORK] = "CUDA call", [INK_FAULT] = waste};
    for (int ink = INKS - 1; ink >= 0; ink--)
        if (names[ink] && inks & 1u << ink)
            draw_legend_key(canvas, row, (Ink)ink, names[ink]);
}

static void draw_close_up(Canvas *canvas, Rect box, const Scene *scene, const Change *change) {
    g_autoptr(GArray) bars = g_array_new(false, false, sizeof(TimelineBar));
    CloseUp close_up = {.bars = bars};
    for (int lane = 0; lane < 4; lane++) {
        const Record *record = lane < 2 ? change->before : change->after;
        if (record && record_ran_on_gpu(record))
            add_lane(&close_up, change, record, lane % 2 == 0, lane < 2 || shows_after(scene, change));
    }
    Rect inside = draw_panel(canvas, box, NULL), heading = cut_top(&inside, LINE_HEIGHT);
    draw_legend(canvas, &heading, close_up.inks, change->part);
    canvas_text(canvas, heading, (TextStyle){.ink = INK_MUTED}, "one traced run, not the median");
    cut_top(&inside, 6);
    if (close_up.lane_count == 0)
        draw_notice(canvas, inside, INK_MUTED, "No run of this mode has been traced", NAN);
    draw_timeline(canvas, inside,
                  &(Timeline){close_up.lanes, close_up.lane_count, (TimelineBar *)bars->data, (int)bars->len,
                              close_up.length_ms, .playhead_ms = NAN});
}

// What a request takes beyond the chosen rung's median is drawn as waste.
static void draw_request_columns(Canvas *canvas, Rect box, const Change *change, const Record *record) {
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

static void draw_columns(Canvas *canvas, Rect box, const Change *change, const Record *record) {
    double longest_ms = change_slowest_ms(change);
    canvas_text(canvas, cut_left(&box, NAME_WIDTH), style_of(change, record), "%s", label_of(record));
    Rect axis = cut_left(&box, 100);
    box = inset(box, 0, 14);
    double step = axis_step(longest_ms, fmin(4, floor(box.h / 40)));
    for (int tick = 0; tick <= 4 && tick * step <= longest_ms; tick++) {
        double y = box.y + box.h * (1 - tick * step / longest_ms);
        canvas_line(canvas, (Point){box.x, y}, (Point){box.x + box.w, y}, 1.5, INK_GRID);
        canvas_text(canvas, (Rect){axis.x, y - 14, axis.w - 10, 28},
                    (TextStyle){.ink = INK_MUTED, .align = ALIGN_RIGHT}, "%g ms", tick * step);
    }
    draw_request_columns(canvas, box, change, record);
}

static void draw_frames(Canvas *canvas, Rect box, const Scene *scene, const Change *change) {
    Rect inside = draw_panel(canvas, box, NULL), heading = cut_top(&inside, LINE_HEIGHT);
    if (isnan(change->before_ms + change->after_ms) || !(change_slowest_ms(change) > 0)) {
        draw_notice(canvas, inside, INK_MUTED,
                    "This takes a window on the GPU, and both rungs measured beside it", NAN);
        return;
    }
    draw_step_label(canvas, &heading, scene, NULL);
    draw_legend_key(canvas, &heading, INK_FAULT, "beyond the usual time");
    canvas_text(canvas, heading, (TextStyle){.ink = INK_MUTED},
                "the time of each request, with the window open");
    canvas_text(canvas, cut_bottom(&inside, LINE_HEIGHT),
                (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE}, "requests, one after another");
    draw_columns(canvas, row_of(inside, 0, 2, GAP), change, change->before);
    if (shows_after(scene, change))
        draw_columns(canvas, row_of(inside, 1, 2, GAP), change, change->after);
}

static Tile part_tile(const Change *change) {
    Tile tile = {.label = change->words->name};
    if (isnan(change->before_ms))
        TILE_PRINT(tile.value, "%s", change_format(change, change->after).text);
    else
        TILE_PRINT(tile.value, "%s → %s", change_format(change, change->before).text,
                   change_format(change, change->after).text);
    TILE_PRINT(tile.note, "%s",
               change->part == PART_DRAWING ? "the median, with a window" : change->words->detail);
    return tile;
}

static Tile whole_request_tile(const Scene *scene, int rival) {
    Tile tile = rival_tile(scene, rival);
    if (!*tile.note || g_str_equal(tile.note, "within the noise"))
        TILE_PRINT(tile.note, "for the whole request");
    return tile;
}

static void draw_figures(Canvas *canvas, Rect *area, const Scene *scene, const Change *change) {
    int rival = lesson_rival(scene->lesson, scene->mode), count = 0;
    Tile tiles[3], proof = flowers_proof_tile(scene);
    if (change->part != PART_WHOLE && change->part != PART_ALLOCATING)
        tiles[count++] = part_tile(change);
    if (proof.label)
        tiles[count++] = proof;
    if (scene->baseline || (!proof.label && !part_is_a_wait(change->part) && rival >= 0))
        tiles[count++] = whole_request_tile(scene, rival);
    if (count > 0)
        draw_tile_row(canvas, area, scene, tiles, count);
}

void flowers_draw_change(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record != NULL))
        return;
    Change change = flowers_change(scene);
    draw_figures(canvas, &area, scene, &change);
    if (change.part == PART_DRAWING) {
        draw_frames(canvas, area, scene, &change);
        return;
    }
    if (!record_ran_on_gpu(change.after)) {
        draw_cpu_stages(canvas, area, change.after);
        return;
    }
    draw_requests(canvas, cut_top(&area, change.before ? fmax(160, area.h * 0.35) : 140), scene, &change);
    cut_top(&area, GAP);
    (part_is_one_stage(change.part) ? draw_kernels : draw_close_up)(canvas, area, scene, &change);
}
