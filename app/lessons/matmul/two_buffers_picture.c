// Double buffering: one buffer in shared memory fills while the other is multiplied.
#include "app/lessons/matmul/pictures.h"

enum { TILES = 4, OWN_COLUMNS = 8, LANE_NAME_WIDTH = 170 };

// As tuned.cu launches it. An older recording has 8 rows, and too few registers for 16 × 8 sums.
static int rows_of_a_thread(const Record *record) {
    if (record_figure(record, figure_tile_rows) == 64)
        return 4;
    return record_figure(record, figure_registers) <= 16 * OWN_COLUMNS ? 8 : 16;
}

// Tile `now` is being multiplied, and the next is on its way.
static void draw_buffers(Canvas *canvas, Rect box, const Scene *scene, int now) {
    int own_rows = rows_of_a_thread(scene->record);
    g_autofree char *in_registers = g_strdup_printf("%d sums a thread", own_rows * OWN_COLUMNS);
    MemoryColumns columns = draw_memory_columns(canvas, box, in_registers);
    for (int tile = 0; tile < TILES; tile++)
        draw_tile_box(canvas, row_of(columns.global, tile, TILES, 6), INK_TO_GPU, tile == now + 1, "tile",
                      tile);
    Rect in_use = row_of(columns.shared, now % 2, 2, 10),
         filling = row_of(columns.shared, 1 - now % 2, 2, 10);
    draw_tile_box(canvas, in_use, INK_KERNEL, true, "in use: tile", now);
    draw_tile_box(canvas, filling, INK_TO_GPU, true, "arriving: tile", now + 1);
    Point from = {columns.loads.x + 10, centre_of(row_of(columns.global, now + 1, TILES, 6)).y};
    Point to = {columns.loads.x + columns.loads.w - 10, centre_of(filling).y};
    canvas_arrow(canvas, from, to, 4, INK_TO_GPU);
    canvas_text(canvas,
                (Rect){columns.loads.x, fmin(from.y, to.y) - LABEL_HEIGHT, columns.loads.w, LABEL_HEIGHT},
                label_style(INK_TO_GPU), "load");
    draw_labelled_arrow(canvas, (Rect){columns.reads.x, in_use.y + 12, columns.reads.w, in_use.h}, true,
                        INK_KERNEL, "multiply");
    draw_all_entries(canvas, matrix_in(columns.registers, own_rows, OWN_COLUMNS), INK_ACCENT, LIT);
}

// With one buffer, loading and multiplying take turns. With two, each load runs beside the multiply before
// it.
static void draw_schedule(Canvas *canvas, Rect box, int buffers, int now) {
    TextStyle style = {
        .size = LABEL_SIZE, .ink = buffers == 2 ? INK_ACCENT : INK_MUTED, .bold = buffers == 2};
    canvas_text(canvas, cut_left(&box, LANE_NAME_WIDTH), style, buffers == 2 ? "two buffers" : "one buffer");
    for (int tile = 0; tile < TILES; tile++) {
        int turn = buffers == 2 ? tile : 2 * tile;
        draw_tile_box(canvas, column_of(row_of(box, 0, 2, 3), turn, 2 * TILES, 3), INK_TO_GPU,
                      buffers == 2 && tile == now + 1, "load", tile);
        draw_tile_box(canvas, column_of(row_of(box, 1, 2, 3), turn + 1, 2 * TILES, 3), INK_KERNEL,
                      buffers == 2 && tile == now, "multiply", tile);
    }
    if (buffers == 2) {
        cut_left(&box, box.w * (TILES + 1) / (2 * TILES));
        draw_labelled_arrow(canvas, (Rect){box.x, box.y + box.h / 4, box.w, box.h}, false, INK_TEXT,
                            "time saved");
    }
}

static void draw(Canvas *canvas, Rect box, const Scene *scene) {
    int now = scene_step(scene);
    draw_step_row(canvas, &box, scene, "schematic, not to scale",
                  "Tile %d is loaded while tile %d is multiplied", now + 2, now + 1);
    Rect schedules = cut_bottom(&box, fmin(0.42 * box.h, 240));
    cut_bottom(&box, box.h / 12);
    draw_buffers(canvas, box, scene, now);
    draw_schedule(canvas, row_of(schedules, 0, 2, schedules.h / 9), 1, now);
    draw_schedule(canvas, row_of(schedules, 1, 2, schedules.h / 9), 2, now);
}

static Steps count_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){TILES - 1, 1};
}

static void finding(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "With two buffers, the next tile loads while this one is multiplied", TITLE_SIZE);
}

static const char *remark(G_GNUC_UNUSED const Scene *scene, double gain) {
    return gain > 1 ? "from all three changes" : NULL;
}

const RungPicture two_buffers_picture = {"two buffers", draw, count_steps, finding, .remark = remark};
