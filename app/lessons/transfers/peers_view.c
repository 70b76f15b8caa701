// The two routes between GPUs, step by step. Nothing in this picture is measured.
#include "app/lessons/transfers/diagram.h"
#include "app/lessons/transfers/transfers.h"

typedef enum { AT_FIRST_GPU, AT_HOST, AT_SECOND_GPU, STOPS } Stop;

// One step of the round trip. It is the kernel where the array stays where it is.
typedef struct {
    Stop from, to;
    Ink ink;
    const char *name, *caption;
} Leg;

typedef struct {
    const Leg *legs;
    int count;
} Route;

static const Leg buffered_legs[] = {
    {AT_FIRST_GPU, AT_HOST, INK_TO_CPU, "to CPU", "The array is copied to the buffer. GPU 1 must wait."},
    {AT_HOST, AT_SECOND_GPU, INK_TO_GPU, "to GPU 1", "Only then can a second copy take it on to GPU 1."},
    {AT_SECOND_GPU, AT_SECOND_GPU, INK_KERNEL, "kernel", "GPU 1 adds one to each element."},
    {AT_SECOND_GPU, AT_HOST, INK_TO_CPU, "to CPU", "The result is copied to the buffer. GPU 0 must wait."},
    {AT_HOST, AT_FIRST_GPU, INK_TO_GPU, "to GPU 0", "A fourth copy brings it home."}};

static const Leg direct_legs[] = {
    {AT_FIRST_GPU, AT_SECOND_GPU, INK_PEER, "to GPU 1", "One copy takes the array straight to GPU 1."},
    {AT_SECOND_GPU, AT_SECOND_GPU, INK_KERNEL, "kernel", "GPU 1 adds one to each element."},
    {AT_SECOND_GPU, AT_FIRST_GPU, INK_PEER, "to GPU 0", "One more copy brings it home."}};

static const Route buffered = {buffered_legs, G_N_ELEMENTS(buffered_legs)},
                   direct = {direct_legs, G_N_ELEMENTS(direct_legs)};

static const Route *route_of(const Scene *scene) {
    return mode_has(scene_mode(scene), "route", "direct") ? &direct : &buffered;
}

Steps peers_steps(const Scene *scene) {
    return (Steps){route_of(scene)->count, .still = route_of(scene) == &direct ? 0 : 1};
}

static void lay_out(Rect stage, Rect stops[STOPS]) {
    double width = stage.w * 0.26, height = fmin(160, stage.h * 0.44);
    stops[AT_HOST] = centred(cut_top(&stage, height), width, height);
    Rect row = cut_bottom(&stage, height);
    stops[AT_FIRST_GPU] = cut_left(&row, width);
    stops[AT_SECOND_GPU] = cut_right(&row, width);
}

// Where a leg meets one of its two stops. The way out runs beside the way home.
static Point end_at(const Rect stops[STOPS], Stop stop, Stop other, bool outward) {
    const double clear = 14, aside = outward ? -22 : 22;
    Rect box = stops[stop];
    if (other == AT_HOST)
        return (Point){centre_of(box).x + (stop == AT_FIRST_GPU ? 2 : -2) * aside, box.y - clear};
    return (Point){other < stop ? box.x - clear : box.x + box.w + clear, centre_of(box).y + aside};
}

static void draw_leg(Canvas *canvas, const Rect stops[STOPS], const Leg *leg, int number, bool current) {
    enum { BADGE_RADIUS = 19 };
    bool outward = leg->to > leg->from;
    Point from = end_at(stops, leg->from, leg->to, outward), to = end_at(stops, leg->to, leg->from, outward);
    canvas_arrow(canvas, from, to, current ? 1.5 * ARROW_WIDTH : ARROW_WIDTH / 1.5, leg->ink);
    Point badge = {from.x + 0.35 * (to.x - from.x), from.y + 0.35 * (to.y - from.y)};
    if (current)
        canvas_dot(canvas, badge, BADGE_RADIUS + 5, INK_ACCENT);
    canvas_dot(canvas, badge, BADGE_RADIUS, leg->ink);
    canvas_text(canvas, (Rect){badge.x - 14, badge.y - 14, 28, 28},
                (TextStyle){.size = TEXT_BODY, .ink = INK_ON_CHART, .align = ALIGN_CENTRE, .bold = true},
                "%d", number);
}

// The way that the direct route does without.
static void draw_detour(Canvas *canvas, const Rect stops[STOPS]) {
    for (int i = 0; i < buffered.count; i++) {
        Stop from = buffered.legs[i].from, to = buffered.legs[i].to;
        const Point ends[] = {end_at(stops, from, to, to > from), end_at(stops, to, from, to > from)};
        if (from != to)
            canvas_path(canvas, ends, 2, 2.5, INK_BAR, true);
    }
}

static void draw_stop(Canvas *canvas, Rect box, const char *name, bool has_array, bool computing) {
    enum { PIECES = 4 };
    Piece pieces[PIECES];
    for (int i = 0; i < PIECES; i++)
        pieces[i] = (Piece){.present = has_array};
    draw_pieces(canvas, draw_place(canvas, box, name, NULL), pieces, PIECES, box.w / (PIECES + 2));
    if (computing)
        canvas_outline(canvas, box, RADIUS, ARROW_WIDTH, INK_KERNEL);
}

static void draw_route(Canvas *canvas, Rect stage, const Route *route, int step) {
    static const char *const names[STOPS] = {"GPU 0", "buffer in CPU memory", "GPU 1"};
    Rect stops[STOPS];
    lay_out(stage, stops);
    if (route == &direct)
        draw_detour(canvas, stops);
    const Leg *now = &route->legs[step];
    for (Stop stop = 0; stop < STOPS; stop++) {
        if (stop == AT_HOST && route == &direct)
            draw_unused_place(canvas, stops[stop], "CPU memory: not used");
        else
            draw_stop(canvas, stops[stop], names[stop], stop == now->to,
                      stop == now->to && stop == now->from);
    }
    for (int i = 0; i < route->count; i++)
        if (route->legs[i].from != route->legs[i].to)
            draw_leg(canvas, stops, &route->legs[i], i + 1, i == step);
}

// The steps in their order, each as long as any other. `step` is -1 for the route that is only compared.
static void draw_order(Canvas *canvas, Rect row, const char *name, const Route *route, int step) {
    enum { NAME_WIDTH = 240 };
    canvas_text(canvas, cut_left(&row, NAME_WIDTH),
                (TextStyle){.size = LABEL_SIZE, .ink = step < 0 ? INK_MUTED : INK_ACCENT, .bold = true}, "%s",
                name);
    for (int i = 0; i < route->count; i++) {
        Rect cell = column_of(row, i, buffered.count, 4);
        draw_span(canvas, cell, route->legs[i].ink, 0, i == step);
        canvas_text(canvas, cell,
                    (TextStyle){.size = TEXT_BODY, .ink = INK_ON_CHART, .align = ALIGN_CENTRE, .bold = true},
                    "%d  %s", i + 1, route->legs[i].name);
    }
}

void draw_peers(Canvas *canvas, Rect box, const Scene *scene) {
    const Route *route = route_of(scene);
    int step = scene_step(scene);
    double line = box.h * 0.085;
    Rect caption = cut_top(&box, fmax(line, LINE_HEIGHT));
    draw_step_label(canvas, &caption, scene, "schematic");
    canvas_text(canvas, caption, (TextStyle){.size = 28}, "%s", route->legs[step].caption);
    draw_order(canvas, cut_bottom(&box, line), scene_mode(scene)->label, route, step);
    if (route == &direct) {
        cut_bottom(&box, 10);
        draw_order(canvas, cut_bottom(&box, line), "peer-buffered", &buffered, -1);
    }
    draw_route(canvas, inset(box, 0, line / 2), route, step);
}
