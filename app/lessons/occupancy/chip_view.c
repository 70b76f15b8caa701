// The grid, the GPU's multiprocessors, and the threads on one of them, at one moment of a watched run.
#include "app/lessons/occupancy/view.h"

enum { GRID_BAR_HEIGHT = 46, MOST_SEPARATE_BLOCKS = 200, SHARED_BAR_HEIGHT = 30, PLACES_IN_A_ROW = 8 };

// Where all the blocks run at once, every moment looks the same.
Steps chip_steps(const Scene *scene) {
    LaunchShape shape = launch_shape(scene->record);
    bool queues = shape.blocks > room_for_blocks(shape);
    return queues ? (Steps){MIN(record_series(scene->record, figure_moments)->rows, 12), 1} : (Steps){0};
}

typedef struct {
    const Series *moments;
    int row;
    LaunchShape shape;
} Moment;

static int running_on(Moment moment, int multiprocessor) {
    return series_index(moment.moments, moment.row, MOMENT_RUNNING + multiprocessor,
                        moment.shape.warp_places / moment.shape.warps + 1);
}

static int running_in_all(Moment moment) {
    int running = 0;
    for (int i = 0; i < moment.shape.multiprocessors; i++)
        running += running_on(moment, i);
    return running;
}

// The moment of the step; or with no steps, the one with most blocks at work.
static Moment moment_of(const Scene *scene) {
    Moment moment = {record_series(scene->record, figure_moments), scene_step(scene),
                     launch_shape(scene->record)};
    for (Moment other = moment; chip_steps(scene).count == 0 && other.row < other.moments->rows; other.row++)
        if (running_in_all(other) > running_in_all(moment))
            moment = other;
    return moment;
}

static void draw_share_of_grid(Canvas *canvas, Rect *bar, double width, Ink ink, int blocks,
                               const char *doing) {
    Rect part = cut_left(bar, width * blocks);
    if (blocks == 0)
        return;
    canvas_fill(canvas, inset(part, 1, 0), 6, ink);
    g_autofree char *label = g_strdup_printf("%s %s", format_count(blocks).text, doing);
    TextStyle style = {
        .ink = ink == INK_KERNEL ? INK_ON_CHART : INK_TEXT, .align = ALIGN_CENTRE, .bold = true};
    if (canvas_text_width(canvas, style, label) < part.w - GAP)
        canvas_text(canvas, part, style, "%s", label);
    else if (canvas_text_width(canvas, style, format_count(blocks).text) < part.w - 4)
        canvas_text(canvas, part, style, "%s", format_count(blocks).text);
    if (canvas_is_pointed_at(canvas, part))
        canvas_hint(canvas, "%s", label);
}

static void draw_grid(Canvas *canvas, Rect bar, Moment moment) {
    int blocks = moment.shape.blocks, running = MIN(running_in_all(moment), blocks);
    int ended = series_index(moment.moments, moment.row, MOMENT_ENDED, blocks - running + 1);
    if (blocks > MOST_SEPARATE_BLOCKS) {
        double width = bar.w / blocks;
        draw_share_of_grid(canvas, &bar, width, INK_BAR, ended, "have ended");
        draw_share_of_grid(canvas, &bar, width, INK_KERNEL, running, "run");
        draw_share_of_grid(canvas, &bar, width, INK_RAISED, blocks - ended - running, "wait for room");
        return;
    }
    bar.w = fmin(bar.w, blocks * bar.h);
    for (int i = 0; i < blocks; i++)
        canvas_fill(canvas, column_of(bar, i, blocks, 2), 3,
                    i < ended             ? INK_BAR
                    : i < ended + running ? INK_KERNEL
                                          : INK_RAISED);
}

// Each is filled as high as its places for warps are taken. Returns the box of `chosen`.
static Rect draw_multiprocessors(Canvas *canvas, Rect box, Moment moment, int chosen) {
    LaunchShape shape = moment.shape;
    int rows = MAX(1, (int)lround(sqrt(shape.multiprocessors * box.h / box.w))),
        columns = ceil_div(shape.multiprocessors, rows);
    Rect of_chosen = box;
    for (int i = 0; i < shape.multiprocessors; i++) {
        Rect whole = column_of(row_of(box, i / columns, rows, 5), i % columns, columns, 5), rest = whole;
        int running = running_on(moment, i);
        canvas_fill(canvas, whole, 4, INK_RAISED);
        if (running > 0)
            canvas_fill(canvas,
                        cut_bottom(&rest, fmax(5, whole.h * running * shape.warps / shape.warp_places)), 4,
                        INK_KERNEL);
        if (canvas_is_pointed_at(canvas, whole))
            canvas_hint(canvas, "%s, in %d of %d places for warps", count_of(running, "block").text,
                        running * shape.warps, shape.warp_places);
        if (i == chosen)
            of_chosen = whole;
    }
    return of_chosen;
}

// A dot for each thread.
static void draw_warp_place(Canvas *canvas, Rect place, int threads) {
    enum { ACROSS = 8, DOWN = WARP_LANES / ACROSS };
    canvas_fill(canvas, place, 3, INK_RAISED);
    place = inset(place, 2, 1);
    for (int lane = 0; lane < threads; lane++) {
        Rect cell = column_of(row_of(place, lane / ACROSS, DOWN, 0), lane % ACROSS, ACROSS, 0);
        canvas_fill(canvas, threads == 1 ? inset(cell, -1, -1) : inset(cell, 0.8, 0.8), 0, INK_KERNEL);
    }
}

static void draw_warp_places(Canvas *canvas, Rect box, LaunchShape shape, int running) {
    enum { BETWEEN = 7 };
    int rows = ceil_div(shape.warp_places, PLACES_IN_A_ROW);
    for (int i = 0; i < shape.warp_places; i++) {
        Rect place = column_of(row_of(box, i / PLACES_IN_A_ROW, rows, BETWEEN), i % PLACES_IN_A_ROW,
                               PLACES_IN_A_ROW, BETWEEN);
        int threads = i < running * shape.warps ? shape.threads - i % shape.warps * WARP_LANES : 0;
        draw_warp_place(canvas, place, MIN(threads, WARP_LANES));
    }
    // A frame goes round each block.
    int across = MIN(shape.warps, PLACES_IN_A_ROW), down = ceil_div(shape.warps, PLACES_IN_A_ROW);
    for (int first = 0; first < running * shape.warps; first += shape.warps) {
        Rect frame = column_of(row_of(box, first / PLACES_IN_A_ROW, rows, BETWEEN), first % PLACES_IN_A_ROW,
                               PLACES_IN_A_ROW, BETWEEN);
        frame.w = across * (frame.w + BETWEEN) - BETWEEN;
        frame.h = down * (frame.h + BETWEEN) - BETWEEN;
        canvas_outline(canvas, inset(frame, -1, -1), 4, 2, INK_TEXT);
    }
}

static void draw_shared_memory(Canvas *canvas, Rect *box, const Record *record, int running) {
    double has = resource_figure(record, LIMIT_SHARED, RESOURCE_HAS),
           takes = resource_figure(record, LIMIT_SHARED, RESOURCE_TAKES);
    bool is_limit = resource_is_limit(record, LIMIT_SHARED) && running >= launch_shape(record).resident;
    Rect bar = cut_bottom(box, SHARED_BAR_HEIGHT);
    draw_centred_label(canvas, cut_bottom(box, CAUSE_LINE_HEIGHT), is_limit ? INK_BAD : INK_MUTED,
                       "shared memory: %s", is_limit ? "no room for another" : "room to spare");
    canvas_fill(canvas, bar, 4, INK_RAISED);
    double width = bar.w * fmin(1, fmax(0, takes / has));
    for (int i = 0; i < running; i++)
        canvas_fill(canvas, inset(cut_left(&bar, width), 1.5, 0), 4, is_limit ? INK_FAULT : INK_KERNEL);
}

static int busiest_multiprocessor(Moment moment) {
    int busiest = 0;
    for (int i = 1; i < moment.shape.multiprocessors; i++)
        busiest = running_on(moment, i) > running_on(moment, busiest) ? i : busiest;
    return busiest;
}

void chip_draw(Canvas *canvas, Rect box, const Scene *scene) {
    if (draw_why_no_launch(canvas, box, scene->record))
        return;
    Moment moment = moment_of(scene);
    LaunchShape shape = moment.shape;
    g_autofree char *when = g_strdup_printf("measured, after %s",
                                            format_ms(series_at(moment.moments, moment.row, MOMENT_MS)).text);
    draw_cause_heading(canvas, &box, scene, when, "The grid is %s of %s",
                       count_of(shape.blocks, "block").text, count_of(shape.threads, "thread").text);
    draw_grid(canvas, cut_top(&box, GRID_BAR_HEIGHT), moment);
    cut_top(&box, GAP);

    int chosen = busiest_multiprocessor(moment), running = running_on(moment, chosen), at_work = 0;
    for (int i = 0; i < shape.multiprocessors; i++)
        at_work += running_on(moment, i) > 0;
    Rect close_up = cut_right(&box, box.w * 0.46);
    cut_right(&box, 2 * GAP);
    draw_centred_label(canvas, cut_top(&box, CAUSE_LINE_HEIGHT), INK_TEXT,
                       "%d of the %d multiprocessors at work", at_work, shape.multiprocessors);
    canvas_outline(canvas, inset(draw_multiprocessors(canvas, box, moment, chosen), -2, -2), 5, 3,
                   INK_ACCENT);

    canvas_outline(canvas, close_up, RADIUS, 3, INK_ACCENT);
    close_up = inset(close_up, GAP, 0);
    draw_centred_label(canvas, cut_top(&close_up, CAUSE_LINE_HEIGHT), INK_ACCENT,
                       "one of them: %s, %d of %d warps", count_of(running, "block").text,
                       running * shape.warps, shape.warp_places);
    cut_bottom(&close_up, 10);
    if (mode_uses_knob(scene_mode(scene), OCCUPANCY_SHARED))
        draw_shared_memory(canvas, &close_up, scene->record, running);
    else
        draw_centred_label(canvas, cut_bottom(&close_up, LINE_HEIGHT), INK_MUTED,
                           "dot: thread · box: warp · frame: block");
    draw_warp_places(canvas, inset(close_up, 0, 4), shape, running);
}
