// Mapped memory beside pinned copies: what crosses the link, how often, and when.
#include "app/lessons/transfers/diagram.h"
#include "app/lessons/transfers/transfers.h"

enum { UP_LANE, DOWN_LANE };

static const char *const lane_names[] = {"to GPU", "to CPU"};

static int passes_of(const Scene *scene) {
    return (int)scene->settings.value[TRANSFERS_PASSES];
}

// The upload, each pass of the kernel, and the download.
Steps mapped_steps(const Scene *scene) {
    return (Steps){passes_of(scene) + 2, .still = passes_of(scene)};
}

typedef struct {
    Rect cpu, link, gpu, inside_gpu, kernel;
    double up_y, down_y; // of the two arrows
} Places;

static Places lay_out(Rect row) {
    double width = row.w, apart = fmax(18, row.h / 2 - 44);
    Places places = {.up_y = centre_of(row).y - apart, .down_y = centre_of(row).y + apart};
    places.cpu = cut_left(&row, width * 0.22);
    places.kernel = cut_right(&row, width * 0.14);
    places.inside_gpu = cut_right(&row, width * 0.09);
    places.gpu = cut_right(&row, width * 0.22);
    places.link = row;
    return places;
}

static void draw_memory(Canvas *canvas, Rect box, const Places *places, const char *name) {
    enum { ARRAY_WIDTH = 64 };
    canvas_fill(canvas, box, RADIUS, INK_RAISED);
    Rect room = inset(box, 12, 0), column = cut_right(&room, ARRAY_WIDTH);
    canvas_text(canvas, room, (TextStyle){.size = LABEL_SIZE, .align = ALIGN_CENTRE}, "%s", name);
    double height = fmin(44, places->down_y - places->up_y - 6);
    for (int lane = UP_LANE; lane <= DOWN_LANE; lane++) {
        Rect array = {column.x, (lane == UP_LANE ? places->up_y : places->down_y) - height / 2, column.w,
                      height};
        canvas_fill(canvas, array, 6, lane == UP_LANE ? INK_TO_GPU : INK_TO_CPU);
        canvas_text(canvas, array, (TextStyle){.ink = INK_ON_CHART, .align = ALIGN_CENTRE, .bold = true},
                    lane == UP_LANE ? "in" : "out");
    }
}

static void draw_kernel(Canvas *canvas, Rect box, int step, int passes) {
    bool running = step >= 1 && step <= passes;
    canvas_tint(canvas, box, RADIUS, INK_KERNEL, running ? 1 : 0.25);
    TextStyle style = {
        .size = HEADING_SIZE, .ink = running ? INK_ON_CHART : INK_TEXT, .align = ALIGN_CENTRE, .bold = true};
    Rect lines = centred(box, box.w - 8, running && passes > 1 ? 2 * LINE_HEIGHT : LINE_HEIGHT);
    canvas_text(canvas, cut_top(&lines, LINE_HEIGHT), style, "kernel");
    if (running && passes > 1)
        canvas_text(canvas, lines, (TextStyle){.size = TEXT_BODY, .ink = INK_ON_CHART, .align = ALIGN_CENTRE},
                    "pass %d", step);
}

// Writes beside the link's two arrows what they carry.
static void draw_loads(Canvas *canvas, const Places *places, const char *up, const char *down,
                       const char *amount) {
    enum { HEIGHT = 28, CLEAR = 7, ARROW_HEAD = 34 };
    Rect link = inset(places->link, ARROW_HEAD, 0);
    TextStyle style = {.size = LABEL_SIZE, .ink = INK_TO_GPU, .align = ALIGN_CENTRE};
    canvas_text(canvas, (Rect){link.x, places->up_y - CLEAR - HEIGHT, link.w, HEIGHT}, style, "%s %s", up,
                amount);
    style.ink = INK_TO_CPU;
    canvas_text(canvas, (Rect){link.x, places->down_y + CLEAR, link.w, HEIGHT}, style, "%s %s", down, amount);
    canvas_text(canvas, centred(link, link.w, HEIGHT), (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE},
                "the link");
}

static void draw_both_ways(Canvas *canvas, Rect gap, const Places *places, bool up_moves, bool down_moves) {
    draw_move(canvas, gap, places->up_y, (Move){INK_TO_GPU, .idle = !up_moves});
    draw_move(canvas, gap, places->down_y, (Move){INK_TO_CPU, .leftward = true, .idle = !down_moves});
}

static void draw_copied_route(Canvas *canvas, Rect row, const Scene *scene) {
    int step = scene_step(scene), passes = passes_of(scene);
    bool running = step >= 1 && step <= passes;
    Places places = lay_out(row);
    draw_memory(canvas, places.cpu, &places, "CPU memory");
    draw_memory(canvas, places.gpu, &places, "GPU memory");
    draw_kernel(canvas, places.kernel, step, passes);
    draw_both_ways(canvas, places.link, &places, step == 0, step > passes);
    draw_both_ways(canvas, places.inside_gpu, &places, running, running);
    g_autofree char *amount = g_strdup_printf("%s, once", format_bytes(array_bytes(&scene->settings)).text);
    draw_loads(canvas, &places, "copies", "copies", amount);
}

static void draw_mapped_route(Canvas *canvas, Rect row, const Scene *scene) {
    int step = scene_step(scene), passes = passes_of(scene);
    bool running = step >= 1 && step <= passes;
    Places places = lay_out(row);
    draw_memory(canvas, places.cpu, &places, "CPU memory");
    draw_unused_place(canvas, places.gpu, "no copy on the GPU");
    draw_kernel(canvas, places.kernel, step, passes);
    Rect whole_way = places.link;
    whole_way.w += places.gpu.w + places.inside_gpu.w;
    draw_both_ways(canvas, whole_way, &places, running, running);
    ShortText bytes = format_bytes(array_bytes(&scene->settings));
    g_autofree char *amount =
        passes > 1 ? g_strdup_printf("%s, %d times", bytes.text, passes) : g_strdup(bytes.text);
    draw_loads(canvas, &places, "reads", "writes", amount);
}

static void draw_copied_trip(Canvas *canvas, const Lanes *lanes, TripParts trip, int step, int passes) {
    draw_span(canvas, span_on(lanes, lanes->lane[UP_LANE], 0, trip.up_ms), INK_TO_GPU, 0, step == 0);
    draw_span(canvas, span_on(lanes, lanes->lane[DOWN_LANE], trip.up_ms + trip.kernel_ms, trip.down_ms),
              INK_TO_CPU, 0, step > passes);
    draw_span(canvas, span_on(lanes, lanes->both, trip.up_ms, trip.kernel_ms), INK_KERNEL, 0,
              step >= 1 && step <= passes);
}

// Each pass is a kernel, with its loads and its stores inside it.
static void draw_mapped_trip(Canvas *canvas, const Lanes *lanes, TripParts trip, int step, int passes) {
    enum { RIM = 6 };
    double each_ms = trip.whole_ms / passes;
    for (int pass = 1; pass <= passes; pass++) {
        Rect kernel = span_on(lanes, lanes->both, (pass - 1) * each_ms, each_ms);
        draw_span(canvas, kernel, INK_KERNEL, 0, passes > 1 && pass == step);
        Rect traffic = inset(kernel, fmin(RIM + 2, kernel.w / 5), RIM);
        draw_span(canvas, row_of(traffic, UP_LANE, 2, 2), INK_TO_GPU, passes > 1 ? pass : 0, false);
        draw_span(canvas, row_of(traffic, DOWN_LANE, 2, 2), INK_TO_CPU, passes > 1 ? pass : 0, false);
    }
}

static void draw_captions(Canvas *canvas, Rect copied, Rect mapped, int step, int passes) {
    static const char *const captions[][2] = {{"copies the input to the GPU", "has nothing to copy"},
                                              {"works in the GPU's own memory, while the link rests",
                                               "works across the link, in both directions at once"},
                                              {"copies the result back", "has its result in place already"}};
    int phase = step == 0 ? 0 : step <= passes ? 1 : 2;
    canvas_text(canvas, copied, (TextStyle){.size = LABEL_SIZE, .ink = INK_MUTED}, "%s", captions[phase][0]);
    canvas_text(canvas, mapped, (TextStyle){.size = LABEL_SIZE}, "%s", captions[phase][1]);
}

void draw_mapped(Canvas *canvas, Rect box, const Scene *scene) {
    int step = scene_step(scene), passes = passes_of(scene), pinned = scene_mode_named(scene, "pinned");
    RouteRow before = draw_route_row(canvas, box, 0, scene, pinned),
             after = draw_route_row(canvas, box, 1, scene, scene->mode);
    draw_step_label(canvas, &before.heading, scene, "schematic");
    draw_captions(canvas, before.heading, after.heading, step, passes);
    draw_copied_route(canvas, before.places, scene);
    draw_mapped_route(canvas, after.places, scene);

    const Record *rival = scene_peer(scene, pinned);
    double longest_ms =
        fmax(record_figure(rival, figure_median_ms), record_figure(scene->record, figure_median_ms));
    TripParts trip;
    if (trip_parts(rival, &trip)) {
        Lanes lanes = draw_lanes(canvas, before.lanes, lane_names, trip.whole_ms, longest_ms);
        draw_copied_trip(canvas, &lanes, trip, step, passes);
    }
    if (trip_parts(scene->record, &trip)) {
        Lanes lanes = draw_lanes(canvas, after.lanes, lane_names, trip.whole_ms, longest_ms);
        draw_mapped_trip(canvas, &lanes, trip, step, passes);
    }
}
