// A thread with several sums: the values that it takes from shared memory, and the products that they make.
#include "app/lessons/matmul/pictures.h"

enum { TILE = 8, TILES = 2, OWN_ROWS = 4, MY_ROW = 4, MY_COLUMN = 4, MOST_COLUMNS = 4 };

// The tile has come from global memory, and the thread takes `mine` from it. Returns where those values
// leave.
static Point draw_tile(Canvas *canvas, const MemoryColumns *columns, int place, Entries mine) {
    Ink ink = place == 0 ? INK_OF_A : INK_OF_B;
    Rect room = row_of(columns->global, place, 2, GAP);
    canvas_text(canvas, cut_left(&room, 40), name_style(ink), place == 0 ? "A" : "B");
    DrawnMatrix matrix = matrix_in(room, TILES * TILE, TILES * TILE);
    draw_all_entries(canvas, matrix, INK_RAISED, LIT);
    draw_entries(canvas, matrix, (Entries){0, 0, TILE, TILE}, ink, HELD);
    draw_labelled_arrow(canvas, (Rect){columns->loads.x, room.y, columns->loads.w, room.h}, true, INK_BAR,
                        "load once");
    DrawnMatrix tile = matrix_in(row_of(columns->shared, place, 2, GAP), TILE, TILE);
    draw_all_entries(canvas, tile, ink, FAINT);
    draw_entries(canvas, tile, mine, ink, LIT);
    return (Point){columns->reads.x + 12, centre_of(tile.box).y};
}

static void draw_register(Canvas *canvas, DrawnMatrix table, int row, int column, Ink ink, const char *text) {
    Entries one = {row, column, 1, 1};
    draw_entries(canvas, table, one, ink, LIT);
    TextStyle style = label_style(ink == INK_ACCENT ? INK_ON_ACCENT : INK_ON_CHART);
    style.bold = true;
    canvas_text(canvas, entries_box(table, one), style, "%s", text);
}

// A times table: the values of A down its side, and those of B along its foot.
static DrawnMatrix draw_times_table(Canvas *canvas, Rect room, int own_columns) {
    DrawnMatrix table = matrix_in(room, OWN_ROWS + 1, own_columns + 1);
    for (int row = 0; row < OWN_ROWS; row++) {
        draw_register(canvas, table, row, 0, INK_OF_A, "a");
        for (int column = 1; column <= own_columns; column++)
            draw_register(canvas, table, row, column, INK_ACCENT, table.box.h > 300 ? "a×b" : "×");
    }
    for (int column = 1; column <= own_columns; column++)
        draw_register(canvas, table, OWN_ROWS, column, INK_OF_B, "b");
    return table;
}

static void draw_sums(Canvas *canvas, Rect box, const Scene *scene, int own_columns) {
    int k = scene_step(scene), products = OWN_ROWS * own_columns;
    int values_before = own_columns == 1 ? 2 * products : (OWN_ROWS + 1) * own_columns;
    draw_step_row(canvas, &box, scene, "schematic",
                  "In each round, a thread reads %d values, not %d, to make %d products",
                  OWN_ROWS + own_columns, values_before, products);
    canvas_text(canvas, cut_bottom(&box, LINE_HEIGHT + 4), (TextStyle){.ink = INK_MUTED},
                "One load can bring up to four neighbouring values, so the counted loads fall even further");
    g_autofree char *in_registers = g_strdup_printf("%d sums a thread", products);
    MemoryColumns columns = draw_memory_columns(canvas, box, in_registers);
    Point from_a = draw_tile(canvas, &columns, 0, (Entries){MY_ROW, k, OWN_ROWS, 1});
    Point from_b = draw_tile(canvas, &columns, 1, (Entries){k, MY_COLUMN, 1, own_columns});
    DrawnMatrix table = draw_times_table(canvas, inset(columns.registers, 0, 8), own_columns);

    Rect b_values = entries_box(table, (Entries){OWN_ROWS, 1, 1, own_columns});
    from_b.y = centre_of(b_values).y;
    Rect a_lane = {columns.reads.x, from_a.y, table.box.x - columns.reads.x, 0};
    Rect b_lane = {columns.reads.x, from_b.y, b_values.x - columns.reads.x, 0};
    draw_labelled_arrow(canvas, a_lane, true, INK_OF_A, "4 values");
    draw_labelled_arrow(canvas, b_lane, true, INK_OF_B,
                        own_columns == 1 ? "1 value, used 4 times" : "4 values");
}

static Steps count_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){TILE, 2};
}

static void draw_column(Canvas *canvas, Rect box, const Scene *scene) {
    draw_sums(canvas, box, scene, 1);
}

static void column_finding(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "With four sums a thread, one value of B serves four products", TITLE_SIZE);
}

const RungPicture column_of_sums_picture = {"column of sums", draw_column, count_steps, column_finding};

static void draw_square(Canvas *canvas, Rect box, const Scene *scene) {
    draw_sums(canvas, box, scene, MOST_COLUMNS);
}

static void square_finding(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "With 4 × 4 sums a thread, eight values make sixteen products", TITLE_SIZE);
}

const RungPicture square_of_sums_picture = {"square of sums", draw_square, count_steps, square_finding};
