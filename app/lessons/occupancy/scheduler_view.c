// One warp scheduler, which runs whichever warp is not waiting for a load. The number of warps and of their
// loads is measured; the times are schematic.
#include "app/lessons/occupancy/view.h"

// A multiprocessor has four schedulers. Times are in turns, of which a warp needs one to make its loads.
enum {
    SCHEDULERS = 4,
    MOST_WARPS = 16,
    WAIT_TURNS = 23, // more than MOST_WARPS can fill, as on a real GPU
    ROUND_TURNS = WAIT_TURNS + 1,
    ALL_TURNS = 2 * ROUND_TURNS
};
enum { STEPS = 8, NAME_WIDTH = 130, MOST_LOADS = 8, WIDEST_LOAD = 16 };

Steps scheduler_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){STEPS, STEPS - 1};
}

static int warps_of_scheduler(const Record *record) {
    LaunchShape shape = launch_shape(record);
    return MIN(ceil_div(shape.most_seen * shape.warps, SCHEDULERS), MOST_WARPS);
}

// The most that one multiprocessor's threads can be waiting for.
static double bytes_in_flight(const Record *record) {
    LaunchShape shape = launch_shape(record);
    return (double)shape.most_seen * shape.threads * record_figure(record, figure_loads_in_flight) *
           record_figure(record, figure_load_bytes);
}

static Rect turns_of(Rect row, int first, int end) {
    return (Rect){row.x + row.w * first / ALL_TURNS, row.y, row.w * (end - first) / ALL_TURNS, row.h};
}

// A line for each load, as thick as the load is wide.
static void draw_loads(Canvas *canvas, Rect wait, const Record *record, double thickest) {
    int loads = (int)fmin(fmax(record_figure(record, figure_loads_in_flight), 1), MOST_LOADS);
    double width = fmin(fmax(record_figure(record, figure_load_bytes), 4), WIDEST_LOAD) / WIDEST_LOAD;
    for (int i = 0; i < loads; i++) {
        Rect lane = row_of(wait, i, loads, 0);
        canvas_fill(canvas, centred(lane, lane.w, fmin(0.8 * lane.h, fmax(3, thickest * width))), 1,
                    INK_TO_GPU);
    }
}

static void draw_scheduler(Canvas *canvas, Rect box, const Record *record, int turns_shown) {
    int warps = warps_of_scheduler(record);
    Rect names = cut_left(&box, NAME_WIDTH), own = cut_bottom(&box, 40);
    TextStyle style = {.ink = INK_MUTED};
    canvas_text(canvas, cut_bottom(&names, own.h), style, "scheduler");
    cut_bottom(&box, 10);
    box = centred(box, box.w, fmin(box.h, warps * 90));
    canvas_text(canvas, names, style, "%s", count_of(warps, "warp").text);
    canvas_fill(canvas, turns_of(own, 0, turns_shown), 4, INK_RAISED);
    for (int warp = 0; warp < warps; warp++) {
        Rect row = row_of(box, warp, warps, warps > 8 ? 3 : 8);
        for (int turn = warp; turn < turns_shown; turn += ROUND_TURNS) {
            canvas_fill(canvas, inset(turns_of(row, turn, turn + 1), 1, 0), 4, INK_KERNEL);
            canvas_fill(canvas, inset(turns_of(own, turn, turn + 1), 1, 0), 4, INK_KERNEL);
            draw_loads(canvas, turns_of(row, turn + 1, MIN(turn + ROUND_TURNS, turns_shown)), record,
                       fmin(12, row.h / 5));
        }
    }
}

static void draw_key(Canvas *canvas, Rect *box) {
    Rect row = cut_bottom(box, LINE_HEIGHT);
    draw_legend_key(canvas, &row, INK_RAISED, "idle");
    draw_legend_key(canvas, &row, INK_TO_GPU, "a load is in flight");
    draw_legend_key(canvas, &row, INK_KERNEL, "a warp runs");
    cut_left(&row, NAME_WIDTH);
    canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED}, "time → (real waits are far longer)");
    cut_bottom(box, 6);
}

static void draw_side(Canvas *canvas, Rect box, const Scene *scene, const Record *record) {
    if (!isnan(bytes_in_flight(record)))
        draw_rung_caption(canvas, &box, scene, record->mode, "up to %s in flight on a multiprocessor",
                          format_bytes(bytes_in_flight(record)).text);
    draw_scheduler(canvas, box, record, (scene_step(scene) + 1) * ALL_TURNS / STEPS);
}

static void draw_sides(Canvas *canvas, Rect box, const Scene *scene, const Record *rival) {
    if (draw_why_no_launch(canvas, box, scene->record))
        return;
    draw_cause_heading(canvas, &box, scene, "schematic",
                       "One of a multiprocessor's %d schedulers, and its warps", SCHEDULERS);
    draw_key(canvas, &box);
    if (rival && launch_shape(rival).blocks > 0) {
        draw_side(canvas, cut_top(&box, box.h * 0.42), scene, rival);
        cut_top(&box, 8);
    }
    draw_side(canvas, box, scene, scene->record);
}

void scheduler_draw_pair(Canvas *canvas, Rect box, const Scene *scene) {
    draw_sides(canvas, box, scene, scene_rival_record(scene));
}

void scheduler_draw_panel(Canvas *canvas, Rect area, const Scene *scene) {
    if (open_measured_panel(canvas, &area, scene))
        draw_sides(canvas, area, scene, NULL);
}

void scheduler_title(const Scene *scene, char title[TITLE_SIZE]) {
    int warps = warps_of_scheduler(scene->record);
    if (launch_shape(scene->record).blocks == 0)
        g_strlcpy(title, "What does a scheduler do while a warp waits?", TITLE_SIZE);
    else if (warps == 1)
        g_strlcpy(title, "With one warp, a scheduler is idle while that warp waits", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "While one warp waits, the scheduler has %s to run",
                   count_of(warps - 1, "other").text);
}

void scheduler_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              "A load takes hundreds of cycles. Changing to another warp takes none, so the waits of many "
              "warps overlap.",
              SENTENCE_SIZE);
}
