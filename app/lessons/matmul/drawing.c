// Matrices, arrows and headings, of which the pictures are made.
#include "app/lessons/matmul/pictures.h"

DrawnMatrix matrix_in(Rect room, int rows, int columns) {
    double side = fmin(room.w / columns, room.h / rows);
    return (DrawnMatrix){centred(room, side * columns, side * rows), rows, columns};
}

Rect entries_box(DrawnMatrix matrix, Entries entries) {
    double width = matrix.box.w / matrix.columns, height = matrix.box.h / matrix.rows;
    return (Rect){matrix.box.x + entries.column * width, matrix.box.y + entries.row * height,
                  entries.columns * width, entries.rows * height};
}

void draw_entries(Canvas *canvas, DrawnMatrix matrix, Entries entries, Ink ink, double opacity) {
    for (int row = entries.row; row < entries.row + entries.rows; row++)
        for (int column = entries.column; column < entries.column + entries.columns; column++) {
            Rect box = entries_box(matrix, (Entries){row, column, 1, 1});
            double seam = fmin(2, box.h / 14);
            canvas_tint(canvas, inset(box, seam, seam), fmin(5, box.h / 7), ink, opacity);
        }
}

void draw_all_entries(Canvas *canvas, DrawnMatrix matrix, Ink ink, double opacity) {
    draw_entries(canvas, matrix, (Entries){0, 0, matrix.rows, matrix.columns}, ink, opacity);
}

DrawnProduct draw_product_frame(Canvas *canvas, Rect box, int side, double note_height, Ink ink_of_c) {
    enum { SIGN_WIDTH = 56, NAME_HEIGHT = 44 };
    static const char *const names[] = {"A", "B", "C"}, *const signs[] = {"×", "="};
    const Ink inks[] = {INK_OF_A, INK_OF_B, ink_of_c};
    double length = fmin(column_of(box, 0, 3, SIGN_WIDTH).w, box.h - NAME_HEIGHT - note_height);
    box = centred(box, box.w, NAME_HEIGHT + length + note_height);
    DrawnMatrix matrices[3];
    Rect notes[3];
    for (int i = 0; i < 3; i++) {
        Rect column = column_of(box, i, 3, SIGN_WIDTH);
        canvas_text(canvas, cut_top(&column, NAME_HEIGHT), name_style(inks[i]), "%s", names[i]);
        notes[i] = inset(cut_bottom(&column, note_height), i == 1 ? -SIGN_WIDTH / 2.0 : 0, 0);
        matrices[i] = matrix_in(column, side, side);
        if (i < 2)
            canvas_text(canvas, (Rect){column.x + column.w, column.y, SIGN_WIDTH, column.h},
                        name_style(INK_MUTED), "%s", signs[i]);
    }
    return (DrawnProduct){matrices[0], matrices[1], matrices[2], notes[0], notes[1], notes[2]};
}

void draw_step_row(Canvas *canvas, Rect *box, const Scene *scene, const char *note, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Rect row = cut_top(box, LABEL_HEIGHT);
    draw_step_label(canvas, &row, scene, note);
    canvas_text(canvas, row, (TextStyle){.size = LABEL_SIZE}, "%s", text);
    cut_top(box, 8);
    *box = centred(*box, box->w, fmin(box->h, 0.52 * box->w));
}

void draw_labelled_arrow(Canvas *canvas, Rect lane, bool rightwards, Ink ink, const char *label) {
    enum { MARGIN = 10 };
    Point left = {lane.x + MARGIN, centre_of(lane).y}, right = {lane.x + lane.w - MARGIN, left.y};
    canvas_arrow(canvas, rightwards ? left : right, rightwards ? right : left, 4, ink);
    canvas_text(canvas, (Rect){lane.x, left.y - LABEL_HEIGHT - 6, lane.w, LABEL_HEIGHT},
                label_style(ink == INK_BAR ? INK_MUTED : ink), "%s", label);
}

void draw_tile_box(Canvas *canvas, Rect box, Ink ink, bool lit, const char *verb, int tile) {
    canvas_tint(canvas, box, 6, ink, lit ? LIT : FAINT);
    TextStyle style = {
        .size = TEXT_BODY, .ink = lit ? INK_ON_CHART : INK_TEXT, .align = ALIGN_CENTRE, .bold = lit};
    g_autofree char *text = g_strdup_printf("%s %d", verb, tile + 1);
    if (canvas_text_width(canvas, (TextStyle){.bold = true}, text) < box.w)
        canvas_text(canvas, box, style, "%s", text);
    else
        canvas_text(canvas, box, style, "%d", tile + 1);
}

MemoryColumns draw_memory_columns(Canvas *canvas, Rect box, const char *in_registers) {
    double width = box.w;
    Rect names = cut_top(&box, LABEL_HEIGHT);
    MemoryColumns columns;
    columns.global = cut_left(&box, 0.21 * width);
    columns.loads = cut_left(&box, 0.12 * width);
    columns.shared = cut_left(&box, 0.21 * width);
    columns.reads = cut_left(&box, 0.15 * width);
    columns.registers = box;
    TextStyle style = {.size = TEXT_BODY, .ink = INK_MUTED};
    canvas_text(canvas, cut_left(&names, 0.28 * width), style, "global memory: large, slow");
    style.align = ALIGN_CENTRE;
    canvas_text(canvas, cut_right(&names, box.w), style, "registers: %s", in_registers);
    style.ink = INK_GOOD;
    canvas_text(canvas, cut_left(&names, 0.31 * width), style, "shared memory: small, fast");
    canvas_outline(canvas, columns.shared, RADIUS, 2, INK_KERNEL);
    columns.shared = inset(columns.shared, 12, 12);
    columns.global = inset(columns.global, 0, 12);
    return columns;
}
