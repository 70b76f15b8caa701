// One block's pixels, each with the number of times that it is loaded from global memory. The CPU runner
// counted them. Where they do not all fit, the middle rows and columns are left out.
#include "app/lessons/stencil/view.h"

enum { ONE_DIGIT_CELL = 31, TWO_DIGIT_CELL = 40, LARGEST_CELL = 44, BREAK = 14, LARGEST_REGION = 1 << 16 };

// The rows or the columns of a region: all of them, those that the record kept, and those that are drawn.
typedef struct {
    int all, kept, drawn;
    int at_end; // of those drawn, the ones after the break
    double from, cell;
} Strip;

typedef struct {
    const Series *notes;
    Strip across, down;
} Map;

static int field_of(const Series *notes, int field) {
    return series_index(notes, field, 0, LARGEST_REGION);
}

// The break leaves the first `unbroken` whole, where there is room for them.
static Strip strip_of(int all, int most_kept, int unbroken, double room, int least_cell) {
    Strip strip = {all, MIN(all, most_kept)};
    strip.drawn = MIN(strip.kept, (int)((room - (all * least_cell <= room ? 0 : BREAK)) / least_cell));
    strip.at_end = int_clamp(strip.drawn - unbroken, 0, KEPT_AT_THE_END);
    strip.cell = (room - (strip.drawn < all ? BREAK : 0)) / MAX(1, strip.drawn);
    return strip;
}

// Where a drawn row or column is among `count`: those of the region, or those that were kept.
static int place_among(Strip strip, int drawn, int count) {
    return drawn < strip.drawn - strip.at_end ? drawn : count - strip.drawn + drawn;
}

static double strip_length(Strip strip) {
    return strip.drawn * strip.cell + (strip.drawn < strip.all ? BREAK : 0);
}

// Where a row or column of the region starts. Those that are left out all start at the break.
static double strip_place_of(Strip strip, int place) {
    int before_break = strip.drawn - strip.at_end;
    if (strip.drawn == strip.all || place <= before_break)
        return strip.from + place * strip.cell;
    return strip.from + BREAK + MAX(before_break, strip.drawn - (strip.all - place)) * strip.cell;
}

static Map map_in(Rect box, const Series *notes, int least_width) {
    int columns = field_of(notes, REGION_COLUMNS), rows = field_of(notes, REGION_ROWS);
    // One thread's patch, with a halo on both sides.
    int thread_columns = field_of(notes, PATCH_COLUMNS) + columns - field_of(notes, TILE_COLUMNS);
    int thread_rows = field_of(notes, PATCH_ROWS) + rows - field_of(notes, TILE_ROWS);
    Map map = {notes, strip_of(columns, KEPT_COLUMNS, thread_columns, box.w, least_width),
               strip_of(rows, KEPT_ROWS, thread_rows, box.h, ONE_DIGIT_CELL)};
    map.across.cell = map.down.cell = fmin(LARGEST_CELL, fmin(map.across.cell, map.down.cell));
    box = centred(box, strip_length(map.across), strip_length(map.down));
    map.across.from = box.x;
    map.down.from = box.y;
    return map;
}

static Rect pixels_box(const Map *map, int column, int row, int columns, int rows) {
    double x = strip_place_of(map->across, column), y = strip_place_of(map->down, row);
    return (Rect){x, y, strip_place_of(map->across, column + columns) - x,
                  strip_place_of(map->down, row + rows) - y};
}

static int halo_of(const Map *map, int region_field, int tile_field) {
    return (field_of(map->notes, region_field) - field_of(map->notes, tile_field)) / 2;
}

// A box that starts at the tile's top left corner, and has the size that those two fields give.
static Rect box_from_corner(const Map *map, int columns_field, int rows_field) {
    return pixels_box(map, halo_of(map, REGION_COLUMNS, TILE_COLUMNS), halo_of(map, REGION_ROWS, TILE_ROWS),
                      field_of(map->notes, columns_field), field_of(map->notes, rows_field));
}

static void draw_count(Canvas *canvas, Rect cell, int loads, bool in_tile) {
    Ink ink = loads > 1 ? INK_FAULT : in_tile ? INK_KERNEL : INK_TO_GPU;
    double opacity = loads > 1 && loads < 20 ? 0.3 + loads / 60.0 : 1;
    canvas_fill(canvas, inset(cell, 1, 1), 3, INK_RAISED);
    if (loads == 0)
        return;
    canvas_tint(canvas, inset(cell, 1, 1), 3, ink, opacity);
    canvas_text(canvas, cell,
                (TextStyle){.ink = opacity > 0.7 ? INK_ON_CHART : INK_TEXT, .align = ALIGN_CENTRE}, "%d",
                loads);
}

// Three dots, where rows or columns are left out.
static void draw_break(Canvas *canvas, Strip strip, double along, bool of_columns) {
    double middle = strip_place_of(strip, strip.drawn - strip.at_end) + BREAK / 2.0;
    for (int dot = -1; dot <= 1 && strip.drawn < strip.all; dot++)
        canvas_dot(canvas, of_columns ? (Point){middle, along + 14 * dot} : (Point){along + 14 * dot, middle},
                   3.5, INK_TEXT);
}

static void draw_counts(Canvas *canvas, const Map *map, ThreadGroup group) {
    Strip across = map->across, down = map->down;
    Rect tile = box_from_corner(map, TILE_COLUMNS, TILE_ROWS);
    for (int y = 0; y < down.drawn; y++)
        for (int x = 0; x < across.drawn; x++) {
            int kept = ((int)group * down.kept + place_among(down, y, down.kept)) * across.kept +
                       place_among(across, x, across.kept);
            Rect cell =
                pixels_box(map, place_among(across, x, across.all), place_among(down, y, down.all), 1, 1);
            cell = (Rect){cell.x + cell.w - across.cell, cell.y + cell.h - down.cell, across.cell, down.cell};
            draw_count(canvas, cell, series_index(map->notes, REGION_FIELDS + kept, 0, 100),
                       rect_holds(tile, centre_of(cell)));
        }
    canvas_outline(canvas, tile, 4, 3, INK_TEXT);
    draw_break(canvas, across, centre_of(tile).y, true);
    draw_break(canvas, down, centre_of(tile).x, false);
}

static void draw_key(Canvas *canvas, Rect row, const Series *notes) {
    draw_legend_key(canvas, &row, INK_FAULT, "again");
    draw_legend_key(canvas, &row, INK_TO_GPU, "halo, once");
    draw_legend_key(canvas, &row, INK_KERNEL, "tile, once");
    canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED}, "times loaded; thin frame: a %d × %d tile",
                field_of(notes, TILE_COLUMNS), field_of(notes, TILE_ROWS));
}

// False where the record has no counts.
static bool draw_map(Canvas *canvas, Rect box, const Scene *scene, ThreadGroup group, const char *heading,
                     Map *map) {
    const Series *notes = record_series(scene->record, figure_pixel_loads);
    if (notes->rows <= REGION_FIELDS) {
        draw_rates_beside_copy(canvas, box, scene);
        return false;
    }
    draw_cause_heading(canvas, &box, scene, "simulated", "%s", heading);
    draw_key(canvas, cut_bottom(&box, LINE_HEIGHT), notes);
    *map = map_in(inset(box, 0, 4), notes,
                  mode_has(scene_mode(scene), "picture", "reads") ? TWO_DIGIT_CELL : ONE_DIGIT_CELL);
    draw_counts(canvas, map, group);
    return true;
}

static const char *heading_of_block(const Scene *scene) {
    const Series *notes = record_series(scene->record, figure_pixel_loads);
    double results = series_at(notes, TILE_COLUMNS, 0) * series_at(notes, TILE_ROWS, 0);
    g_autofree char *heading =
        g_strdup_printf("A block loads %s pixels for each result%s",
                        format_mean(series_at(notes, REGION_LOADS, 0) / results).text,
                        mode_has(scene_mode(scene), "picture", "reads")   ? ", and 25 weights"
                        : mode_has(scene_mode(scene), "picture", "patch") ? ", in wide loads"
                                                                          : "");
    return interned(heading);
}

static void draw_patch_frame(Canvas *canvas, const Map *map) {
    canvas_outline(canvas, box_from_corner(map, PATCH_COLUMNS, PATCH_ROWS), 4, 5, INK_ACCENT);
}

Steps loads_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){THREAD_GROUPS, BY_THE_BLOCK};
}

void loads_draw_reads(Canvas *canvas, Rect box, const Scene *scene) {
    const char *headings[THREAD_GROUPS] = {"One thread loads the pixels round its own",
                                           "Its neighbour loads most of them again",
                                           "How often one warp loads each pixel", heading_of_block(scene)};
    Map map;
    if (draw_map(canvas, box, scene, scene_step(scene), headings[scene_step(scene)], &map) &&
        scene_step(scene) == BY_ONE_THREAD)
        draw_patch_frame(canvas, &map);
}

Steps loads_patch_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){THREAD_GROUPS, BY_ONE_THREAD};
}

void loads_draw_patch(Canvas *canvas, Rect box, const Scene *scene) {
    const char *headings[THREAD_GROUPS] = {"One thread blurs all in the thick frame",
                                           "Patches overlap by whole words of 4 pixels",
                                           "How often one warp loads each pixel", heading_of_block(scene)};
    Map map;
    if (draw_map(canvas, box, scene, scene_step(scene), headings[scene_step(scene)], &map))
        draw_patch_frame(canvas, &map);
}

Steps loads_tile_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){3, 1};
}

void loads_draw_tile(Canvas *canvas, Rect box, const Scene *scene) {
    const char *headings[] = {"One warp loads its share of the tile", heading_of_block(scene),
                              "A corner's window needs the halo"};
    int step = scene_step(scene);
    Map map;
    if (draw_map(canvas, box, scene, step == 0 ? BY_ONE_WARP : BY_THE_BLOCK, headings[step], &map) &&
        step == 2)
        canvas_outline(canvas, pixels_box(&map, 0, 0, WINDOW_SIDE, WINDOW_SIDE), 4, 5, INK_ACCENT);
}
