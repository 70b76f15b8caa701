// What one warp touches in the top left corners of A, B and C, and the sectors that it fetches for that.
#include "app/lessons/matmul/pictures.h"
#include "ui/widgets/warp.h"

enum {
    SIDE = WARP_LANES,
    SECTOR_FLOATS = SECTOR_BYTES / (int)sizeof(float),
    STEPS = 4,
    FEW_ROWS = 8,
    NOTE_HEIGHT = 84
};

// The runner saw the loop's first round. Each later one is a column further along A, and a row further down
// B.
static WarpAccess access_of(const Record *record, int request, int k) {
    const Series *entries = record_series(record, figure_warp_entries);
    int shift = request == WARP_OF_A ? k : request == WARP_OF_B ? k * WATCHED_SIDE : 0;
    WarpAccess access = {.width = sizeof(float)};
    for (int lane = 0; lane < WARP_LANES; lane++)
        access.address[lane] = (int64_t)access.width *
                               (series_index(entries, request, lane, WATCHED_SIDE * WATCHED_SIDE) + shift);
    return access;
}

// NaN where the runner has not seen the rung.
static double sectors_of(const Record *record, int request) {
    WarpAccess access = access_of(record, request, 0);
    return record_series(record, figure_warp_entries)->rows > 0 ? (double)warp_sectors(&access, NULL) : NAN;
}

static void draw_float(Canvas *canvas, DrawnMatrix matrix, int64_t address, Ink ink, double opacity) {
    int index = (int)(address / (int64_t)sizeof(float));
    Entries entry = {index / WATCHED_SIDE, index % WATCHED_SIDE, 1, 1};
    if (entry.row < matrix.rows && entry.column < matrix.columns)
        canvas_tint(canvas, inset(entries_box(matrix, entry), 1, 1), 2, ink, opacity);
}

static bool is_wanted(const WarpAccess *access, int64_t address) {
    for (int lane = 0; lane < WARP_LANES; lane++)
        if (access->address[lane] == address)
            return true;
    return false;
}

static void draw_all_sectors(Canvas *canvas, DrawnMatrix matrix) {
    matrix.columns /= SECTOR_FLOATS;
    draw_all_entries(canvas, matrix, INK_RAISED, LIT);
}

static void outline_sector(Canvas *canvas, DrawnMatrix matrix, int64_t sector) {
    int index = (int)sector * SECTOR_FLOATS;
    Entries floats = {index / WATCHED_SIDE, index % WATCHED_SIDE, 1, SECTOR_FLOATS};
    if (floats.row < matrix.rows && floats.column < matrix.columns)
        canvas_outline(canvas, entries_box(matrix, floats), 2, matrix.rows == FEW_ROWS ? 3 : 1, INK_TEXT);
}

static void draw_load(Canvas *canvas, DrawnMatrix matrix, const WarpAccess *access, Ink ink) {
    int64_t sectors[WARP_LANES];
    int count = warp_sectors(access, sectors);
    draw_all_sectors(canvas, matrix);
    for (int i = 0; i < count * SECTOR_FLOATS; i++) {
        int64_t address =
            sectors[i / SECTOR_FLOATS] * SECTOR_BYTES + (int64_t)access->width * (i % SECTOR_FLOATS);
        if (!is_wanted(access, address))
            draw_float(canvas, matrix, address, INK_FAULT, LIT);
    }
    for (int lane = 0; lane < WARP_LANES; lane++)
        draw_float(canvas, matrix, access->address[lane], ink, LIT);
    for (int i = 0; i < count; i++)
        outline_sector(canvas, matrix, sectors[i]);
}

static void draw_cost(Canvas *canvas, Rect note, const Scene *scene, int request) {
    int rival = lesson_rival(scene->lesson, scene->mode);
    double sectors = sectors_of(scene->record, request),
           before = sectors_of(scene_peer(scene, rival), request);
    bool scattered = sectors > WARP_LANES / (double)SECTOR_FLOATS;
    cut_top(&note, 6);
    canvas_text(canvas, cut_top(&note, 44), name_style(scattered ? INK_BAD : INK_TEXT), "%g sector%s",
                sectors, sectors == 1 ? "" : "s");
    g_autoptr(GString) why = g_string_new(scattered      ? "a row for each thread"
                                          : sectors == 1 ? "one value for all"
                                                         : "side by side");
    if (!isnan(before))
        g_string_append_printf(why, " (%s: %g)", scene->lesson->modes[rival].label, before);
    canvas_text(canvas, note, label_style(INK_MUTED), "%s", why->str);
}

static void draw_key(Canvas *canvas, Rect row) {
    draw_legend_key(canvas, &row, INK_FAULT, "fetched, but not used");
    canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED},
                "Top left corners. Each box is a sector: 8 floats, fetched together");
}

static bool lies_down_a_column(const Record *record) {
    return sectors_of(record, WARP_OF_C) == WARP_LANES;
}

static void draw(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *record = scene->record;
    if (isnan(sectors_of(record, WARP_OF_A))) {
        draw_notice(canvas, box, INK_MUTED, "The CPU runner has not followed this kernel's first warp", NAN);
        return;
    }
    int k = scene_step(scene);
    draw_step_row(canvas, &box, scene, "simulated", "What one warp loads in round %d of its loop", k + 1);
    draw_key(canvas, cut_bottom(&box, LINE_HEIGHT));
    DrawnProduct product = draw_product_frame(canvas, box, SIDE, NOTE_HEIGHT, INK_KERNEL);
    if (!lies_down_a_column(record)) // it touches few rows, so those are drawn larger
        product.a.rows = product.b.rows = product.c.rows = FEW_ROWS;
    WarpAccess a = access_of(record, WARP_OF_A, k), b = access_of(record, WARP_OF_B, k),
               c = access_of(record, WARP_OF_C, k);
    draw_load(canvas, product.a, &a, INK_OF_A);
    draw_load(canvas, product.b, &b, INK_OF_B);
    draw_all_sectors(canvas, product.c);
    for (int lane = 0; lane < WARP_LANES; lane++)
        draw_float(canvas, product.c, c.address[lane], INK_ACCENT, LIT);
    draw_cost(canvas, product.under_a, scene, WARP_OF_A);
    draw_cost(canvas, product.under_b, scene, WARP_OF_B);
    cut_top(&product.under_c, 6);
    canvas_text(canvas, cut_top(&product.under_c, 44), name_style(INK_ACCENT), "the warp: %d threads",
                WARP_LANES);
    canvas_text(canvas, product.under_c, label_style(INK_MUTED),
                lies_down_a_column(record) ? "down a column" : "along a row");
}

static Steps count_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){STEPS, 2};
}

static void finding(const Scene *scene, char title[TITLE_SIZE]) {
    double sectors = sectors_of(scene->record, WARP_OF_A) + sectors_of(scene->record, WARP_OF_B);
    if (isnan(sectors))
        g_strlcpy(title, "One thread works out each entry of C", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "A warp %s needs %g sectors for its two loads",
                   lies_down_a_column(scene->record) ? "down a column" : "along a row", sectors);
}

static Tile sectors_tile(const Scene *scene) {
    Tile tile = counter_tile(scene);
    tile.label = "sectors a load: the mean of A and B";
    return tile;
}

// Sectors that lie side by side come in one trip to the cache, so the time follows the rows.
static const char *remark(const Scene *scene, double gain) {
    if (lies_down_a_column(scene->record))
        return gain < 1 ? "whose kernel a compiler laid out" : NULL;
    return gain > 1 ? "2 rows to visit, not 33" : NULL;
}

const RungPicture warp_picture = {"warp", draw, count_steps, finding, sectors_tile, remark};
