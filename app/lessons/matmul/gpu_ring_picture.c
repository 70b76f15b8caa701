// A rank with a GPU: the way that a part of B takes, over the measured timelines of this rung and its rival.
#include "app/lessons/matmul/pictures.h"
#include "app/screen/spans.h"
#include "ui/widgets/timeline.h"

enum { MOST_STEPS = 3, ROWS_IN_A_LANE = 3, REREADS = 5 };

typedef struct {
    const char *caption;
    bool copies, multiplies, passes_on;
} RankStep;

// How a rank works, for each kind of memory on the host.
typedef struct {
    const char *memory;
    int count, still;
    RankStep steps[MOST_STEPS];
} Route;

static const Route routes[] = {
    {"pageable",
     3,
     0,
     {{"The CPU copies a part of B to the GPU, and nothing else happens", .copies = true},
      {"The GPU multiplies, while the CPU waits", .multiplies = true},
      {"The CPU passes the part on, while the GPU waits", .passes_on = true}}},
    {"mapped",
     2,
     0,
     {{"The GPU multiplies, and reads each value over the link again and again", .multiplies = true},
      {"The CPU passes the part on, while the GPU waits", .passes_on = true}}},
    {"pinned",
     2,
     0,
     {{"The GPU fetches a part of B, while the CPU already passes it on", .copies = true, .passes_on = true},
      {"The GPU multiplies, while the message is still under way", .multiplies = true, .passes_on = true}}},
};

static const Route *route_of(const Scene *scene) {
    for (size_t i = 1; i < G_N_ELEMENTS(routes); i++)
        if (mode_has(scene_mode(scene), "memory", routes[i].memory))
            return &routes[i];
    return &routes[0];
}

// Returns the room under its name.
static Rect draw_place(Canvas *canvas, Rect box, const char *name, Ink ink) {
    canvas_outline(canvas, box, RADIUS, 2, ink);
    box = inset(box, 12, 6);
    canvas_text(canvas, cut_top(&box, LABEL_HEIGHT), label_style(INK_MUTED), "%s", name);
    return centred(box, box.w, fmin(box.h - 10, 110));
}

static void draw_thing(Canvas *canvas, Rect box, Ink ink, bool lit, const char *name) {
    canvas_tint(canvas, box, 8, ink, lit ? LIT : FAINT);
    TextStyle style = label_style(lit ? INK_ON_CHART : INK_MUTED);
    style.bold = lit;
    canvas_text(canvas, box, style, "%s", name);
}

static void draw_rereads(Canvas *canvas, Rect lane, bool lit) {
    Ink ink = lit ? INK_FAULT : INK_BAR;
    canvas_text(canvas, (Rect){lane.x, lane.y - LABEL_HEIGHT, lane.w, LABEL_HEIGHT},
                label_style(lit ? INK_BAD : INK_MUTED), "every read");
    for (int i = 0; i < REREADS; i++) {
        double y = centre_of(row_of(lane, i, REREADS, 0)).y;
        canvas_arrow(canvas, (Point){lane.x + 10, y}, (Point){lane.x + lane.w - 10, y}, 2.5, ink);
    }
}

static void draw_route(Canvas *canvas, Rect box, const Route *route, const RankStep *step) {
    double width = box.w;
    bool mapped = g_str_equal(route->memory, "mapped");
    g_autofree char *host_name = g_strdup_printf("CPU's %s memory", route->memory);
    Rect next = draw_place(canvas, cut_left(&box, 0.14 * width), "next rank", INK_BAR);
    Rect message = cut_left(&box, 0.13 * width);
    Rect host = draw_place(canvas, cut_left(&box, 0.27 * width), host_name, INK_CPU_WORK);
    Rect link = cut_left(&box, 0.15 * width);
    Rect gpu = draw_place(canvas, box, "GPU", INK_KERNEL);
    message.y = link.y = host.y;
    message.h = link.h = host.h;

    draw_thing(canvas, next, INK_OF_B, step->passes_on, "part of B");
    draw_labelled_arrow(canvas, message, false, step->passes_on ? INK_PEER : INK_BAR, "pass on");
    draw_thing(canvas, host, INK_OF_B, true, "part of B");
    if (mapped) {
        draw_rereads(canvas, link, step->multiplies);
    } else {
        draw_labelled_arrow(canvas, link, true, step->copies ? INK_TO_GPU : INK_BAR, "copy once");
        draw_thing(canvas, cut_left(&gpu, gpu.w / 2), INK_TO_GPU, step->copies || step->multiplies,
                   "its copy");
        cut_left(&gpu, 10);
    }
    draw_thing(canvas, gpu, INK_KERNEL, step->multiplies, "multiply");
}

static int by_start(const void *one, const void *other) {
    double a = ((const TimelineBar *)one)->start_ms, b = ((const TimelineBar *)other)->start_ms;
    return (a > b) - (a < b);
}

// Fills the longer gaps of a lane, in which none of its work was under way. Returns whether there were any.
static bool add_waits(GArray *bars, int lane, double least_ms) {
    unsigned count = bars->len;
    double busy_until_ms = 0;
    g_array_sort(bars, by_start);
    for (unsigned i = 0; i < count; i++) {
        TimelineBar bar = g_array_index(bars, TimelineBar, i);
        if (bar.lane != lane)
            continue;
        TimelineBar wait = {lane,      busy_until_ms,      bar.start_ms,  span_ink(SPAN_WAIT),
                            "waiting", ROWS_IN_A_LANE - 1, ROWS_IN_A_LANE};
        if (bar.start_ms - busy_until_ms > least_ms)
            g_array_append_val(bars, wait);
        busy_until_ms = fmax(busy_until_ms, bar.end_ms);
    }
    g_array_sort(bars, by_start);
    return bars->len > count;
}

// The run lasts as long as its slowest rank, so that is the one to show. Returns the kinds, a bit each.
static unsigned add_slowest_rank(GArray *bars, const Record *record, int lane) {
    const Span *spans = (const Span *)record->spans->data, *last = spans;
    unsigned kinds = 0;
    if (record->spans->len == 0)
        return kinds;
    for (unsigned i = 0; i < record->spans->len; i++)
        last = spans[i].end_ms > last->end_ms ? &spans[i] : last;
    for (unsigned i = 0; i < record->spans->len; i++) {
        const Span *span = &spans[i];
        if (span->lane != last->lane)
            continue;
        int row = span->kind == SPAN_PEER                                  ? 0
                  : span->kind == SPAN_TO_GPU || span->kind == SPAN_TO_CPU ? 1
                                                                           : 2;
        TimelineBar bar = {lane, span->start_ms, span->end_ms, span_ink(span->kind), span->name,
                           row,  ROWS_IN_A_LANE};
        g_array_append_val(bars, bar);
        kinds |= 1u << span->kind;
    }
    return add_waits(bars, lane, 0.03 * last->end_ms) ? kinds | 1u << SPAN_WAIT : kinds;
}

static void draw_runs(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *record = scene->record, *rival = scene_rival_record(scene);
    if (record_figure(rival, figure_n_used) != record_figure(record, figure_n_used))
        rival = NULL;
    g_autoptr(GArray) bars = g_array_new(false, false, sizeof(TimelineBar));
    TimelineLane lanes[2];
    int count = 0;
    unsigned kinds = 0;
    if (rival) {
        kinds |= add_slowest_rank(bars, rival, count);
        lanes[count++] = (TimelineLane){scene->lesson->modes[rival->mode].label, .baseline = true};
    }
    kinds |= add_slowest_rank(bars, record, count);
    lanes[count++] = (TimelineLane){scene_mode(scene)->label, .chosen = true};
    Rect heading = cut_top(&box, LINE_HEIGHT);
    draw_span_legend(canvas, &heading, kinds);
    canvas_text(canvas, heading, (TextStyle){.ink = INK_MUTED}, "the slowest rank, in one run");
    if (scene->settings.value[MATMUL_RANKS] > 1)
        canvas_text(canvas, cut_bottom(&box, LINE_HEIGHT),
                    (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE},
                    "Ranks that share a GPU take turns on it. That makes the waits, and stretches some bars");
    draw_timeline(canvas, box,
                  &(Timeline){lanes, count, (const TimelineBar *)bars->data, (int)bars->len,
                              fmax(record_length_ms(record), record_length_ms(rival)), NAN});
}

static void draw(Canvas *canvas, Rect box, const Scene *scene) {
    const Route *route = route_of(scene);
    RankStep step = route->steps[scene_step(scene)];
    if (step.passes_on && scene->settings.value[MATMUL_RANKS] == 1) {
        step.caption = "A ring of one rank has nothing to pass on";
        step.passes_on = false;
    }
    draw_step_row(canvas, &box, scene, "schematic", "%s", step.caption);
    draw_route(canvas, cut_top(&box, 0.36 * box.h), route, &step);
    cut_top(&box, box.h / 16);
    if (scene->record)
        draw_runs(canvas, box, scene);
}

static Steps count_steps(const Scene *scene) {
    return (Steps){route_of(scene)->count, route_of(scene)->still};
}

const RungPicture gpu_ring_picture = {"ring", draw, count_steps, .proof = whole_run_tile};
