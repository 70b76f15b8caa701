// A schematic of each bug, and of the same place once it is fixed.
#include "app/lessons/debug/view.h"
#include "base/portable.h"

enum { LABEL_HEIGHT = 36, ARROW_WIDTH = 4, ROOMY_WIDTH = 660 };

static TextStyle label_style(Rect picture, Ink ink) {
    return (TextStyle){picture.w >= ROOMY_WIDTH ? 26 : TEXT_SMALL, ink, ALIGN_CENTRE};
}

static Point top_of(Rect box) {
    return (Point){box.x + box.w / 2, box.y - 4};
}

static Point bottom_of(Rect box) {
    return (Point){box.x + box.w / 2, box.y + box.h + 4};
}

// An arrow that goes down, across and down again.
static void draw_bent_arrow(Canvas *canvas, Point from, Point to, Ink ink) {
    double y = from.y + 0.4 * (to.y - from.y);
    Point path[] = {from, {from.x, y}, {to.x, y}, {to.x, y + ARROW_WIDTH}};
    canvas_path(canvas, path, G_N_ELEMENTS(path), ARROW_WIDTH, ink, false);
    canvas_arrow(canvas, path[2], to, ARROW_WIDTH, ink);
}

static void draw_box(Canvas *canvas, Rect box, TextStyle style, Ink ink, const char *text) {
    bool neutral = ink == INK_RAISED;
    canvas_fill(canvas, box, 8, ink);
    style.ink = neutral ? INK_TEXT : INK_ON_CHART;
    style.bold = !neutral;
    canvas_text(canvas, inset(box, 4, 0), style, "%s", text);
}

// One thread looks for the descriptor that is nearest to its query. The distances are that thread's own.
static void draw_search(Canvas *canvas, Rect box, bool fixed) {
    enum { THREAD = 2, CELLS = 4, LEFT_COLUMNS = 2, COLUMNS = LEFT_COLUMNS + CELLS };
    TextStyle style = label_style(box, INK_MUTED), left = {style.size, INK_MUTED};
    Rect pointer = cut_top(&box, 52);
    double row_height = fmin(50, box.h / 6);
    Rect verdicts = cut_bottom(&box, row_height), leasts = cut_bottom(&box, row_height);
    Rect distances = cut_bottom(&box, row_height), cells = cut_bottom(&box, 1.4 * row_height);
    canvas_text(canvas, distances, left, "distance");
    canvas_text(canvas, leasts, left, "least so far");
    canvas_text(canvas, verdicts, left, "is it less?");

    Rect nowhere = {cells.x, cells.y, cells.w * LEFT_COLUMNS / COLUMNS - 2 * GAP, cells.h - 6};
    draw_box(canvas, nowhere, style, fixed ? INK_RAISED : INK_FAULT, "address 0");
    Rect target = nowhere;
    for (int p = 0, least = fixed ? G_MAXINT : 0; p < CELLS; p++) {
        int distance = __builtin_popcount(hash32(THREAD) ^ 1 ^ hash32(p)), column = LEFT_COLUMNS + p;
        bool nearer = distance < least;
        Rect cell = column_of(cells, column, COLUMNS, 4);
        cell.h = nowhere.h;
        g_autofree char *name = g_strdup_printf(box.w >= ROOMY_WIDTH ? "photo[%d]" : "[%d]", p);
        draw_box(canvas, cell, (TextStyle){TEXT_SMALL, .align = ALIGN_CENTRE},
                 fixed && p == THREAD ? INK_KERNEL : INK_RAISED, name);
        canvas_text(canvas, column_of(distances, column, COLUMNS, 4), label_style(box, INK_TEXT), "%d",
                    distance);
        canvas_text(canvas, column_of(leasts, column, COLUMNS, 4), label_style(box, INK_TEXT), "%s",
                    least < G_MAXINT       ? format_count(least).text
                    : box.w >= ROOMY_WIDTH ? "INT_MAX"
                                           : "MAX");
        TextStyle verdict = {style.size, nearer ? INK_GOOD : fixed ? INK_MUTED : INK_BAD, ALIGN_CENTRE, true};
        canvas_text(canvas, column_of(verdicts, column, COLUMNS, 4), verdict, nearer ? "yes" : "no");
        target = nearer ? cell : target;
        least = MIN(least, distance);
    }
    pointer = centred(pointer, 270, pointer.h);
    draw_box(canvas, pointer, style, INK_RAISED, fixed ? "best = &photo[2]" : "best is still NULL");
    draw_bent_arrow(canvas, bottom_of(pointer), top_of(target), fixed ? INK_KERNEL : INK_FAULT);
}

// A block's share of the array. Cells that were written are filled, and the others are hollow.
static void draw_quarter(Canvas *canvas, Rect box, int columns, int rows, bool written) {
    double side = box.w / columns;
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;
        Rect cell = inset((Rect){box.x + side * column, box.y + side * row, side, side}, 1.5, 1.5);
        if (written)
            canvas_fill(canvas, cell, 2, INK_KERNEL);
        else
            canvas_outline(canvas, inset(cell, 0.5, 0.5), 2, 1.5, INK_FAULT);
    }
}

// Four blocks, and the part of the array that each writes.
static void draw_blocks_writing(Canvas *canvas, Rect box, bool fixed) {
    enum { BLOCKS = 4, THREADS = BUG_FEATURES / BLOCKS, WIDE = 1000 };
    int columns = box.w >= WIDE ? 16 : 8, rows = THREADS / columns;
    TextStyle style = label_style(box, INK_MUTED);
    Rect blocks = cut_top(&box, 52), verdict = cut_bottom(&box, LABEL_HEIGHT);
    Rect ranges = cut_bottom(&box, LABEL_HEIGHT);
    double side = fmin(column_of(box, 0, BLOCKS, GAP).w / columns, 0.62 * box.h / rows);
    Rect array = cut_bottom(&box, side * rows);
    for (int block = 0; block < BLOCKS; block++) {
        Rect source = centred(column_of(blocks, block, BLOCKS, GAP), side * columns, blocks.h);
        Rect own = centred(column_of(array, block, BLOCKS, GAP), side * columns, array.h);
        Rect first = centred(column_of(array, 0, BLOCKS, GAP), side * columns, array.h);
        bool right = fixed || block == 0;
        g_autofree char *name = g_strdup_printf("block %d", block);
        draw_box(canvas, source, style, INK_RAISED, name);
        draw_quarter(canvas, own, columns, rows, right);
        canvas_text(canvas, column_of(ranges, block, BLOCKS, GAP), style, "%d to %d", block * THREADS,
                    (block + 1) * THREADS - 1);
        if (right)
            canvas_arrow(canvas, bottom_of(source), top_of(own), ARROW_WIDTH, INK_KERNEL);
        else
            draw_bent_arrow(canvas, bottom_of(source), top_of(column_of(first, 2, 3, 0)), INK_FAULT);
    }
    TextStyle bold = {style.size, INK_GOOD, ALIGN_CENTRE, .bold = true};
    if (fixed) {
        canvas_text(canvas, verdict, bold, "all %d cells are written", BUG_FEATURES);
        return;
    }
    canvas_text(canvas, cut_left(&verdict, column_of(verdict, 0, BLOCKS, GAP).w), bold, "written");
    bold.ink = INK_BAD;
    canvas_text(canvas, verdict, bold, "%d cells are never written", BUG_FEATURES - THREADS);
}

// The part of a lane between two moments, each from 0 to 1.
static Rect during(Rect lane, double start, double end) {
    return (Rect){lane.x + lane.w * start, lane.y, lane.w * (end - start), lane.h};
}

// Two threads of different warps and the cell that both use, with time going to the right.
static void draw_two_threads(Canvas *canvas, Rect box, bool fixed) {
    enum { LAST = BUG_FEATURES - 1 };
    const double write_start = 0.36, write_end = 0.62, barrier = 0.67;
    TextStyle style = label_style(box, INK_MUTED), left = {style.size, INK_TEXT};
    Rect names = cut_left(&box, 6 * style.size), heading = cut_top(&box, LABEL_HEIGHT);
    Rect axis = cut_bottom(&box, LABEL_HEIGHT + 8);
    double height = fmin(66, box.h / 4.4);
    Rect writer = cut_top(&box, height), reader = cut_bottom(&box, height),
         cell = centred(box, box.w, height);
    canvas_text(canvas, (Rect){names.x, writer.y, names.w, height}, left, "thread %d", LAST);
    canvas_text(canvas, (Rect){names.x, cell.y, names.w, height}, left, "tile[%d]", LAST);
    canvas_text(canvas, (Rect){names.x, reader.y, names.w, height}, left, "thread 0");
    canvas_text(canvas, (Rect){names.x, axis.y + 8, names.w, LABEL_HEIGHT},
                (TextStyle){style.size, INK_MUTED}, "time");
    double axis_y = axis.y + 8 + LABEL_HEIGHT / 2.0;
    canvas_arrow(canvas, (Point){axis.x, axis_y}, (Point){axis.x + axis.w, axis_y}, 2, INK_BAR);

    Rect write = during(writer, write_start, write_end);
    Rect read = fixed ? during(reader, 0.72, 1) : during(reader, 0, 0.28);
    double written = (write_start + write_end) / 2;
    Rect empty = during(cell, 0, written - 0.07), filled = during(cell, written - 0.06, 1);
    canvas_text(canvas, during(writer, 0, write_start), style, "is late");
    draw_box(canvas, write, style, INK_KERNEL, "writes");
    canvas_outline(canvas, empty, 8, 2, fixed ? INK_BAR : INK_FAULT);
    canvas_text(canvas, empty, (TextStyle){style.size, fixed ? INK_MUTED : INK_BAD, ALIGN_CENTRE},
                "not written");
    draw_box(canvas, filled, style, INK_RAISED, "");
    canvas_text(canvas, fixed ? during(cell, barrier, 1) : filled, style, "the value");
    canvas_arrow(canvas, bottom_of(write), (Point){bottom_of(write).x, cell.y - 4}, ARROW_WIDTH, INK_KERNEL);
    Ink read_ink = fixed ? INK_KERNEL : INK_FAULT;
    draw_box(canvas, read, style, read_ink, "reads");
    canvas_arrow(canvas, (Point){top_of(read).x, cell.y + cell.h + 4}, top_of(read), ARROW_WIDTH, read_ink);
    if (!fixed) {
        canvas_text(canvas, heading, (TextStyle){style.size, INK_MUTED}, "an unlucky run:");
        canvas_text(canvas, during(reader, 0.32, 1), (TextStyle){style.size, INK_BAD, .bold = true},
                    "too early");
        return;
    }
    draw_box(canvas, during(reader, 0, barrier - 0.02), style, INK_RAISED, "waits");
    double x = during(cell, barrier, 1).x;
    canvas_line(canvas, (Point){x, writer.y}, (Point){x, reader.y + reader.h}, 6, INK_ACCENT);
    canvas_text(canvas, during(heading, 2 * barrier - 1, 1),
                (TextStyle){style.size, INK_ACCENT, ALIGN_CENTRE, true}, "__syncthreads()");
}

void debug_draw_cause(Canvas *canvas, Rect box, Bug bug, bool fixed) {
    if (bug == BUG_BAD_ADDRESS)
        draw_search(canvas, box, fixed);
    else if (bug == BUG_UNINITIALISED)
        draw_blocks_writing(canvas, box, fixed);
    else if (bug == BUG_RACE)
        draw_two_threads(canvas, box, fixed);
}
