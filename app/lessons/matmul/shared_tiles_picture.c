// Tiles of A and B on their way from global memory, through shared memory, to a block's sums.
#include "app/lessons/matmul/pictures.h"

enum { TILE = 4, TILES = 3, SIDE = TILE * TILES, MY_ROW = 1, MY_COLUMN = 2 };

// One of A and B, as the block sees it.
typedef struct {
    const char *name;
    Ink ink;
    Entries band, tile; // of the matrix: all that the block needs, and what it has at this step
    Entries mine;       // of the tile: what one thread reads
} Operand;

// Returns where the thread's reads leave the tile.
static Point draw_operand(Canvas *canvas, const MemoryColumns *columns, int place, Operand operand) {
    Rect room = row_of(columns->global, place, 2, GAP);
    canvas_text(canvas, cut_left(&room, 40), name_style(operand.ink), "%s", operand.name);
    DrawnMatrix matrix = matrix_in(room, SIDE, SIDE);
    draw_all_entries(canvas, matrix, INK_RAISED, LIT);
    draw_entries(canvas, matrix, operand.band, operand.ink, FAINT);
    draw_entries(canvas, matrix, operand.tile, operand.ink, LIT);
    draw_labelled_arrow(canvas, (Rect){columns->loads.x, room.y, columns->loads.w, room.h}, true, operand.ink,
                        "load once");
    DrawnMatrix tile = matrix_in(row_of(columns->shared, place, 2, GAP), TILE, TILE);
    draw_all_entries(canvas, tile, operand.ink, HELD);
    draw_entries(canvas, tile, operand.mine, operand.ink, LIT);
    return (Point){columns->reads.x + 12, centre_of(tile.box).y};
}

static int tile_side(const Scene *scene) {
    return (int)scene->settings.value[MATMUL_TILE];
}

static void draw(Canvas *canvas, Rect box, const Scene *scene) {
    int step = scene_step(scene), at = step * TILE;
    draw_step_row(canvas, &box, scene, "schematic, with 4 × 4 tiles",
                  "The block walks along A and down B, a tile at a time");
    MemoryColumns columns = draw_memory_columns(canvas, box, "one sum a thread");
    Point from_a = draw_operand(
        canvas, &columns, 0,
        (Operand){"A", INK_OF_A, {TILE, 0, TILE, SIDE}, {TILE, at, TILE, TILE}, {MY_ROW, 0, 1, TILE}});
    Point from_b = draw_operand(
        canvas, &columns, 1,
        (Operand){
            "B", INK_OF_B, {0, 2 * TILE, SIDE, TILE}, {at, 2 * TILE, TILE, TILE}, {0, MY_COLUMN, TILE, 1}});

    Rect note = cut_bottom(&columns.registers, LABEL_HEIGHT);
    DrawnMatrix sums = matrix_in(inset(columns.registers, GAP, GAP), TILE, TILE);
    Entries me = {MY_ROW, MY_COLUMN, 1, 1};
    draw_all_entries(canvas, sums, INK_KERNEL, FAINT * (step + 1));
    draw_entries(canvas, sums, me, INK_ACCENT, LIT);
    canvas_text(canvas, entries_box(sums, me), name_style(INK_ON_ACCENT), "me");
    canvas_text(canvas, note, label_style(INK_MUTED), "the block's tile of C");

    double middle = (from_a.y + from_b.y) / 2, end = columns.registers.x;
    canvas_arrow(canvas, from_a, (Point){end, middle - LABEL_HEIGHT}, 4, INK_OF_A);
    canvas_arrow(canvas, from_b, (Point){end, middle + LABEL_HEIGHT}, 4, INK_OF_B);
    canvas_text(canvas, centred(columns.reads, columns.reads.w, LABEL_HEIGHT), label_style(INK_TEXT),
                "use %d times", tile_side(scene));
}

static Steps count_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){TILES, 1};
}

static void finding(const Scene *scene, char title[TITLE_SIZE]) {
    g_snprintf(title, TITLE_SIZE, "A shared %d × %d tile is loaded once and used %d times", tile_side(scene),
               tile_side(scene), tile_side(scene));
}

// The GPU counts a warp's load once, and every thread of the warp takes part in it.
static double loads_a_thread(const Scene *scene, int mode) {
    return scene_counter(scene, mode, figure_global_loads) / scene_counter(scene, mode, figure_warps);
}

static Tile loads_tile(const Scene *scene) {
    return counted_tile(scene, "global loads a thread", format_count,
                        loads_a_thread(scene, lesson_rival(scene->lesson, scene->mode)),
                        loads_a_thread(scene, scene->mode));
}

static const char *remark(const Scene *scene, double gain) {
    return gain > 1 && gain < tile_side(scene) / 2.0 ? "the cache had served most loads" : NULL;
}

const RungPicture shared_tiles_picture = {"shared tiles", draw, count_steps, finding, loads_tile, remark};
