// The sums that make a result, on pixels from the middle of the real input.
#include "app/lessons/stencil/view.h"

enum {
    LEFT = 100,
    TOP = 120,
    STEPS = 3,
    ROWS = WINDOW_SIDE + STEPS - 1,
    ARROW_WIDTH = 70,
    RESULT_WIDTH = 190
};

Steps sums_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){STEPS, 1};
}

static int pixel_at(int column, int row) {
    return blur_input_at(LEFT + column, TOP + row);
}

static int sum_across(int first_column, int row) {
    int sum = 0;
    for (int column = first_column; column < first_column + WINDOW_SIDE; column++)
        sum += pixel_at(column, row);
    return sum;
}

static int sum_of_window(int first_column, int first_row) {
    int sum = 0;
    for (int row = first_row; row < first_row + WINDOW_SIDE; row++)
        sum += sum_across(first_column, row);
    return sum;
}

static bool in_window(int place, int first) {
    return place >= first && place < first + WINDOW_SIDE;
}

static void draw_arrow_across(Canvas *canvas, Rect gap, Ink ink) {
    canvas_arrow(canvas, (Point){gap.x + 10, centre_of(gap).y}, (Point){gap.x + gap.w - 10, centre_of(gap).y},
                 4, ink);
}

// The mean, with its division under it, level with `row`.
static void draw_result(Canvas *canvas, Rect column, Rect row, int sum) {
    enum { COUNT = WINDOW_SIDE * WINDOW_SIDE };
    Rect cell = {column.x, row.y, column.w, row.h};
    int mean = sum / COUNT;
    draw_arrow_across(canvas, cut_left(&cell, ARROW_WIDTH), INK_ACCENT);
    draw_number_cell(canvas, cell, INK_ACCENT, mean);
    draw_centred_label(canvas, (Rect){cell.x, cell.y + cell.h, cell.w, LINE_HEIGHT}, INK_TEXT, "%s ÷ %d",
                       format_count(sum).text, COUNT);
    draw_centred_label(canvas, (Rect){cell.x, cell.y + cell.h + LINE_HEIGHT, cell.w, LINE_HEIGHT}, INK_MUTED,
                       "rounded down");
}

void sums_draw_window(Canvas *canvas, Rect box, const Scene *scene) {
    enum { COLUMNS = WINDOW_SIDE + STEPS + 1 };
    int first = scene_step(scene) + 1;
    draw_cause_heading(canvas, &box, scene, "pixels of the input", "The window moves on by one pixel");
    Rect result = cut_right(&box, ARROW_WIDTH + RESULT_WIDTH);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            Rect cell = column_of(row_of(box, row, ROWS, 0), column, COLUMNS, 0);
            draw_number_cell(canvas, cell,
                             in_window(column, first) && in_window(row, 1) ? INK_CPU_WORK : INK_RAISED,
                             pixel_at(column, row));
        }
    Rect middle = row_of(box, 1 + HALO, ROWS, 0);
    canvas_outline(canvas, column_of(middle, first + HALO, COLUMNS, 0), 8, 5, INK_ACCENT);
    draw_result(canvas, result, middle, sum_of_window(first, 1));
}

// Each result further down needs the sum of only one new row.
void sums_draw_two_passes(Canvas *canvas, Rect box, const Scene *scene) {
    int first = scene_step(scene);
    draw_cause_heading(canvas, &box, scene, "pixels of the input",
                       first == 0 ? "The first result needs five rows' sums"
                                  : "The next one down needs only one new sum");
    Rect labels = cut_bottom(&box, LINE_HEIGHT), result = cut_right(&box, ARROW_WIDTH + RESULT_WIDTH);
    Rect sums = cut_right(&box, box.w * 0.2), arrows = cut_right(&box, ARROW_WIDTH);
    draw_centred_label(canvas, cut_left(&labels, box.w), INK_MUTED, "pass 1: 5 reads along a row");
    draw_centred_label(canvas, labels, INK_MUTED, "pass 2: 5 reads down the sums");
    for (int row = 0; row < ROWS; row++) {
        bool is_new = first == 0 ? in_window(row, 0) : row == first + WINDOW_SIDE - 1;
        for (int column = 0; column < WINDOW_SIDE; column++)
            draw_number_cell(canvas, column_of(row_of(box, row, ROWS, 0), column, WINDOW_SIDE, 0),
                             is_new ? INK_KERNEL : INK_RAISED, pixel_at(column, row));
        if (is_new)
            draw_arrow_across(canvas, row_of(arrows, row, ROWS, 0), INK_KERNEL);
        draw_number_cell(canvas, row_of(sums, row, ROWS, 0), in_window(row, first) ? INK_KERNEL : INK_RAISED,
                         row < first + WINDOW_SIDE ? (double)sum_across(0, row) : NAN);
    }
    Rect window = row_of(sums, first, ROWS, 0);
    window.h *= WINDOW_SIDE;
    canvas_outline(canvas, window, 8, 5, INK_ACCENT);
    draw_result(canvas, result, row_of(sums, first + HALO, ROWS, 0), sum_of_window(0, first));
}
