// The transfers' screen: the routes side by side, and bandwidth against size.
#include "app/lessons/transfers/transfers.h"
#include "app/screen/spans.h"
#include "app/screen/tiles.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/timeline.h"

static bool between_gpus(int mode) {
    return mode >= ROUTE_PEER_BUFFERED;
}

void transfers_title(const Scene *scene, char title[TITLE_SIZE]) {
    static const char *const wins[ROUTES] = {
        [ROUTE_PINNED] = "Pinned memory makes the round trip %s faster",
        [ROUTE_MAPPED] = "With no copies, both directions run at once: %s faster",
        [ROUTE_PEER_DIRECT] = "Going straight between GPUs is %s faster"};
    static const char *const losses[ROUTES] = {[ROUTE_PINNED] = "At this size pinned memory does not pay",
                                               [ROUTE_MAPPED] =
                                                   "Here mapped memory is no faster than pinned copies",
                                               [ROUTE_PEER_DIRECT] = "Here the direct route is no faster"};
    double gain = wins[scene->mode] ? scene_gain(scene, scene->mode - 1) : NAN;
    double share = record_figure(scene->record, figure_limit_share);
    if (!scene->record)
        g_strlcpy(title, "How fast can data reach the GPU?", TITLE_SIZE);
    else if (!isnan(gain))
        g_snprintf(title, TITLE_SIZE, (gain < 1.05 ? losses : wins)[scene->mode], format_ratio(gain).text);
    else if (scene->mode == ROUTE_PAGEABLE && !isnan(share))
        g_snprintf(title, TITLE_SIZE, "Pageable copies use %s of what the link can carry",
                   format_percent(share).text);
    else
        g_snprintf(title, TITLE_SIZE, "The round trip takes %s",
                   format_ms(record_figure(scene->record, figure_median_ms)).text);
}

static Tile pinning_tile(const Scene *scene) {
    const Record *pinned = scene_peer(scene, ROUTE_PINNED);
    double cost = record_figure(pinned, figure_pin_ms);
    double saved = record_figure(scene_peer(scene, ROUTE_PAGEABLE), figure_median_ms) -
                   record_figure(pinned, figure_median_ms);
    Tile tile = {.label = "pinning costs"};
    TILE_PRINT(tile.value, "%s", format_ms(cost).text);
    if (saved > 0 && cost > 0)
        TILE_PRINT(tile.note, "paid off by trip %s", format_brief(ceil(cost / saved)).text);
    else if (saved <= 0)
        TILE_PRINT(tile.note, "and never pays off");
    return tile;
}

typedef struct {
    TimelineLane lanes[ROUTES];
    TimelineBar bars[3 * ROUTES];
    ShortText labels[3 * ROUTES];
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
        trips->bars[timeline->bar_count] =
            (TimelineBar){timeline->lane_count, at, at + ms,
                          between_gpus(record->mode) && phase != 1 ? INK_PEER : inks[phase],
                          trips->labels[timeline->bar_count].text};
        timeline->bar_count++;
        at += ms;
    }
    timeline->length_ms = fmax(timeline->length_ms, at);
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
    bool peers = between_gpus(scene->mode);
    Trips trips = {.timeline = {trips.lanes, 0, trips.bars, 0, 0, NAN}};
    const Record *records[ROUTES];
    if (scene->baseline)
        add_trip(&trips, records[0] = scene->baseline, (TimelineLane){"baseline", true});
    for (int mode = 0; mode < ROUTES; mode++)
        if (between_gpus(mode) == peers)
            add_trip(&trips, records[trips.timeline.lane_count] = scene_peer(scene, mode),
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
    Curve curves[ROUTE_MAPPED + 1];
    ShortText labels[ROUTE_MAPPED + 1];
    for (int mode = 0; mode <= ROUTE_MAPPED; mode++) {
        curves[mode] = sweep_curve(scene, mode, way, &labels[mode]);
        curves[mode].ink = mode != scene->mode ? INK_BAR : way == LINK_UP ? INK_TO_GPU : INK_TO_CPU;
        curves[mode].dashed = mode == ROUTE_MAPPED && mode != scene->mode;
    }
    draw_plot(canvas,
              draw_panel(canvas, box,
                         way == LINK_UP ? "to the GPU: GB/s against size" : "to the CPU: GB/s against size"),
              (Axis){SCALE_OCTAVES, format_bytes, LINK_SMALLEST, LINK_SMALLEST << (LINK_POINTS - 1)},
              (Axis){SCALE_LINEAR, format_number}, curves, G_N_ELEMENTS(curves));
}

void transfers_draw(Canvas *canvas, Rect area, const Scene *scene) {
    bool peers = between_gpus(scene->mode);
    if (peers && scene_why_unavailable(scene)) {
        transfers_draw_routes(canvas, area, scene);
        return;
    }
    Tile rate = {.label = "bandwidth", .note = "there and back"};
    TILE_PRINT(rate.value, "%s GB/s", format_number(record_figure(scene->record, figure_gb_per_s)).text);
    const Tile tiles[] = {
        time_tile(scene, "round trip"),
        peers ? rate
              : limit_tile(record_figure(scene->record, figure_limit_share),
                           scene->mode == ROUTE_MAPPED ? "both ways at full rate" : "the link, each way"),
        peers || scene->baseline
            ? rival_tile(scene, scene->mode == ROUTE_PEER_DIRECT ? ROUTE_PEER_BUFFERED : -1)
            : pinning_tile(scene),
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
