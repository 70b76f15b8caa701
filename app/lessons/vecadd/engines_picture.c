// The main picture with copies: a lane for each of the GPU's three engines.
#include "app/lessons/vecadd/view.h"
#include "ui/widgets/timeline.h"

enum { NAME_WIDTH = 176, BUSY_WIDTH = 156, LANE_GAP = 8, QUEUE_HEIGHT = 150 };

static const struct {
    const char *name, *doing;
    Ink ink;
} looks[ENGINES] = {{"copy to GPU", "goes up", INK_TO_GPU},
                    {"cores", "is added", INK_KERNEL},
                    {"copy to CPU", "comes down", INK_TO_CPU}};

typedef struct {
    const Scene *scene;
    double clock_ms, playhead_ms;
} Clock;

// Of the steps at which the most engines are busy, the one nearest to the middle of the run.
int engines_still(const Scene *scene) {
    int busy[TIMELINE_STEPS] = {0}, best = 0;
    double distance[TIMELINE_STEPS], middle_ms = record_figure(scene->record, figure_median_ms) / 2;
    for (Engine engine = 0; engine < ENGINES; engine++) {
        g_autoptr(GArray) tasks = engine_tasks(scene->record, engine);
        for (int step = 0; step < TIMELINE_STEPS; step++)
            busy[step] += task_at(tasks, vecadd_step_ms(scene, step)) != NULL;
    }
    for (int step = 0; step < TIMELINE_STEPS; step++) {
        distance[step] = fabs(vecadd_step_ms(scene, step) - middle_ms);
        if (busy[step] > busy[best] || (busy[step] == busy[best] && distance[step] < distance[best]))
            best = step;
    }
    return best;
}

static Rect tracks_of(Rect box) {
    cut_left(&box, NAME_WIDTH);
    cut_right(&box, BUSY_WIDTH);
    return box;
}

static Rect span_of(Rect track, const Clock *clock, double start_ms, double end_ms) {
    double from = fmin(start_ms / clock->clock_ms, 1), to = fmin(end_ms / clock->clock_ms, 1);
    return (Rect){track.x + track.w * from, track.y, track.w * (to - from), track.h};
}

static void draw_if_it_fits(Canvas *canvas, Rect box, TextStyle style, const char *text) {
    if (box.w > 12 && box.h >= style.size + 4 && canvas_text_width(canvas, style, text) <= box.w - 1)
        canvas_text(canvas, box, style, "%s", text);
}

static void draw_task(Canvas *canvas, Rect box, Engine engine, const Task *task, bool running) {
    box.w = fmax(box.w > 8 ? box.w - 2 : box.w, 2);
    canvas_fill(canvas, box, box.w > 12 ? 5 : 0, looks[engine].ink);
    if (running && box.w > 12)
        canvas_outline(canvas, box, 5, 4, INK_TEXT);
    if (canvas_is_pointed_at(canvas, inset(box, -2, 0)))
        canvas_hint(canvas, "%s: %s", looks[engine].name, format_ms(task->end_ms - task->start_ms).text);
    TextStyle style = {.size = box.h >= 34 && box.w >= 24 ? 28 : TEXT_SMALL,
                       .ink = INK_ON_CHART,
                       .align = ALIGN_CENTRE,
                       .bold = true};
    draw_if_it_fits(canvas, box, style, task->chunk ? format_count(task->chunk).text : task->name);
}

// The word keeps clear of the playhead.
static void draw_idle(Canvas *canvas, Rect track, const Clock *clock, double from_ms, double to_ms) {
    if (from_ms < clock->playhead_ms && clock->playhead_ms < to_ms) {
        bool more_behind = clock->playhead_ms - from_ms > to_ms - clock->playhead_ms;
        *(more_behind ? &to_ms : &from_ms) = clock->playhead_ms;
    }
    draw_if_it_fits(canvas, span_of(track, clock, from_ms, to_ms),
                    (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_CENTRE}, "idle");
}

static void draw_lane(Canvas *canvas, Rect row, const Clock *clock, const Record *run, Engine engine) {
    Rect track = tracks_of(row);
    bool whole = !mode_uses_knob(&run->lesson->modes[run->mode], VECADD_KNOB_CHUNKS);
    canvas_text(canvas, cut_left(&row, NAME_WIDTH), (TextStyle){.size = TEXT_BODY}, "%s", looks[engine].name);
    canvas_text(canvas, cut_right(&row, BUSY_WIDTH), (TextStyle){.size = TEXT_BODY, .align = ALIGN_RIGHT},
                "busy %s", format_percent(engine_busy_share(run, engine)).text);
    g_autoptr(GArray) tasks = engine_tasks(run, engine);
    const Task *running = task_at(tasks, clock->playhead_ms);
    double free_from_ms = 0;
    for (unsigned i = 0; i < tasks->len; i++) {
        const Task *task = &g_array_index(tasks, Task, i);
        if (whole)
            draw_idle(canvas, track, clock, free_from_ms, task->start_ms);
        draw_task(canvas, span_of(track, clock, task->start_ms, task->end_ms), engine, task, task == running);
        free_from_ms = task->end_ms;
    }
    if (whole)
        draw_idle(canvas, track, clock, free_from_ms, record_figure(run, figure_median_ms));
}

// What is left of the clock after a run has ended.
static void draw_time_saved(Canvas *canvas, Rect room) {
    if (room.w < 180)
        return;
    room = inset(room, 12, 0);
    Point middle = centre_of(room);
    canvas_arrow(canvas, middle, (Point){room.x, middle.y}, 3, INK_MUTED);
    canvas_arrow(canvas, middle, (Point){room.x + room.w, middle.y}, 3, INK_MUTED);
    canvas_text(canvas, (Rect){room.x, middle.y - LINE_HEIGHT - 8, room.w, LINE_HEIGHT},
                (TextStyle){.size = 26, .ink = INK_MUTED, .align = ALIGN_CENTRE}, "time saved");
}

// Such as "at the line: chunk 5 goes up, chunk 4 is added".
static void draw_moment(Canvas *canvas, Rect row, const Record *run, double ms) {
    g_autoptr(GString) words = g_string_new(NULL);
    for (Engine engine = 0; engine < ENGINES; engine++) {
        g_autoptr(GArray) tasks = engine_tasks(run, engine);
        const Task *task = task_at(tasks, ms);
        if (task && task->chunk)
            g_string_append_printf(words, "%s %d %s", words->len ? "," : "chunk", task->chunk,
                                   looks[engine].doing);
        else if (task && engine == ENGINE_CORES)
            g_string_append_printf(words, "%sthe kernel runs", words->len ? ", " : "only ");
        else if (task)
            g_string_append_printf(words, "%s%.8s %s", words->len ? ", " : "only ", task->name,
                                   looks[engine].doing);
    }
    bool over = ms >= record_figure(run, figure_median_ms);
    canvas_text(canvas, row, (TextStyle){.size = 26, .align = ALIGN_RIGHT}, "at the line: %s",
                words->len ? words->str
                : over     ? "finished"
                           : "nothing runs");
}

static void draw_copying_run(Canvas *canvas, Rect box, const Clock *clock, const Record *run) {
    Rect heading = cut_top(&box, HEADING_HEIGHT);
    draw_run_name(canvas, &heading, clock->scene, run);
    draw_moment(canvas, heading, run, clock->playhead_ms);
    cut_top(&box, 4);
    Rect tracks = tracks_of(box);
    double run_ms = record_figure(run, figure_median_ms);
    for (Engine engine = 0; engine < ENGINES; engine++)
        canvas_fill(canvas, span_of(row_of(tracks, engine, ENGINES, LANE_GAP), clock, 0, run_ms), 5,
                    INK_RAISED);
    double x = span_of(tracks, clock, fmin(clock->playhead_ms, run_ms), run_ms).x;
    canvas_line(canvas, (Point){x, box.y - 6}, (Point){x, box.y + box.h + 6}, 4, INK_TEXT);
    for (Engine engine = 0; engine < ENGINES; engine++)
        draw_lane(canvas, row_of(box, engine, ENGINES, LANE_GAP), clock, run, engine);
    if (run == clock->scene->record)
        draw_time_saved(canvas, span_of(tracks, clock, run_ms, clock->clock_ms));
}

static void draw_axis(Canvas *canvas, Rect row, const Clock *clock) {
    Rect track = tracks_of(row);
    double step = axis_step(clock->clock_ms, floor(track.w / 150));
    canvas_text(canvas, cut_left(&row, NAME_WIDTH / 2.0), (TextStyle){.ink = INK_MUTED}, "time");
    for (int tick = 0; tick < 20 && tick * step <= clock->clock_ms; tick++) {
        double x = span_of(track, clock, tick * step, tick * step).x;
        canvas_line(canvas, (Point){x, row.y}, (Point){x, row.y + 6}, 2, INK_MUTED);
        canvas_text(canvas, (Rect){x - 60, row.y + 6, 120, row.h - 6},
                    (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE}, "%s",
                    tick ? format_round_ms(tick * step).text : "0");
    }
}

static void draw_queued(Canvas *canvas, Rect box, Engine engine, const Task *task, double ms) {
    bool running = task->start_ms <= ms && ms < task->end_ms;
    canvas_tint(canvas, box, 10, looks[engine].ink, running ? 1 : 0.22);
    TextStyle style = {
        .size = 26, .ink = running ? INK_ON_CHART : INK_TEXT, .align = ALIGN_CENTRE, .bold = true};
    box = centred(box, box.w - GAP, 2 * LINE_HEIGHT);
    if (engine == ENGINE_CORES)
        canvas_text(canvas, cut_top(&box, LINE_HEIGHT), style, "add");
    else
        canvas_text(canvas, cut_top(&box, LINE_HEIGHT), style, "copy %.8s %s", task->name,
                    engine == ENGINE_UP ? "up" : "down");
    style.bold = false;
    style.size = TEXT_BODY;
    canvas_text(canvas, box, style, running ? "runs" : ms < task->start_ms ? "waits its turn" : "done");
}

// The four calls of a run on one stream, in the order that it keeps.
static void draw_queue(Canvas *canvas, Rect box, const Clock *clock) {
    enum { CALLS = 4, ARROW_WIDTH = 56 };
    canvas_text(canvas, cut_top(&box, HEADING_HEIGHT), (TextStyle){.size = 26, .ink = INK_MUTED},
                "the stream: each call waits for the one before it");
    cut_top(&box, 4);
    int place = 0;
    for (Engine engine = 0; engine < ENGINES; engine++) {
        g_autoptr(GArray) tasks = engine_tasks(clock->scene->record, engine);
        for (unsigned i = 0; i < tasks->len && place < CALLS; i++, place++) {
            Rect slot = column_of(box, place, CALLS, ARROW_WIDTH);
            double middle = centre_of(slot).y;
            if (place > 0)
                canvas_arrow(canvas, (Point){slot.x - ARROW_WIDTH + 10, middle}, (Point){slot.x - 10, middle},
                             3, INK_MUTED);
            draw_queued(canvas, slot, engine, &g_array_index(tasks, Task, i), clock->playhead_ms);
        }
    }
}

static void draw_footnote(Canvas *canvas, Rect row, const Record *record) {
    const char *missing = record_text(record, figure_trace_missing);
    TextStyle style = {
        .ink = *missing ? INK_WARNING : INK_MUTED, .align = ALIGN_RIGHT, .may_elide = *missing};
    bool chunked = mode_uses_knob(&record->lesson->modes[record->mode], VECADD_KNOB_CHUNKS);
    if (*missing)
        canvas_text(canvas, row, style, "traced by %s: %s", record_text(record, figure_traced_by), missing);
    else
        canvas_text(canvas, row, style, "%sone traced run, fitted to the median time",
                    chunked ? "chunks are numbered as they go up · " : "");
}

void draw_engines(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *before = vecadd_compared_run(scene);
    Clock clock = {scene, vecadd_clock_ms(scene), vecadd_playhead_ms(scene, scene_phase(scene))};
    if (scene->record->spans->len == 0 || !(clock.clock_ms > 0)) {
        draw_notice(canvas, box, INK_MUTED, "No run of this mode has been traced", NAN);
        return;
    }
    draw_footnote(canvas, cut_bottom(&box, LINE_HEIGHT - 4), scene->record);
    draw_axis(canvas, cut_bottom(&box, LINE_HEIGHT + 2), &clock);
    cut_bottom(&box, 6);
    if (before)
        draw_copying_run(canvas, cut_top(&box, (box.h - GAP) * 0.46), &clock, before);
    else if (!mode_uses_knob(scene_mode(scene), VECADD_KNOB_CHUNKS))
        draw_queue(canvas, cut_top(&box, fmin(QUEUE_HEIGHT, 0.4 * box.h)), &clock);
    cut_top(&box, GAP);
    draw_copying_run(canvas, box, &clock, scene->record);
}
