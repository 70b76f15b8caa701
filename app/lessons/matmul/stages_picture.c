// A pipeline of stages: copies fill a ring in shared memory, ahead of the tensor cores that empty it.
#include "app/lessons/matmul/pictures.h"

enum { TILES = 6, MOST_STAGES = 4, LANE_NAME_WIDTH = 170 };

// In units of one tile's multiplying.
static const double load_time = 0.8;

// As in half.cu, and in the kernel that stands in for it where there is no wgmma.
static int stages_of(const Scene *scene) {
    return used_mma_sync(scene->record) ? MOST_STAGES - 1 : MOST_STAGES;
}

static void draw_ring(Canvas *canvas, Rect box, const Scene *scene, int now) {
    int stages = stages_of(scene), arriving = now + stages - 1;
    bool hopper = !used_mma_sync(scene->record);
    MemoryColumns columns = draw_memory_columns(canvas, box, "float sums");
    for (int row = 0; row < stages; row++)
        draw_tile_box(canvas, row_of(columns.global, row, stages, 6), INK_TO_GPU, row == 0, "tile",
                      arriving + row);
    for (int tile = now; tile <= arriving; tile++) {
        Rect stage = row_of(columns.shared, tile % stages, stages, 6);
        draw_tile_box(canvas, stage, tile == now ? INK_KERNEL : INK_TO_GPU, tile == now || tile == arriving,
                      tile == now        ? "in use: tile"
                      : tile == arriving ? "arriving: tile"
                                         : "waiting: tile",
                      tile);
        if (tile == arriving)
            canvas_arrow(canvas,
                         (Point){columns.loads.x + 10, centre_of(row_of(columns.global, 0, stages, 6)).y},
                         (Point){columns.loads.x + columns.loads.w - 10, centre_of(stage).y}, 4, INK_TO_GPU);
        if (tile == now)
            canvas_arrow(canvas, (Point){columns.reads.x + 10, centre_of(stage).y},
                         (Point){columns.reads.x + columns.reads.w - 10, centre_of(columns.registers).y}, 4,
                         INK_KERNEL);
    }
    Rect sums = inset(columns.registers, 12, columns.registers.h / 6);
    canvas_tint(canvas, sums, RADIUS, INK_KERNEL, FAINT);
    sums = centred(sums, sums.w, 2 * LABEL_HEIGHT);
    canvas_text(canvas, cut_top(&sums, LABEL_HEIGHT), name_style(INK_TEXT), "%s",
                hopper ? "wgmma" : "mma.sync");
    canvas_text(canvas, sums, label_style(INK_TEXT), "adds A × B to them");
}

// A load starts as soon as a stage is empty. The picture begins once the ring has filled.
static void draw_schedule(Canvas *canvas, Rect box, const Scene *scene, int now) {
    int stages = stages_of(scene);
    Rect names = cut_left(&box, LANE_NAME_WIDTH);
    Rect axis = cut_bottom(&box, LABEL_HEIGHT);
    cut_bottom(&names, LABEL_HEIGHT);
    TextStyle style = {.size = LABEL_SIZE};
    canvas_text(canvas, row_of(names, 0, 2, 4), style,
                used_mma_sync(scene->record) ? "copies" : "TMA copies");
    canvas_text(canvas, row_of(names, 1, 2, 4), style, "tensor cores");
    for (int tile = 0; tile < TILES; tile++) {
        Rect load = column_of(row_of(box, 0, 2, 4), tile, TILES, 3);
        draw_tile_box(canvas, cut_left(&load, load_time * load.w), INK_TO_GPU, tile == now, "load",
                      tile + stages - 1);
        draw_tile_box(canvas, column_of(row_of(box, 1, 2, 4), tile, TILES, 3), INK_KERNEL, tile == now,
                      "multiply", tile);
    }
    style = (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED};
    canvas_text(canvas, axis, style, "time →   a late copy does no harm, since %s",
                stages == MOST_STAGES ? "two tiles are waiting" : "a tile is waiting");
}

static void draw(Canvas *canvas, Rect box, const Scene *scene) {
    int now = scene_step(scene);
    draw_step_row(canvas, &box, scene, "schematic",
                  "Tile %d is loaded while tile %d is multiplied, in a ring of %d stages",
                  now + stages_of(scene), now + 1, stages_of(scene));
    Rect schedule = cut_bottom(&box, fmin(0.33 * box.h, 170));
    cut_bottom(&box, box.h / 12);
    draw_ring(canvas, box, scene, now);
    draw_schedule(canvas, schedule, scene, now);
}

static Steps count_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){TILES, 1};
}

const RungPicture stages_picture = {"stages", draw, count_steps};
