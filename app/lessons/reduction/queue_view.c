// Threads that queue at one total, in a line that winds to and fro. It is schematic.
#include "app/lessons/reduction/view.h"

enum { QUEUE_ROWS = 5, IN_A_ROW = 14, QUEUE_STEPS = 8, SCHEMATIC_INPUTS = 9 };

Steps sum_queue_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){QUEUE_STEPS, 2};
}

// A small whole number for each thread to hold.
static int input_of(int thread) {
    return 1 + (int)(hash32((uint32_t)thread + 1) % SCHEMATIC_INPUTS);
}

// Place 0 is the head of the queue, at the top right.
static Point queue_place(Rect box, int place) {
    int row = place / IN_A_ROW, along = place % IN_A_ROW;
    int column = row % 2 == 0 ? IN_A_ROW - 1 - along : along;
    return centre_of(column_of(row_of(box, row, QUEUE_ROWS, 0), column, IN_A_ROW, 0));
}

static void draw_thread(Canvas *canvas, Point at, double radius, int thread, bool served) {
    Rect disc = {at.x - radius, at.y - radius, 2 * radius, 2 * radius};
    canvas_fill(canvas, disc, radius, served ? INK_KERNEL : INK_PANEL);
    if (!served)
        canvas_outline(canvas, disc, radius, 3, INK_FAULT);
    TextStyle style = {.size = radius > 36 ? 40 : TEXT_BODY,
                       .ink = served ? INK_ON_CHART : INK_TEXT,
                       .align = ALIGN_CENTRE,
                       .bold = served};
    canvas_text(canvas, disc, style, "%d", input_of(thread));
}

static void draw_waiting(Canvas *canvas, Rect box, int first_thread) {
    Point places[QUEUE_ROWS * IN_A_ROW];
    double radius = 0.41 * fmin(box.w / IN_A_ROW, box.h / QUEUE_ROWS);
    for (int place = 0; place < QUEUE_ROWS * IN_A_ROW; place++)
        places[place] = queue_place(box, place);
    canvas_path(canvas, places, QUEUE_ROWS * IN_A_ROW, radius * 0.5, INK_GRID, false);
    for (int place = 0; place < QUEUE_ROWS * IN_A_ROW; place++)
        draw_thread(canvas, places[place], radius, first_thread + place, false);
}

static void draw_total_cell(Canvas *canvas, Rect box, int served) {
    int before = 0;
    for (int thread = 0; thread < served; thread++)
        before += input_of(thread);
    canvas_fill(canvas, box, RADIUS, INK_RAISED);
    box = inset(box, GAP, 8);
    TextStyle style = {.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_CENTRE};
    canvas_text(canvas, cut_bottom(&box, LINE_HEIGHT), style, "the total: one address");
    style = (TextStyle){.size = 64, .align = ALIGN_CENTRE, .bold = true};
    canvas_text(canvas, box, style, "%d → %d", before, before + input_of(served));
}

void sum_draw_queue(Canvas *canvas, Rect box, const Scene *scene) {
    enum { SERVED_RADIUS = 42 };
    int served = scene_step(scene);
    sum_draw_heading(canvas, &box, scene, "each circle is a thread, with its number to add", "schematic");
    Rect right = cut_right(&box, box.w * 0.28);
    cut_right(&box, BETWEEN_HALVES);
    sum_draw_caption(canvas, &box, (Side){0}, INK_BAD,
                     swaps(scene) ? "all the others find the total changed, and must try again"
                                  : "all the others wait, however many the GPU can run");
    sum_draw_caption(canvas, &right, (Side){0}, INK_GOOD,
                     swaps(scene) ? "one thread wins" : "one thread adds");
    Point head = queue_place(box, 0), gate = {centre_of(right).x, fmax(head.y, right.y + SERVED_RADIUS)};
    Rect total = inset(cut_bottom(&right, right.h / 2), 0, 12);
    canvas_arrow(canvas, head, (Point){gate.x - SERVED_RADIUS - 10, head.y}, 5, INK_BAR);
    draw_waiting(canvas, box, served + 1);
    canvas_arrow(canvas, gate, (Point){gate.x, total.y - 8}, 6, INK_KERNEL);
    draw_thread(canvas, gate, SERVED_RADIUS, served, true);
    draw_total_cell(canvas, total, served);
}
