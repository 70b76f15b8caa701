// A × B = C: the order in which C's tiles finished, and what the latest of them read.
#include "app/lessons/matmul/matmul.h"
#include "app/screen/scene.h"

static TileOrder order_of(const Record *record) {
    const Series *shares = record_series(record, figure_order);
    TileOrder order = {.rows = MIN(shares->rows, MAX_ORDER_SIDE),
                       .columns = MIN(shares->columns, MAX_ORDER_SIDE)};
    for (int i = 0; i < order.rows * order.columns; i++)
        order.share[i] = (float)fmin(fmax(series_at(shares, i / order.columns, i % order.columns), 0), 1);
    return order;
}

// A live kernel's picture was painted by CUDA. Any other is painted here, by the same function.
static Picture *picture_of(const Record *record, const TileOrder *order) {
    if (record_picture(record, "order"))
        return picture_ref(record_picture(record, "order"));
    Picture *picture = picture_new(ORDER_PICTURE_SIDE, ORDER_PICTURE_SIDE);
    for (int i = 0; i < ORDER_PICTURE_SIDE * ORDER_PICTURE_SIDE; i++)
        paint_order(order, i % ORDER_PICTURE_SIDE, i / ORDER_PICTURE_SIDE, &picture->rgb[3 * i]);
    return picture;
}

static Rect cells(Rect matrix, const TileOrder *order, int row, int column, int rows, int columns) {
    double width = matrix.w / order->columns, height = matrix.h / order->rows;
    return (Rect){matrix.x + column * width, matrix.y + row * height, columns * width, rows * height};
}

// Dims what has not finished, a run at a time, and returns the tile that finished last.
static int dim_unfinished(Canvas *canvas, Rect c, const TileOrder *order, double progress) {
    int latest = -1;
    for (int i = 0, run = 0; i < order->rows * order->columns; i++) {
        bool done = order->share[i] <= progress;
        int row = i / order->columns, column = i % order->columns;
        latest = done && (latest < 0 || order->share[i] > order->share[latest]) ? i : latest;
        run += !done;
        if (run > 0 && (done || column == order->columns - 1)) {
            canvas_tint(canvas, cells(c, order, row, column - run + !done, 1, run), 0, INK_PANEL, 0.75);
            run = 0;
        }
    }
    return MAX(latest, 0);
}

void matmul_draw_tiles(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *record = scene->record;
    g_autofree char *heading =
        scene_mode(scene)->gpus == 0
            ? g_strdup("a thread writes one row at a time")
            : g_strdup_printf("a block writes %s × %s entries",
                              format_count(record_figure(record, figure_tile_rows)).text,
                              format_count(record_figure(record, figure_tile_columns)).text);
    Rect inside = draw_panel(canvas, box, heading), names = cut_bottom(&inside, LINE_HEIGHT), squares[3];
    double side = fmin(inside.h, (inside.w - 2 * 44) / 3);
    Rect row = centred(inside, 3 * side + 2 * 44, side);
    static const char *const captions[] = {"rows of A", "columns of B", "C, blue first"}, *const signs[] = {
                                                                                              "×", "=", ""};
    for (int i = 0; i < 3; i++) {
        squares[i] = cut_left(&row, side);
        canvas_fill(canvas, squares[i], 0, INK_RAISED);
        canvas_text(canvas, cut_left(&row, 44),
                    (TextStyle){.size = 32, .ink = INK_MUTED, .align = ALIGN_CENTRE}, "%s", signs[i]);
        canvas_text(canvas, (Rect){squares[i].x - 20, names.y + 4, side + 40, names.h},
                    (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE}, "%s", captions[i]);
    }
    canvas_animates(canvas, box);
    TileOrder order = order_of(record);
    g_autoptr(Picture) picture = picture_of(record, &order);
    canvas_picture(canvas, squares[2], picture);
    int latest = dim_unfinished(canvas, squares[2], &order, scene_progress(scene)),
        r = latest / order.columns, c = latest % order.columns;
    canvas_fill(canvas, cells(squares[0], &order, r, 0, 1, order.columns), 0, INK_ACCENT);
    canvas_fill(canvas, cells(squares[1], &order, 0, c, order.rows, 1), 0, INK_ACCENT);
    canvas_outline(canvas, cells(squares[2], &order, r, c, 1, 1), 0, 3, INK_ACCENT);
}
