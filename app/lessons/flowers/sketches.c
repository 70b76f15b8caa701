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
     {8, 1, "8 blocks, one for each photo, try all the guesses at how it lies", {"in 8 blocks"}},
     {32, 8, "256 blocks share the same guesses, a square each", {"in 256 blocks"}}},
};

// A hundred squares stand for the database, and those that are not matched are dimmed.
static Sketch sketch_of_photos(const Change *change, const Record *record) {
    enum { COLUMNS = 20, ROWS = 5, SQUARES = COLUMNS * ROWS };
    double photos = record_figure(change->after, figure_database_photos);
    double matched = record_figure(record, figure_matched_photos);
    if (!(matched < photos)) {
        g_autofree char *all = g_strdup_printf("All %s photos are matched; the squares are the database",
                                               format_count(photos).text);
        return (Sketch){COLUMNS, ROWS, interned(all), {"every photo"}};
    }
    g_autofree char *some =
        g_strdup_printf("The index picks %s of them, and only those are matched", format_count(matched).text);
    return (Sketch){
        COLUMNS, ROWS, interned(some), {"search, match"}, SQUARES - (int)ceil(SQUARES * matched / photos)};
}

Sketch sketch_of(const Change *change, const Record *record) {
    if (change->part == PART_PHOTOS)
        return sketch_of_photos(change, record);
    for (size_t i = 0; change->after && i < G_N_ELEMENTS(sketches); i++)
        if (g_str_equal(sketches[i].rung, flowers_lesson.modes[change->after->mode].name))
            return record == change->after ? sketches[i].after : sketches[i].before;
    return (Sketch){.caption = ""};
}

void draw_sketch(Canvas *canvas, Rect box, const Change *change, const Record *record) {
    Sketch own = sketch_of(change, record);
    Sketch before = sketch_of(change, change->before), after = sketch_of(change, change->after);
    double side =
        floor(fmin(box.w / MAX(before.columns, after.columns), box.h / MAX(before.rows, after.rows)));
    double gap = side > 12 ? 3 : 2;
    box = centred(box, box.w, side * own.rows);
    int squares = own.rows * own.columns;
    for (int i = 0; i < squares; i++) {
        int row = i / own.columns, column = i % own.columns;
        Ink ink = i >= squares - own.dimmed ? INK_RAISED : record == change->after ? INK_ACCENT : INK_MUTED;
        canvas_fill(canvas, (Rect){box.x + column * side, box.y + row * side, side - gap, side - gap}, 2,
                    ink);
    }
}
