#include "app/lessons/flowers/sketches.h"

static const struct {
    const char *rung;
    Sketch before, after;
} sketches[] = {
    {"float",
     {16, 4, "A double has 64 bits, a square each; the GPU is slower at it", {"in double"}},
     {16, 2, "A float has 32 bits", {"in float"}}},
    {"precompute",
     {15, 5, "75 bytes are read for each pixel: 5 × 5 around it, in three colours", {"from colours"}},
     {5, 5, "25 bytes are read for each pixel, once all are grey", {"grey", "from greys"}}},
    {"tuned",
     {1, 1, "A thread compares one pair of corners at a time", {"pair by pair"}},
     {16, 8, "A tensor core compares 16 × 8 pairs at once", {"128 at once"}}},
    {"spread",
     {16, 8, "A block for each of 8 photos: the other multiprocessors are idle", {"in 8 blocks"}, 16 * 8 - 8},
     {16, 8, "256 blocks fill them all; the rest of the check is as before", {"in 256 blocks"}}},
};

// Up to a hundred squares stand for the database, and those that are not matched are dimmed.
static Sketch sketch_of_photos(const Change *change, const Record *record) {
    enum { COLUMNS = 20, ROWS = 5, SQUARES = COLUMNS * ROWS };
    double photos = record_figure(change->after, figure_database_photos);
    double matched = record_figure(record, figure_matched_photos);
    if (!(matched < photos)) {
        g_autofree char *all =
            g_strdup_printf("All %s photos of the database are matched", format_count(photos).text);
        int absent = (int)fmin(SQUARES, fmax(0, SQUARES - photos));
        return (Sketch){COLUMNS, ROWS, interned(all), {"every photo"}, .absent = absent};
    }
    g_autofree char *some = g_strdup_printf("Each corner votes for likely photos; the top %s are matched",
                                            format_count(matched).text);
    return (Sketch){
        COLUMNS, ROWS, interned(some), {"vote, match"}, SQUARES - (int)ceil(SQUARES * matched / photos)};
}

Sketch sketch_of(const Change *change, const Record *record) {
    if (change->part == PART_PHOTOS)
        return sketch_of_photos(change, record);
    for (size_t i = 0; change->after && i < G_N_ELEMENTS(sketches); i++)
        if (g_str_equal(sketches[i].rung, flowers_lesson.modes[change->after->mode].name))
            return record == change->after ? sketches[i].after : sketches[i].before;
    return (Sketch){.caption = ""};
}

// Lit squares in a row would suggest that the first few are taken.
enum { SCATTERING_PRIME = 37 };

void draw_sketch(Canvas *canvas, Rect box, const Change *change, const Record *record) {
    Sketch own = sketch_of(change, record);
    Sketch before = sketch_of(change, change->before), after = sketch_of(change, change->after);
    double side =
        floor(fmin(box.w / MAX(before.columns, after.columns), box.h / MAX(before.rows, after.rows)));
    double gap = side > 12 ? 3 : 2;
    box = centred(box, box.w, side * own.rows);
    int squares = own.rows * own.columns;
    for (int i = 0; i < squares - own.absent; i++) {
        int row = i / own.columns, column = i % own.columns;
        bool is_dimmed = i * SCATTERING_PRIME % squares >= squares - own.dimmed;
        Ink ink = is_dimmed ? INK_RAISED : record == change->after ? INK_ACCENT : INK_MUTED;
        canvas_fill(canvas, (Rect){box.x + column * side, box.y + row * side, side - gap, side - gap}, 2,
                    ink);
    }
}
