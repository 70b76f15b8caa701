// A transpose: one warp on the corners of the two matrices, with or without a tile between them.
#include "app/lessons/memory/corner.h"
#include "app/lessons/memory/view.h"

enum { COLUMN_READ, COLUMN_WRITE, COLUMN_STEPS };
enum { TILE_ROW, TILE_FILLED, TILE_COLUMN, TILE_BANKS, TILE_STEPS };
enum { NAME_HEIGHT = 40, NOTE_WIDTH = 220 };
static const double LINK_WIDTH = 1.6;
static const double TALLEST = 1.7; // a corner's height over its width

static Corner matrix_corner(Rect box, const Scene *scene, Touch touch) {
    Move move = move_of_record(scene->record);
    return (Corner){box, row_length(move, touch), touch == TOUCH_WRITE ? move.columns : move.rows, true};
}

static void draw_above(Canvas *canvas, Rect corner, Ink ink, const char *name) {
    Rect row = {corner.x - 30, corner.y - NAME_HEIGHT, corner.w + 60, NAME_HEIGHT - 6};
    canvas_text(canvas, row, (TextStyle){.size = TEXT_BODY, .ink = ink, .align = ALIGN_CENTRE}, "%s", name);
}

static void draw_below(Canvas *canvas, Rect corner, Verdict verdict) {
    Rect row = {corner.x - 30, corner.y + corner.h + 4, corner.w + 60, CAPTION_HEIGHT - 4};
    TextStyle style = {.size = CAPTION_SIZE, .ink = verdict.ink, .align = ALIGN_CENTRE, .bold = true};
    canvas_text(canvas, row, style, "%s", verdict.text);
}

// What is left for the corners, between their names and their verdicts.
static Rect room_for_corners(Rect box) {
    cut_top(&box, NAME_HEIGHT + 4);
    cut_bottom(&box, CAPTION_HEIGHT);
    return box;
}

// The rows are drawn one under another, but in memory each follows the whole of the one before.
static void draw_rest_of_rows(Canvas *canvas, const Corner *out) {
    Rect margin = {out->box.x + out->box.w + 6, out->box.y, NOTE_WIDTH - 6, out->box.h};
    Rect dots = cut_left(&margin, 30);
    for (int row = 0; out->row_length > WARP_LANES && row < WARP_LANES; row++)
        for (int dot = 0; dot < 3; dot++)
            canvas_dot(canvas, centre_of(column_of(row_of(dots, row, WARP_LANES, 0), dot, 3, 0)), 2, INK_BAR);
    g_autofree char *note = g_strdup_printf(
        "Each row is %s floats long, so the next one starts %s further on.",
        format_count(out->row_length).text, format_bytes((double)out->row_length * FLOAT_BYTES).text);
    cut_left(&margin, GAP);
    canvas_paragraph(canvas, margin, (TextStyle){.size = TEXT_BODY}, note);
}

static void draw_column(Canvas *canvas, Rect box, const Scene *scene) {
    WarpAccess read = warp_touch(scene->record, TOUCH_READ), write = warp_touch(scene->record, TOUCH_WRITE);
    bool written = scene_step(scene) >= COLUMN_WRITE;
    Rect top = cut_top(&box, CAPTION_HEIGHT);
    draw_step_label(canvas, &top, scene, NULL);
    if (written)
        draw_waste_legend(canvas, &top, "rest of the sector");
    draw_caption(canvas, &top, INK_TEXT, "To transpose, a warp reads a row%s",
                 written ? " and writes a column" : "");

    box = room_for_corners(box);
    cut_right(&box, NOTE_WIDTH);
    double width = 0.39 * box.w;
    box = centred(box, box.w, fmin(box.h, TALLEST * width));
    Corner in = matrix_corner(cut_left(&box, width), scene, TOUCH_READ),
           out = matrix_corner(cut_right(&box, width), scene, TOUCH_WRITE);
    draw_corner(canvas, &in, INK_RAISED);
    draw_corner(canvas, &out, INK_RAISED);
    for (int lane = 0; lane < WARP_LANES; lane++) {
        Rect row = row_of(box, lane, WARP_LANES, 0);
        if (read.address[lane] < 0)
            continue;
        canvas_set_opacity(canvas, written ? 2 * FADED : 1);
        canvas_line(canvas, centre_of(corner_place(&in, read.address[lane])), centre_of(row), LINK_WIDTH,
                    INK_KERNEL);
        canvas_set_opacity(canvas, 1);
        if (written)
            canvas_line(canvas, centre_of(row), centre_of(corner_place(&out, write.address[lane])),
                        LINK_WIDTH, INK_KERNEL);
        canvas_dot(canvas, centre_of(row), 0.44 * row.h, INK_KERNEL);
    }
    draw_corner_access(canvas, &in, &read, INK_KERNEL);
    draw_below(canvas, in.box, sectors_verdict(&read));
    if (written) {
        draw_corner_access(canvas, &out, &write, INK_KERNEL);
        draw_below(canvas, out.box, sectors_verdict(&write));
    }
    draw_above(canvas, in.box, INK_MUTED, "in: its top left corner");
    draw_above(canvas, inset(box, 40, 0), INK_MUTED, "warp");
    draw_above(canvas, out.box, INK_MUTED, "out: its top left corner");
    draw_rest_of_rows(canvas, &out);
}

static void draw_row_into_tile(Canvas *canvas, const Scene *scene, const Corner *in, const Corner *tile) {
    WarpAccess read = warp_touch(scene->record, TOUCH_READ),
               store = warp_touch(scene->record, TOUCH_TILE_WRITE);
    draw_corner_access(canvas, in, &read, INK_KERNEL);
    draw_corner_access(canvas, tile, &store, INK_KERNEL);
    double y = centre_of(corner_place(in, 0)).y;
    canvas_arrow(canvas, (Point){in->box.x + in->box.w + 12, y}, (Point){tile->box.x - 20, y}, 4, INK_KERNEL);
    draw_below(canvas, in->box, sectors_verdict(&read));
}

static void draw_column_out_of_tile(Canvas *canvas, const Scene *scene, const Corner *tile,
                                    const Corner *out) {
    WarpAccess load = warp_touch(scene->record, TOUCH_TILE_READ),
               write = warp_touch(scene->record, TOUCH_WRITE);
    canvas_set_opacity(canvas, 2 * FADED);
    for (int lane = 0; lane < WARP_LANES; lane++)
        canvas_line(canvas, centre_of(corner_place(tile, load.address[lane])),
                    centre_of(corner_place(out, write.address[lane])), LINK_WIDTH, INK_KERNEL);
    canvas_set_opacity(canvas, 1);
    draw_corner_access(canvas, tile, &load, load.bank_conflict_ways > 1 ? INK_FAULT : INK_KERNEL);
    draw_corner_access(canvas, out, &write, INK_KERNEL);
    draw_below(canvas, tile->box, banks_verdict(&load));
    draw_below(canvas, out->box, sectors_verdict(&write));
}

static void draw_through_tile(Canvas *canvas, Rect box, const Scene *scene, int tile_row_length) {
    enum { CORNERS = 3, BETWEEN = 90 };
    int step = scene_step(scene);
    box = room_for_corners(box);
    box = centred(box, box.w, fmin(box.h, TALLEST * column_of(box, 0, CORNERS, BETWEEN).w));
    Corner in = matrix_corner(column_of(box, 0, CORNERS, BETWEEN), scene, TOUCH_READ),
           tile = {column_of(box, 1, CORNERS, BETWEEN), tile_row_length, WARP_LANES},
           out = matrix_corner(column_of(box, 2, CORNERS, BETWEEN), scene, TOUCH_WRITE);
    draw_corner(canvas, &in, step == TILE_FILLED ? INK_BAR : INK_RAISED);
    draw_corner(canvas, &tile, step >= TILE_FILLED ? INK_BAR : INK_RAISED);
    draw_corner(canvas, &out, INK_RAISED);
    canvas_outline(canvas, inset(tile.box, -6, -5), 8, 3, INK_ACCENT);
    draw_row_into_tile(canvas, scene, &in, &tile);
    if (step == TILE_COLUMN)
        draw_column_out_of_tile(canvas, scene, &tile, &out);
    draw_above(canvas, in.box, INK_MUTED, "the input, in global memory");
    g_autofree char *name = g_strdup_printf("the tile: %d of its %d columns", WARP_LANES, tile_row_length);
    draw_above(canvas, tile.box, INK_ACCENT, name);
    draw_above(canvas, out.box, INK_MUTED, "the output, in global memory");
}

static void draw_tile(Canvas *canvas, Rect box, const Scene *scene) {
    static const char *const captions[TILE_STEPS] = {
        [TILE_ROW] = "One warp copies a row into the tile",
        [TILE_FILLED] = "The block's warps fill the rest, and wait at a barrier",
        [TILE_COLUMN] = "A warp reads the tile's column, and writes it as a row",
        [TILE_BANKS] = "What it still costs:",
    };
    WarpAccess column = warp_touch(scene->record, TOUCH_TILE_READ);
    int step = scene_step(scene);
    Rect top = cut_top(&box, CAPTION_HEIGHT);
    draw_step_label(canvas, &top, scene, step == TILE_BANKS ? NULL : "top left corners");
    draw_caption(canvas, &top, INK_TEXT, "%s", captions[step]);
    if (step == TILE_BANKS) {
        draw_verdict(canvas, &top, banks_verdict(&column));
        draw_tile_banks(canvas, centred(box, box.w, fmin(box.h - GAP, 440)), &column);
    } else {
        draw_through_tile(canvas, box, scene, tile_row_length(&column));
    }
}

static void column_title(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "Writing down a column takes a whole sector for each float", TITLE_SIZE);
}

// The sectors alone would slow it down by their number. Where it is slower still, each must cost more.
static void column_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    enum { COALESCED_SECTORS = WARP_LANES * USEFUL_BYTES / SECTOR_BYTES };
    const double clearly = 1.2;
    WarpAccess read = warp_touch(scene->record, TOUCH_READ), write = warp_touch(scene->record, TOUCH_WRITE);
    int sectors = warp_sectors(&read, NULL) + warp_sectors(&write, NULL);
    double ratio = (double)sectors / COALESCED_SECTORS;
    bool slower_still = 1 / scene_gain(scene, scene_rival(scene)) > clearly * ratio;
    g_snprintf(sentence, SENTENCE_SIZE, "A warp moves %d sectors, not %d%s", sectors, COALESCED_SECTORS,
               slower_still ? ", and each costs more: they lie far apart, and are only partly written."
                            : ", since a matrix is stored row after row.");
}

static void tile_title(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "A tile in shared memory lets the writes run along a row too", TITLE_SIZE);
}

const Drawing column_drawing = {
    "column", {COLUMN_STEPS, COLUMN_WRITE}, draw_column, column_title, column_sentence};
const Drawing tile_drawing = {"tile", {TILE_STEPS, TILE_COLUMN}, draw_tile, tile_title};
