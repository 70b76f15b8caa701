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
};

const Sketch *sketch_of(const Change *change, const Record *record) {
    static const Sketch none = {.caption = ""};
    for (size_t i = 0; change->after && i < G_N_ELEMENTS(sketches); i++)
        if (g_str_equal(sketches[i].rung, flowers_lesson.modes[change->after->mode].name))
            return record == change->after ? &sketches[i].after : &sketches[i].before;
    return &none;
}

void draw_sketch(Canvas *canvas, Rect box, const Change *change, const Record *record) {
    const Sketch *own = sketch_of(change, record);
    const Sketch *before = sketch_of(change, change->before), *after = sketch_of(change, change->after);
    double side =
        floor(fmin(box.w / MAX(before->columns, after->columns), box.h / MAX(before->rows, after->rows)));
    box = centred(box, box.w, side * own->rows);
    for (int row = 0; row < own->rows; row++)
        for (int column = 0; column < own->columns; column++)
            canvas_fill(canvas, (Rect){box.x + column * side, box.y + row * side, side - 3, side - 3}, 2,
                        record == change->after ? INK_ACCENT : INK_MUTED);
}
