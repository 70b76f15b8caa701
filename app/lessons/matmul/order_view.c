// A × B = C: the order in which C's tiles finished, and what the latest of them read.
#include "app/lessons/matmul/pictures.h"

static TileOrder order_of(const Record *record) {
    const Series *shares = record_series(record, figure_order);
    TileOrder order = {.rows = MIN(shares->rows, MAX_ORDER_SIDE),
                       .columns = MIN(shares->columns, MAX_ORDER_SIDE)};
    for (int i = 0; i < order.rows * order.columns; i++)
        order.share[i] = (float)fmin(fmax(series_at(shares, i / order.columns, i % order.columns), 0), 1);
    return order;
}

static bool orders_are_equal(const TileOrder *a, const TileOrder *b) {
    bool equal = a->rows == b->rows && a->columns == b->columns;
    for (int i = 0; equal && i < a->rows * a->columns; i++)
        equal = a->share[i] == b->share[i];
    return equal;
}

// A live kernel's picture was painted by CUDA. Any other is painted here, by the same function.
static Picture *picture_of(const Record *record, const TileOrder *order) {
    if (record_picture(record, "order"))
        return picture_ref(record_picture(record, "order"));
    // Every step shows the same picture, so the last one is kept. Only the thread that draws comes here.
    static Picture *picture;
    static TileOrder painted;
    if (!picture || !orders_are_equal(order, &painted)) {
        g_clear_pointer(&picture, picture_unref);
        picture = picture_new(ORDER_PICTURE_SIDE, ORDER_PICTURE_SIDE);
        for (int i = 0; i < ORDER_PICTURE_SIDE * ORDER_PICTURE_SIDE; i++)
            paint_order(order, i % ORDER_PICTURE_SIDE, i / ORDER_PICTURE_SIDE, &picture->rgb[3 * i]);
        painted = *order;
    }
    return picture_ref(picture);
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

static bool order_was_seen(const Scene *scene) {
    const Series *shares = record_series(scene->record, figure_order);
    return shares->rows > 0 && shares->columns > 0;
}

void matmul_draw_order(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect inside = draw_panel(canvas, area, NULL);
    if (!order_was_seen(scene)) {
        draw_notice(canvas, inside, INK_MUTED,
                    "The order was not seen. It is watched for serial, openmp and our own CUDA kernels", NAN);
        return;
    }
    DrawnProduct product = draw_product_frame(canvas, inside, 1, 50, INK_TEXT);
    canvas_text(canvas, product.under_a, label_style(INK_MUTED), "the rows that it read");
    canvas_text(canvas, product.under_b, label_style(INK_MUTED), "the columns that it read");
    canvas_text(canvas, product.under_c, label_style(INK_MUTED), "blue first, yellow last");
    canvas_fill(canvas, product.a.box, 0, INK_RAISED);
    canvas_fill(canvas, product.b.box, 0, INK_RAISED);
    canvas_animates(canvas, area);
    TileOrder order = order_of(scene->record);
    g_autoptr(Picture) picture = picture_of(scene->record, &order);
    canvas_picture(canvas, product.c.box, picture);
    int latest = dim_unfinished(canvas, product.c.box, &order, scene_progress(scene));
    int row = latest / order.columns, column = latest % order.columns;
    canvas_fill(canvas, cells(product.a.box, &order, row, 0, 1, order.columns), 0, INK_OF_A);
    canvas_fill(canvas, cells(product.b.box, &order, 0, column, order.rows, 1), 0, INK_OF_B);
    canvas_outline(canvas, cells(product.c.box, &order, row, column, 1, 1), 0, 3, INK_ACCENT);
}

void matmul_order_title(const Scene *scene, char title[TITLE_SIZE]) {
    if (!order_was_seen(scene))
        g_strlcpy(title, "In what order is C finished?", TITLE_SIZE);
    else if (scene_mode(scene)->gpus == 0)
        g_strlcpy(title, "A thread finishes C one row at a time", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "Each block finishes a tile of %s × %s entries of C",
                   format_count(record_figure(scene->record, figure_tile_rows)).text,
                   format_count(record_figure(scene->record, figure_tile_columns)).text);
}

void matmul_order_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              order_was_seen(scene)
                  ? "C fills in the order that was measured. The part that finished last is outlined, beside "
                    "what it read."
                  : "A library, a compiler's kernel and an MPI rank cannot be watched while they write it.",
              SENTENCE_SIZE);
}
