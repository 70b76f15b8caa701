// The transfers' screen: the routes side by side, and bandwidth against size.
#include "app/lessons/transfers/transfers.h"
#include "app/screen/spans.h"
#include "app/screen/tiles.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/timeline.h"

static bool between_gpus(const Scene *scene, int mode) {
    return route_is_between_gpus(&scene->lesson->modes[mode]);
}

// -1 for the first rung between GPUs, since the one before it makes another trip.
static int rival_of(const Scene *scene) {
    int rival = lesson_rival(scene->lesson, scene->mode);
    return rival >= 0 && between_gpus(scene, rival) == between_gpus(scene, scene->mode) ? rival : -1;
}

// False for a route that has no such title.
static bool title_of_route(const Mode *mode, double gain, char title[TITLE_SIZE]) {
    static const struct {
        const char *route, *win, *loss;
    } titles[] = {
        {"pinned copies", "Pinned memory makes the round trip", "At this size pinned memory does not pay"},
        {"mapped memory", "With no copies, both directions run at once:",
         "Here mapped memory is no faster than pinned copies"},
        {"direct", "Going straight between GPUs is", "Here the direct route is no faster"}};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        if (!mode_has(mode, "route", titles[i].route))
            continue;
        if (gain < 1.05)
            g_strlcpy(title, titles[i].loss, TITLE_SIZE);
        else
            g_snprintf(title, TITLE_SIZE, "%s %s faster", titles[i].win, format_ratio(gain).text);
        return true;
    }
    return false;
}

void transfers_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    double gain = scene_gain(scene, rival_of(scene));
    double share = record_figure(scene->record, figure_limit_share);
    if (!scene->record)
        g_strlcpy(title, "How fast can data reach the GPU?", TITLE_SIZE);
    else if (!isnan(gain) && mode->change)
        title_of_change(title, mode->change, gain);
    else if (!isnan(gain) && title_of_route(mode, gain, title))
        return;
    else if (mode_has(mode, "route", "pageable copies") && !isnan(share))
        g_snprintf(title, TITLE_SIZE, "Pageable copies use %s of what the link can carry",
                   format_percent(share).text);
    else
        g_snprintf(title, TITLE_SIZE, "The round trip takes %s",
                   format_ms(record_figure(scene->record, figure_median_ms)).text);
}

static Tile pinning_tile(const Scene *scene) {
    const Record *pinned = scene_peer(scene, scene_mode_named(scene, "pinned"));
    double cost = record_figure(pinned, figure_pin_ms);
    double saved = record_figure(scene_peer(scene, scene_mode_named(scene, "pageable")), figure_median_ms) -
                   record_figure(pinned, figure_median_ms);
    Tile tile = {.label = "pinning costs"};
    TILE_PRINT(tile.value, "%s", format_ms(cost).text);
    if (saved > 0 && cost > 0)
        TILE_PRINT(tile.note, "paid off by trip %s", format_brief(ceil(cost / saved)).text);
    else if (saved <= 0)
        TILE_PRINT(tile.note, "and never pays off");
    return tile;
}

// A lane for each trip, and a bar for each of its three phases.
typedef struct {
    const Record **records;
    TimelineLane *lanes;
    TimelineBar *bars;
    ShortText *labels;
    Timeline timeline;
} Trips;

static void add_trip(Trips *trips, const Record *record, TimelineLane lane) {
    static const Figure *const figures[] = {figure_upload_ms, figure_kernel_ms, figure_download_ms};
    static const Ink inks[] = {INK_TO_GPU, INK_KERNEL, INK_TO_CPU};
    Timeline *timeline = &trips->timeline;
    double at = 0;
    for (int phase = 0; record && phase < 3; phase++) {
        double ms = record_figure(record, figures[phase]);
        if (!(ms > 0))
            continue;
        trips->labels[timeline->bar_count] = format_ms(ms);
        trips->bars[timeline->bar_count] = (TimelineBar){
            timeline->lane_count, at, at + ms,
            route_is_between_gpus(&record->lesson->modes[record->mode]) && phase != 1 ? INK_PEER
                                                                                      : inks[phase],
            trips->labels[timeline->bar_count].text};
        timeline->bar_count++;
        at += ms;
    }
    timeline->length_ms = fmax(timeline->length_ms, at);
    trips->records[timeline->lane_count] = record;
    trips->lanes[timeline->lane_count++] = lane;
}

// A table beside the bars, since the fast routes' phases are too short to hold their figures.
static void draw_phase_table(Canvas *canvas, Rect box, const Record *const *records, int count) {
    static const Figure *const figures[] = {figure_upload_ms, figure_kernel_ms, figure_download_ms};
    static const Ink inks[] = {INK_TO_GPU, INK_KERNEL, INK_TO_CPU};
    cut_bottom(&box, LINE_HEIGHT);
    double height = box.h / count;
    for (int row = 0; row < count; row++) {
        Rect line = cut_top(&box, height);
        for (int phase = 0; phase < 3; phase++) {
            double ms = record_figure(records[row], figures[phase]);
            canvas_text(canvas, column_of(line, phase, 3, 4),
                        (TextStyle){.ink = inks[phase], .align = ALIGN_RIGHT, .bold = true}, "%s",
                        ms == 0 ? "none" : format_ms(ms).text);
        }
    }
}

static void draw_trips(Canvas *canvas, Rect box, const Scene *scene) {
    bool peers = between_gpus(scene, scene->mode);
    int most = scene->lesson->mode_count + 1;
    g_autofree const Record **records = g_new0(const Record *, most);
    g_autofree TimelineLane *lanes = g_new0(TimelineLane, most);
    g_autofree TimelineBar *bars = g_new0(TimelineBar, 3 * most);
    g_autofree ShortText *labels = g_new0(ShortText, 3 * most);
    Trips trips = {records, lanes, bars, labels, {lanes, 0, bars, 0, 0, NAN}};
    if (scene->baseline)
        add_trip(&trips, scene->baseline, (TimelineLane){"baseline", true});
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        if (between_gpus(scene, mode) == peers)
            add_trip(&trips, scene_peer(scene, mode),
                     (TimelineLane){scene->lesson->modes[mode].label, false, mode == scene->mode});

    Rect inside = draw_panel(canvas, box, NULL), table = cut_right(&inside, 330),
         heading = cut_top(&table, LINE_HEIGHT);
    const char *const headings[] = {peers ? "there" : "to GPU", "kernel", peers ? "back" : "to CPU"};
    for (int phase = 0; phase < 3; phase++)
        canvas_text(canvas, column_of(heading, phase, 3, 4),
                    (TextStyle){.ink = INK_MUTED, .align = ALIGN_RIGHT}, "%s", headings[phase]);
    draw_phase_table(canvas, table, records, trips.timeline.lane_count);
    canvas_text(canvas, cut_top(&inside, LINE_HEIGHT), (TextStyle){.ink = INK_MUTED},
                "one round trip, phase by phase");
    draw_timeline(canvas, inside, &trips.timeline);
}

static void draw_bandwidth(Canvas *canvas, Rect box, const Scene *scene, int way) {
    g_autofree Curve *curves = g_new(Curve, scene->lesson->mode_count);
    g_autofree ShortText *labels = g_new(ShortText, scene->lesson->mode_count);
    int count = 0;
    for (int mode = 0; mode < scene->lesson->mode_count; mode++) {
        if (between_gpus(scene, mode))
            continue;
        Curve *curve = &curves[count++];
        *curve = sweep_curve(scene, mode, way, &labels[mode]);
        curve->ink = mode != scene->mode ? INK_BAR : way == LINK_UP ? INK_TO_GPU : INK_TO_CPU;
        curve->dashed = route_is_mapped(&scene->lesson->modes[mode]) && mode != scene->mode;
    }
    draw_plot(canvas,
              draw_panel(canvas, box,
                         way == LINK_UP ? "to the GPU: GB/s against size" : "to the CPU: GB/s against size"),
              (Axis){SCALE_OCTAVES, format_bytes, LINK_SMALLEST, LINK_LARGEST},
              (Axis){SCALE_LINEAR, format_number}, curves, count);
}

void transfers_draw(Canvas *canvas, Rect area, const Scene *scene) {
    bool peers = between_gpus(scene, scene->mode);
    if (peers && scene_why_unavailable(scene)) {
        transfers_draw_routes(canvas, area, scene);
        return;
    }
    Tile rate = {.label = "bandwidth", .note = "there and back"};
    TILE_PRINT(rate.value, "%s GB/s", format_number(record_figure(scene->record, figure_gb_per_s)).text);
    const Tile tiles[] = {time_tile(scene, "round trip"),
                          peers ? rate
                                : limit_tile(record_figure(scene->record, figure_limit_share),
                                             route_is_mapped(scene_mode(scene)) ? "both ways at full rate"
                                                                                : "the link, each way"),
                          peers || scene->baseline ? rival_tile(scene, rival_of(scene)) : pinning_tile(scene),
                          check_tile(scene, "every element")};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    draw_trips(canvas, cut_top(&area, fmin(270, area.h * 0.44)), scene);
    cut_top(&area, GAP);
    if (peers)
        transfers_draw_routes(canvas, area, scene);
    for (int way = LINK_UP; !peers && way <= LINK_DOWN; way++)
        draw_bandwidth(canvas, column_of(area, way - LINK_UP, 2, GAP), scene, way);
}
