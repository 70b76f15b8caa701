// The CPU's rungs: a row at a time, a band of rows for each core, and pieces that fit the cache.
#include "app/lessons/matmul/pictures.h"

enum { SIDE = 12, NOTE_HEIGHT = 50, MOST_BANDS = 4, PIECE = 4, STRIP = 3 };

static DrawnProduct draw_empty_product(Canvas *canvas, Rect box) {
    DrawnProduct product = draw_product_frame(canvas, box, SIDE, NOTE_HEIGHT, INK_CPU_WORK);
    draw_all_entries(canvas, product.a, INK_RAISED, LIT);
    draw_all_entries(canvas, product.b, INK_RAISED, LIT);
    draw_all_entries(canvas, product.c, INK_RAISED, LIT);
    return product;
}

// A core has done the rows from `first` on, and is at `row`.
static void draw_rows_so_far(Canvas *canvas, const DrawnProduct *product, int first, int row) {
    draw_entries(canvas, product->a, (Entries){row, 0, 1, SIDE}, INK_OF_A, LIT);
    draw_entries(canvas, product->c, (Entries){first, 0, row - first, SIDE}, INK_CPU_WORK, HELD);
    draw_entries(canvas, product->c, (Entries){row, 0, 1, SIDE}, INK_ACCENT, LIT);
}

static void draw_rows(Canvas *canvas, Rect box, const Scene *scene) {
    int row = scene_step(scene);
    draw_step_row(canvas, &box, scene, "schematic", "Row %d of C needs one row of A, and the whole of B",
                  row + 1);
    DrawnProduct product = draw_empty_product(canvas, box);
    draw_all_entries(canvas, product.b, INK_OF_B, LIT);
    draw_rows_so_far(canvas, &product, 0, row);
    canvas_text(canvas, product.under_a, label_style(INK_MUTED), "one row at a time");
    canvas_text(canvas, product.under_b, label_style(INK_TEXT), "read %d time%s so far", row + 1,
                row ? "s" : "");
    canvas_text(canvas, product.under_c, label_style(INK_MUTED), "one core does it all");
}

static Steps row_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){SIDE, SIDE / 3};
}

static void rows_finding(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "Three plain loops read all of B for every row of C", TITLE_SIZE);
}

static Tile readings_tile(const Scene *scene) {
    double n = record_figure(scene->record, figure_n_used);
    Tile tile = {.label = "all of B is read", .ink = INK_ACCENT};
    TILE_PRINT(tile.value, "%s times", format_count(n).text);
    TILE_PRINT(tile.note, "%s each time", format_bytes(sizeof(float) * n * n).text);
    return tile;
}

const RungPicture rows_picture = {"rows", draw_rows, row_steps, rows_finding, readings_tile};

static int bands_of(const Scene *scene) {
    return (int)fmax(1, fmin(record_figure(scene->record, figure_threads), MOST_BANDS));
}

static void draw_core_name(Canvas *canvas, Rect row, int core) {
    canvas_fill(canvas, inset(row, 2, 2), 5, INK_ACCENT);
    TextStyle style = {.size = TEXT_BODY, .ink = INK_ON_ACCENT, .align = ALIGN_CENTRE, .bold = true};
    canvas_text(canvas, row, style, "core %d", core + 1);
}

static void draw_bands(Canvas *canvas, Rect box, const Scene *scene) {
    int bands = bands_of(scene), rows = SIDE / bands;
    g_autofree char *note = g_strdup_printf("schematic, with %d core%s", bands, bands == 1 ? "" : "s");
    draw_step_row(canvas, &box, scene, note, "#pragma omp parallel for: all the cores work at once");
    DrawnProduct product = draw_empty_product(canvas, box);
    draw_all_entries(canvas, product.b, INK_OF_B, LIT);
    for (int core = 0; core < bands; core++) {
        Entries band = {core * rows, 0, rows, SIDE};
        draw_rows_so_far(canvas, &product, band.row, band.row + scene_step(scene));
        canvas_outline(canvas, entries_box(product.a, band), 4, 3, INK_TEXT);
        canvas_outline(canvas, entries_box(product.c, band), 4, 3, INK_TEXT);
        draw_core_name(canvas, entries_box(product.c, (Entries){band.row + scene_step(scene), 0, 1, SIDE}),
                       core);
    }
    canvas_text(canvas, product.under_a, label_style(INK_MUTED), "a band for each core");
    canvas_text(canvas, product.under_b, label_style(INK_MUTED), "all the cores read all of it");
    canvas_text(canvas, product.under_c, label_style(INK_TEXT), "no core waits for another");
}

static Steps band_steps(const Scene *scene) {
    return (Steps){SIDE / bands_of(scene), 1};
}

static void bands_finding(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "One line of OpenMP shares the rows among the cores", TITLE_SIZE);
}

static Tile threads_tile(const Scene *scene) {
    double threads = record_figure(scene->record, figure_threads);
    Tile tile = {.label = "share the work", .ink = INK_ACCENT};
    if (threads == 1)
        return (Tile){"does all the work", "1 thread", .ink = INK_ACCENT};
    TILE_PRINT(tile.value, "%s threads", format_count(threads).text);
    return tile;
}

const RungPicture bands_picture = {"bands of rows", draw_bands, band_steps, bands_finding, threads_tile};

static void draw_cache(Canvas *canvas, Rect box, const Scene *scene) {
    int step = scene_step(scene), row = step * STRIP;
    draw_step_row(canvas, &box, scene, "schematic",
                  "One piece of B stays in the cache, while the rows of A go past");
    DrawnProduct product = draw_empty_product(canvas, box);
    Entries piece = {PIECE, PIECE, PIECE, PIECE};
    draw_entries(canvas, product.a, (Entries){0, PIECE, row, PIECE}, INK_OF_A, FAINT);
    draw_entries(canvas, product.a, (Entries){row, PIECE, STRIP, PIECE}, INK_OF_A, LIT);
    draw_entries(canvas, product.b, piece, INK_OF_B, LIT);
    draw_entries(canvas, product.c, (Entries){0, PIECE, row, PIECE}, INK_CPU_WORK, HELD);
    draw_entries(canvas, product.c, (Entries){row, PIECE, STRIP, PIECE}, INK_ACCENT, LIT);

    Rect cache = inset(entries_box(product.b, piece), -5, -5);
    Rect tag = centred((Rect){cache.x, cache.y - LABEL_HEIGHT - 4, cache.w, LABEL_HEIGHT}, 170, LABEL_HEIGHT);
    canvas_outline(canvas, cache, 8, 4, INK_TEXT);
    canvas_fill(canvas, tag, 8, INK_PANEL);
    canvas_text(canvas, tag, label_style(INK_TEXT), "in the cache");
    canvas_text(canvas, product.under_a, label_style(INK_MUTED), "a few rows at a time");
    canvas_text(canvas, product.under_b, label_style(INK_TEXT), "fetched once, used by %d rows", row + STRIP);
    canvas_text(canvas, product.under_c, label_style(INK_MUTED), "each piece adds its share");
}

static Steps cache_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){SIDE / STRIP, 2};
}

static void cache_finding(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "A piece that fits the cache is fetched once and used often", TITLE_SIZE);
}

const RungPicture cache_picture = {"cache", draw_cache, cache_steps, cache_finding, whole_run_tile};
