// A block looks back at the statuses of the tiles before its own. It is schematic.
#include "app/lessons/scan/view.h"
#include "ui/widgets/warp.h"

typedef enum { NOTHING, OWN_SUM, WHOLE_SUM, STATUS_KINDS } StatusKind;

static const char *const kind_names[STATUS_KINDS] = {"nothing yet", "own sum", "whole sum"};
static const Ink kind_inks[STATUS_KINDS] = {INK_RAISED, INK_TO_GPU, INK_KERNEL};

enum { TILES = 6, TILE = 4, OWN_TILE = TILES - 1, LAST_WHOLE_TILE = 2 };
enum { STEP_PUBLISH, STEP_WAIT, STEP_FIRST_LOOK, STEP_SECOND_LOOK, STEP_LAST_LOOK, STEP_DONE, STEPS };

Steps look_back_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){STEPS, STEP_LAST_LOOK};
}

static StatusKind kind_at(int tile, int step) {
    if (tile <= LAST_WHOLE_TILE || (tile == OWN_TILE && step == STEP_DONE))
        return WHOLE_SUM;
    return tile == OWN_TILE - 1 && step < STEP_FIRST_LOOK ? NOTHING : OWN_SUM;
}

static int sum_at(int tile, int step) {
    return sum_of_small_inputs(kind_at(tile, step) == WHOLE_SUM ? 0 : tile * TILE, (tile + 1) * TILE);
}

// Returns the box of its status.
static Rect draw_tile(Canvas *canvas, Rect box, int tile, int step) {
    StatusKind kind = kind_at(tile, step);
    draw_centred_label(canvas, cut_top(&box, LINE_HEIGHT), tile == OWN_TILE ? INK_ACCENT : INK_MUTED,
                       tile == OWN_TILE ? "this block" : "tile %d", tile);
    Rect numbers = cut_top(&box, 50);
    for (int i = 0; i < TILE; i++)
        draw_number_cell(canvas, column_of(numbers, i, TILE, 0), INK_RAISED, small_input(tile * TILE + i));
    cut_top(&box, 8);
    draw_centred_label(canvas, cut_top(&box, LINE_HEIGHT), kind == NOTHING ? INK_BAD : INK_TEXT, "%s",
                       kind_names[kind]);
    draw_number_cell(canvas, box, kind_inks[kind], kind == NOTHING ? NAN : (double)sum_at(tile, step));
    return box;
}

// Down from this block's status, along, and up to the other's. Each look further back runs lower.
static void draw_look(Canvas *canvas, Rect own, Rect other, double drop, Ink ink) {
    double top = own.y + own.h + 2;
    const Point path[] = {
        {centre_of(own).x, top}, {centre_of(own).x, top + drop}, {centre_of(other).x, top + drop}};
    canvas_path(canvas, path, G_N_ELEMENTS(path), 4, ink, false);
    canvas_arrow(canvas, path[2], (Point){path[2].x, top}, 4, ink);
}

static void draw_sum_so_far(Canvas *canvas, Rect row, int looks, int step) {
    g_autoptr(GString) sum = g_string_new(step == STEP_WAIT ? "it looks again" : "");
    int total = 0;
    for (int look = 1; step >= STEP_FIRST_LOOK && look <= looks; look++) {
        total += sum_at(OWN_TILE - look, step);
        g_string_append_printf(sum, look == 1 ? "%d" : " + %d", sum_at(OWN_TILE - look, step));
    }
    if (step >= STEP_LAST_LOOK)
        g_string_append_printf(sum, " = %d comes before this tile", total);
    canvas_text(
        canvas, row,
        (TextStyle){
            .size = 36, .ink = step == STEP_WAIT ? INK_BAD : INK_ACCENT, .align = ALIGN_RIGHT, .bold = true},
        "%s", sum->str);
}

void look_back_draw(Canvas *canvas, Rect box, const Scene *scene) {
    static const char *const headings[STEPS] = {"The block publishes its own tile's sum, as its status",
                                                "The tile before has published nothing, so the block waits",
                                                "Now that tile's own sum is there",
                                                "It adds own sums, and goes further back",
                                                "A whole sum covers all the tiles before, so it stops",
                                                "It publishes its whole sum, for the blocks after it"};
    int step = scene_step(scene),
        looks = step == STEP_PUBLISH ? 0 : int_clamp(step - STEP_WAIT, 1, OWN_TILE - LAST_WHOLE_TILE);
    draw_cause_heading(canvas, &box, scene, "schematic", "%s", headings[step]);
    draw_sum_so_far(canvas, cut_bottom(&box, 56), looks, step);
    Rect below = cut_bottom(&box, box.h * 0.4), statuses[TILES];
    for (int tile = 0; tile < TILES; tile++)
        statuses[tile] = draw_tile(canvas, column_of(box, tile, TILES, GAP), tile, step);
    canvas_outline(canvas, statuses[OWN_TILE], 10, 5, INK_ACCENT);
    for (int look = 1; look <= looks; look++)
        draw_look(canvas, statuses[OWN_TILE], statuses[OWN_TILE - look], below.h * look / 3.3,
                  step == STEP_WAIT ? INK_FAULT : INK_ACCENT);
}

// With many blocks running at once, the nearest whole sum is far back.
enum { FAR_BACK = 24, TRIPS_IN_A_STEP = 4 };

Steps warp_look_back_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){FAR_BACK / TRIPS_IN_A_STEP, 1};
}

// The nearest tile is on the right. `lanes` threads each look at one status on every trip to memory.
static void draw_side(Canvas *canvas, Rect box, const Scene *scene, int mode, int lanes) {
    int needed = ceil_div(FAR_BACK, lanes), trips = MIN(needed, (scene_step(scene) + 1) * TRIPS_IN_A_STEP);
    draw_rung_caption(canvas, &box, scene, mode,
                      lanes == 1 ? "one thread looks: trip %d of %d to memory"
                                 : "a warp looks: trip %d of %d to memory",
                      trips, needed);
    Rect statuses = cut_top(&box, box.h * 0.4), threads = cut_bottom(&box, fmin(38, box.h / 2));
    WarpAccess warp = {.width = 1};
    for (int back = 0; back < WARP_LANES; back++) {
        int place = WARP_LANES - 1 - back;
        Rect status = column_of(statuses, place, WARP_LANES, 0);
        warp.address[place] = back < lanes ? 0 : IDLE_LANE;
        StatusKind kind = back + 1 >= FAR_BACK ? WHOLE_SUM : OWN_SUM;
        cut_top(&status, kind == OWN_SUM ? status.h / 2 : 0);
        canvas_tint(canvas, inset(status, 2, 0), 4, kind_inks[kind], back < trips * lanes ? 1 : 0.3);
        if (back < trips * lanes && back >= (trips - 1) * lanes)
            draw_warp_link(canvas, warp_thread_box(threads, WARP_LANES - 1 - back % lanes), status,
                           INK_ACCENT);
    }
    draw_warp_threads(canvas, threads, &warp);
}

void warp_look_back_draw(Canvas *canvas, Rect box, const Scene *scene) {
    draw_cause_heading(canvas, &box, scene, "schematic", "The nearest whole sum is %d tiles back", FAR_BACK);
    Rect key = cut_bottom(&box, LINE_HEIGHT);
    draw_legend_key(canvas, &key, kind_inks[OWN_SUM], "own sum (low)");
    draw_legend_key(canvas, &key, kind_inks[WHOLE_SUM], "whole sum (tall)");
    canvas_text(canvas, key, (TextStyle){.ink = INK_MUTED}, "← earlier tiles; faint ones are not read yet");
    draw_side(canvas, row_of(box, 0, 2, GAP), scene, lesson_rival(scene->lesson, scene->mode), 1);
    draw_side(canvas, row_of(box, 1, 2, GAP), scene, scene->mode, WARP_LANES);
}
