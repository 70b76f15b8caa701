// The three passes, on four tiles of four numbers. It is schematic.
#include "app/lessons/scan/view.h"

enum { TILES = 4, TILE = 4, PASSES = 3, NAME_WIDTH = 250, BETWEEN_TILES = 26 };
enum { ROW_INPUT, ROW_TILES, ROW_SUMS, ROW_OUTPUT, ROWS };

Steps three_pass_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){PASSES, PASSES - 1};
}

static Rect row_at(Rect box, int row) {
    return row_of(box, row, ROWS, box.h * 0.13);
}

static Rect cell_at(Rect box, int row, int place) {
    return column_of(column_of(row_at(box, row), place / TILE, TILES, BETWEEN_TILES), place % TILE, TILE, 0);
}

static void draw_arrow_down(Canvas *canvas, Rect from, Rect to, Ink ink) {
    canvas_arrow(canvas, (Point){centre_of(from).x, from.y + from.h + 2}, (Point){centre_of(to).x, to.y - 2},
                 3, ink);
}

static void draw_tile(Canvas *canvas, Rect box, int tile, int passes_done) {
    int first = tile * TILE, last = first + TILE - 1;
    for (int place = first; place <= last; place++) {
        draw_number_cell(canvas, cell_at(box, ROW_INPUT, place), INK_RAISED, small_input(place));
        draw_arrow_down(canvas, cell_at(box, ROW_INPUT, place), cell_at(box, ROW_TILES, place), INK_BAR);
        draw_number_cell(canvas, cell_at(box, ROW_TILES, place), place == last ? INK_ACCENT : INK_BAR,
                         sum_of_small_inputs(first, place + 1));
        draw_number_cell(canvas, cell_at(box, ROW_OUTPUT, place),
                         passes_done == PASSES ? INK_KERNEL : INK_RAISED,
                         passes_done == PASSES ? (double)sum_of_small_inputs(0, place + 1) : NAN);
    }
    Rect sum = cell_at(box, ROW_SUMS, last);
    draw_number_cell(canvas, sum, passes_done >= 2 ? INK_ACCENT : INK_RAISED,
                     passes_done >= 2 ? (double)sum_of_small_inputs(0, last + 1) : NAN);
    if (passes_done >= 2)
        draw_arrow_down(canvas, cell_at(box, ROW_TILES, last), sum, INK_ACCENT);
    if (passes_done < 2 || tile == 0)
        return;
    Rect earlier = cell_at(box, ROW_SUMS, first - 1);
    canvas_arrow(canvas, (Point){earlier.x + earlier.w, centre_of(sum).y}, (Point){sum.x, centre_of(sum).y},
                 3, INK_ACCENT);
    for (int place = first; passes_done == PASSES && place <= last; place++)
        draw_arrow_down(canvas, earlier, cell_at(box, ROW_OUTPUT, place), INK_KERNEL);
}

void three_pass_draw(Canvas *canvas, Rect box, const Scene *scene) {
    static const char *const headings[PASSES] = {
        "Each block scans its own tile, as if it were the first", "One block scans the tiles' sums",
        "Each number is read again, and gets the sum of the tiles before"};
    static const char *const names[ROWS] = {"in", "1  scan each tile", "2  scan their sums", "3  add those"};
    int passes_done = scene_step(scene) + 1;
    draw_cause_heading(canvas, &box, scene, "schematic", "%s", headings[passes_done - 1]);
    Rect margin = cut_left(&box, NAME_WIDTH);
    for (int row = 0; row < ROWS; row++)
        canvas_text(canvas, row_at(margin, row),
                    (TextStyle){.size = TEXT_BODY,
                                .ink = row == passes_done ? INK_TEXT : INK_MUTED,
                                .bold = row == passes_done},
                    "%s", names[row]);
    for (int tile = 0; tile < TILES; tile++)
        draw_tile(canvas, box, tile, passes_done);
}
