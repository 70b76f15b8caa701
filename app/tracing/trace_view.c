#include "app/tracing/trace_view.h"

#include <string.h>

#include "app/screen/scene.h"
#include "app/screen/spans.h"
#include "app/screen/targets.h"
#include "app/tracing/findings.h"
#include "app/tracing/track.h"
#include "base/log.h"

enum { MOST_LANES = 18, GRAIN_PIXELS = 3, LONGEST_LANE_NAME = 26 };
static const double ZOOM_STEP = 0.6, PAN_STEP = 0.25, SHORTEST_MS = 1e-3, MARGIN = 0.02;

// Lanes come in this order. Those of a group beyond its room share its last.
typedef enum { GROUP_RANGES, GROUP_CALLS, GROUP_STREAMS, GROUP_PAGES, GROUP_FAULTS, GROUPS } LaneGroup;
static const struct {
    int room;
    const char *rest;
} groups[GROUPS] = {
    {3, "more NVTX"}, {3, "more threads"}, {9, "more streams"}, {1, "pages moved"}, {1, "page faults"}};

static const struct {
    LaneGroup group;
    SpanKind colour;
} looks[EVENT_KINDS] = {
    [EVENT_CALL] = {GROUP_CALLS, SPAN_HOST_CALL},       [EVENT_RANGE] = {GROUP_RANGES, SPAN_CPU_WORK},
    [EVENT_COPY_TO_GPU] = {GROUP_STREAMS, SPAN_TO_GPU}, [EVENT_COPY_TO_CPU] = {GROUP_STREAMS, SPAN_TO_CPU},
    [EVENT_COPY_ON_GPU] = {GROUP_STREAMS, SPAN_KERNEL}, [EVENT_MEMSET] = {GROUP_STREAMS, SPAN_KERNEL},
    [EVENT_KERNEL] = {GROUP_STREAMS, SPAN_KERNEL},      [EVENT_PAGES_TO_GPU] = {GROUP_PAGES, SPAN_TO_GPU},
    [EVENT_PAGES_TO_CPU] = {GROUP_PAGES, SPAN_TO_CPU},  [EVENT_GPU_FAULTS] = {GROUP_FAULTS, SPAN_FAULT},
    [EVENT_CPU_FAULT] = {GROUP_FAULTS, SPAN_FAULT}};

typedef struct {
    UserView view;
    const ProgramTrace *trace;
    Analysis analysis;
    TimelineLane lanes[MOST_LANES]; // and after them, the chosen finding's
    int lane_count;
    Track tracks[MOST_LANES][SPAN_KINDS], costs[MOST_FINDINGS];
    unsigned colours; // a bit for each SpanKind that it has
    double end_ms;

    int row; // 0 for the whole, then the findings
    double from_ms, length_ms;
} TraceView;

static const UserKey keys[] = {{"↑↓", "finding", "choose a finding"},
                               {"[ ]", "zoom", "zoom out and in, as the wheel does"},
                               {"←→", "move", "move along the timeline"},
                               {"R", "whole", "all of the GPU's work again"},
                               {0}};

static const Word words[] = {
    {"NVTX", "NVIDIA's calls with which a program gives names to its own phases."},
    {"graph", "A list of launches and copies that is recorded once, and replayed by one call."},
    {"idle", "Running no kernel and no copy of this program's."},
    {0}};

static const TraceFinding *chosen_finding(const TraceView *view) {
    return view->row > 0 ? &view->analysis.findings[view->row - 1] : NULL;
}

static double work_ms(const TraceView *view) {
    return view->analysis.work.end - view->analysis.work.start;
}

static void write_heading(const UserView *base, UserHeading *heading) {
    const TraceView *view = (const TraceView *)base;
    const TraceFinding *finding = chosen_finding(view);
    g_autofree char *command = printable(view->trace->command);
    g_snprintf(heading->place, sizeof heading->place, "Your program: %s", command);
    g_snprintf(heading->badge, sizeof heading->badge, "◆ RECORDED · %s · %s",
               device_in_brief(view->trace->device).text, view->trace->date);
    heading->badge_ink = INK_WARNING;
    g_strlcpy(heading->status, finding ? finding->label : "overview", sizeof heading->status);
    if (finding) {
        g_strlcpy(heading->title, finding->title, sizeof heading->title);
        g_strlcpy(heading->sentence, finding->sentence, sizeof heading->sentence);
        heading->lesson = finding->lesson;
        heading->mode = finding->mode;
    } else if (work_ms(view) > 0) {
        g_snprintf(heading->title, sizeof heading->title, "The GPU is busy for %s of %s",
                   format_ms(view->analysis.busy_ms).text, format_ms(work_ms(view)).text);
        g_snprintf(heading->sentence, sizeof heading->sentence, "That is from its first work to its last. %s",
                   view->analysis.count > 0 ? "The findings can overlap, so their times do not add up."
                                            : "None of the seven slow habits shows.");
    } else {
        g_strlcpy(heading->title, "The program gave the GPU no work", sizeof heading->title);
        g_strlcpy(heading->sentence, "It called CUDA, but no kernel or copy was seen to end.",
                  sizeof heading->sentence);
    }
}

static void draw_findings(Canvas *canvas, Rect box, const UserView *base) {
    const TraceView *view = (const TraceView *)base;
    Bar bars[1 + MOST_FINDINGS];
    Rect rows[1 + MOST_FINDINGS];
    for (int row = 0; row <= view->analysis.count; row++) {
        double ms = row == 0 ? work_ms(view) : view->analysis.findings[row - 1].cost_ms;
        bars[row] = (Bar){.label = row == 0 ? "the whole" : view->analysis.findings[row - 1].label,
                          .value = format_ms(ms),
                          .amount = ms,
                          .ink = row == view->row ? INK_ACCENT : INK_BAR,
                          .chosen = row == view->row,
                          .faint = true};
    }
    draw_bars(canvas, draw_panel(canvas, box, "findings, and their time"), bars, 1 + view->analysis.count,
              rows);
    for (int row = 0; row <= view->analysis.count; row++)
        canvas_target(canvas, rows[row], TARGET_MODE, row);
}

static void draw_totals(Canvas *canvas, Rect row, const TraceView *view) {
    const Analysis *analysis = &view->analysis;
    Tile tiles[] = {{"of the time the GPU is busy"}, {"kernels"}, {"moved over the link"}, {"events in all"}};
    TILE_PRINT(tiles[0].value, "%s", format_percent(analysis->busy_ms / work_ms(view)).text);
    TILE_PRINT(tiles[1].value, "%s", format_count(analysis->kernels).text);
    TILE_PRINT(tiles[2].value, "%s", format_bytes(analysis->moved_bytes).text);
    TILE_PRINT(tiles[3].value, "%s", format_count(view->trace->events->len).text);
    draw_tiles(canvas, row, tiles, G_N_ELEMENTS(tiles));
}

static void draw_warning(Canvas *canvas, Rect *inside, const char *start, const char *text) {
    g_autofree char *shown = printable(text);
    if (*text)
        canvas_text(canvas, cut_bottom(inside, LINE_HEIGHT),
                    (TextStyle){.ink = INK_WARNING, .may_elide = true}, "%s%s", start, shown);
}

// Far along a long trace, the labels of a short stretch would differ only in their last digits. So there the
// axis counts from its left end.
static void draw_main(Canvas *canvas, Rect area, const UserView *base) {
    const TraceView *view = (const TraceView *)base;
    draw_totals(canvas, cut_top(&area, TILE_HEIGHT - 24), view);
    cut_top(&area, GAP);
    Rect inside = draw_panel(canvas, area, NULL), heading = cut_top(&inside, LINE_HEIGHT);
    draw_warning(canvas, &inside, "Incomplete: ", view->trace->missing->str);
    draw_warning(canvas, &inside, "The program ", view->trace->ending);
    double origin_ms = view->from_ms > 5 * view->length_ms ? view->from_ms : 0,
           to_ms = view->from_ms + view->length_ms;
    draw_span_legend(canvas, &heading, view->colours & ~(1u << SPAN_CPU_WORK | 1u << SPAN_HOST_CALL));
    TextStyle style = {.ink = INK_MUTED, .may_elide = true};
    if (origin_ms > 0)
        canvas_text(canvas, heading, style, "from %.3f ms into the trace; a faint bar is mostly gaps",
                    origin_ms);
    else
        canvas_text(canvas, heading, style, "a faint bar is mostly gaps");
    cut_top(&inside, 6);

    g_autoptr(GArray) bars = g_array_new(false, false, sizeof(TimelineBar));
    double grain_ms = view->length_ms * GRAIN_PIXELS / fmax(inside.w, 1);
    for (int lane = 0; lane < view->lane_count; lane++)
        for (SpanKind colour = 0; colour < SPAN_KINDS; colour++)
            track_bars(&view->tracks[lane][colour], view->from_ms, to_ms, grain_ms, bars);
    TimelineLane lanes[MOST_LANES + 1];
    memcpy(lanes, view->lanes, sizeof view->lanes);
    if (chosen_finding(view)) {
        lanes[view->lane_count] = (TimelineLane){"this finding", .chosen = true};
        track_bars(&view->costs[view->row - 1], view->from_ms, to_ms, grain_ms, bars);
    }
    for (unsigned i = 0; i < bars->len; i++) {
        g_array_index(bars, TimelineBar, i).start_ms -= origin_ms;
        g_array_index(bars, TimelineBar, i).end_ms -= origin_ms;
    }
    Timeline timeline = {.lanes = lanes,
                         .lane_count = view->lane_count + (view->row > 0),
                         .bars = (const TimelineBar *)bars->data,
                         .bar_count = (int)bars->len,
                         .length_ms = view->length_ms,
                         .playhead_ms = NAN,
                         .from_ms = view->from_ms - origin_ms};
    canvas_target(canvas, draw_timeline(canvas, inside, &timeline), TARGET_TIMELINE, 0);
}

static GBytes *csv_of(const UserView *base) {
    const Analysis *analysis = &((const TraceView *)base)->analysis;
    GString *csv = g_string_new("finding,cost_ms,lesson,mode\n");
    for (const TraceFinding *finding = analysis->findings; finding < analysis->findings + analysis->count;
         finding++)
        g_string_append_printf(csv, "%s,%.9g,%s,%s\n", finding->label, finding->cost_ms, finding->lesson,
                               finding->mode);
    return g_string_free_to_bytes(csv);
}

static double timeline_ms(const TraceView *view) {
    return fmax(SHORTEST_MS, view->end_ms * (1 + MARGIN));
}

static void show_stretch(TraceView *view, double from_ms, double length_ms) {
    double all_ms = timeline_ms(view);
    view->length_ms = fmin(all_ms, fmax(SHORTEST_MS, length_ms));
    view->from_ms = fmax(0, fmin(all_ms - view->length_ms, from_ms));
}

// Starting CUDA can take far longer than the work, so that is left off to the side.
static void show_work(TraceView *view) {
    if (work_ms(view) > 0)
        show_stretch(view, view->analysis.work.start - MARGIN * work_ms(view),
                     work_ms(view) * (1 + 2 * MARGIN));
    else
        show_stretch(view, 0, INFINITY);
}

static void wheel(UserView *base, double along, bool up) {
    TraceView *view = (TraceView *)base;
    double at = isnan(along) ? 0.5 : along, fixed_ms = view->from_ms + at * view->length_ms;
    double length_ms = fmax(SHORTEST_MS, view->length_ms * (up ? ZOOM_STEP : 1 / ZOOM_STEP));
    show_stretch(view, fixed_ms - at * length_ms, length_ms);
}

static void act(UserView *base, UserAction action, int argument) {
    TraceView *view = (TraceView *)base;
    if (action == USER_CHOOSE)
        view->row = int_clamp(argument, 0, view->analysis.count);
    else if (action == USER_MOVE || action == USER_PAGE)
        view->row = int_clamp(view->row + argument, 0, view->analysis.count);
    else if (action == USER_TURN)
        show_stretch(view, view->from_ms + argument * PAN_STEP * view->length_ms, view->length_ms);
    else if (action == USER_STEP)
        wheel(base, NAN, argument > 0);
    else if (action == USER_RESET || action == USER_CLOSE)
        show_work(view);
}

static const char *shown_lane_name(const char *name) {
    g_autofree char *plain = printable(name);
    g_autofree char *start = g_utf8_substring(plain, 0, MIN(g_utf8_strlen(plain, -1), LONGEST_LANE_NAME));
    return interned(start);
}

// Gives the screen's lane for each of the trace's. A lane's first event says which group it is in.
static int *lay_out_lanes(TraceView *view) {
    const ProgramTrace *trace = view->trace;
    int *shown = g_new0(int, trace->lanes->len);
    g_autofree const ProgramEvent **firsts = g_new0(const ProgramEvent *, trace->lanes->len);
    for (unsigned i = trace->events->len; i-- > 0;)
        firsts[program_event(trace, i)->lane] = program_event(trace, i);
    for (LaneGroup group = 0; group < GROUPS; group++) {
        int end = view->lane_count + groups[group].room;
        for (unsigned lane = 0; lane < trace->lanes->len; lane++) {
            if (!firsts[lane] || looks[firsts[lane]->kind].group != group)
                continue;
            bool has_room = view->lane_count < end;
            view->lane_count += has_room;
            shown[lane] = view->lane_count - 1;
            view->lanes[shown[lane]].name =
                has_room ? shown_lane_name(trace->lanes->pdata[lane]) : groups[group].rest;
        }
    }
    return shown;
}

static void make_tracks(TraceView *view) {
    g_autofree int *shown = lay_out_lanes(view);
    for (int lane = 0; lane < view->lane_count; lane++)
        for (SpanKind colour = 0; colour < SPAN_KINDS; colour++)
            view->tracks[lane][colour] = track_new(lane, span_ink(colour));
    for (unsigned i = 0; i < view->trace->events->len; i++) {
        const ProgramEvent *event = program_event(view->trace, i);
        SpanKind colour = looks[event->kind].colour;
        track_add(&view->tracks[shown[event->lane]][colour], event->start_ms, event->end_ms, event->name);
        view->colours |= 1u << colour;
        view->end_ms = fmax(view->end_ms, event->end_ms);
    }
    for (int i = 0; i < view->analysis.count; i++) {
        const Periods *when = view->analysis.findings[i].when;
        view->costs[i] = track_new(view->lane_count, INK_ACCENT);
        for (unsigned period = 0; period < when->len; period++)
            track_add(&view->costs[i], period_at(when, period)->start, period_at(when, period)->end, NULL);
    }
}

static UserPlace tell_place(const UserView *base) {
    const TraceView *view = (const TraceView *)base;
    TraceView opening = *view;
    show_work(&opening);
    if (view->from_ms == opening.from_ms && view->length_ms == opening.length_ms)
        return (UserPlace){.row = view->row + 1};
    const double least = 1e-9; // 0 would mean no zoom, which shows only the work
    double hidden = fmax(least, 1 - view->length_ms / timeline_ms(view));
    return (UserPlace){NULL, view->row + 1, fmin(hidden, view->from_ms / timeline_ms(view)), hidden};
}

static void go_to_place(UserView *base, UserPlace place) {
    TraceView *view = (TraceView *)base;
    if (place.row > 0)
        act(base, USER_CHOOSE, place.row - 1);
    if (place.hidden > 0)
        show_stretch(view, place.hidden_left * timeline_ms(view), (1 - place.hidden) * timeline_ms(view));
}

static void close_view(UserView *base) {
    TraceView *view = (TraceView *)base;
    for (int lane = 0; lane < view->lane_count; lane++)
        for (SpanKind colour = 0; colour < SPAN_KINDS; colour++)
            track_clear(&view->tracks[lane][colour]);
    for (int i = 0; i < view->analysis.count; i++)
        track_clear(&view->costs[i]);
    analysis_clear(&view->analysis);
    g_free(view);
}

// An idle GPU is often only the symptom of another finding, so it opens on that other.
UserView *trace_view_open(const ProgramTrace *trace) {
    TraceView *view = g_new0(TraceView, 1);
    view->trace = trace;
    view->analysis = analyse_trace(trace);
    view->view = (UserView){.name = "trace",
                            .keys = keys,
                            .words = words,
                            .slides = 1 + view->analysis.count,
                            .heading = write_heading,
                            .draw_ladder = draw_findings,
                            .draw_main = draw_main,
                            .csv = csv_of,
                            .place = tell_place,
                            .go = go_to_place,
                            .act = act,
                            .wheel = wheel,
                            .close = close_view};
    const TraceFinding *findings = view->analysis.findings;
    bool explains_idling = view->analysis.count > 1 && g_str_equal(findings[0].label, "idle GPU") &&
                           findings[1].cost_ms > findings[0].cost_ms / 2;
    view->row = MIN(view->analysis.count, 1) + explains_idling;
    make_tracks(view);
    show_work(view);
    return &view->view;
}
