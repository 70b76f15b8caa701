#include "app/lessons/memory/corner.h"

#include "app/lessons/memory/memory.h"

enum { SIDE = WARP_LANES, SECTOR_FLOATS = SECTOR_BYTES / FLOAT_BYTES };
static const double COLUMN_MARGIN = 0.75, ROW_MARGIN = 1.25, SECTOR_GAP = 5;

// Sectors lie one under another only where a row is a whole number of them.
static bool shows_sectors(const Corner *corner) {
    return corner->in_sectors && corner->row_length % SECTOR_FLOATS == 0;
}

// Floats of one row, which must not cross a gap between sectors.
static Rect cells(const Corner *corner, int row, int column, int count) {
    double gap = shows_sectors(corner) ? SECTOR_GAP : 0;
    int gaps = SIDE / SECTOR_FLOATS - 1, gaps_before = column / SECTOR_FLOATS;
    double width = (corner->box.w - gaps * gap) / SIDE, height = corner->box.h / SIDE;
    Rect box = {corner->box.x + column * width + gaps_before * gap, corner->box.y + row * height,
                count * width, height};
    return inset(box, COLUMN_MARGIN, ROW_MARGIN);
}

Rect corner_place(const Corner *corner, int64_t address) {
    int64_t element = address / FLOAT_BYTES;
    int64_t row = element / corner->row_length, column = element % corner->row_length;
    if (address < 0 || row >= MIN(SIDE, corner->rows) || column >= SIDE)
        return (Rect){.x = NAN};
    return cells(corner, (int)row, (int)column, 1);
}

// A bar for each sector, and lines over the bars, are far fewer shapes than a cell for each float.
void draw_corner(Canvas *canvas, const Corner *corner, Ink ink) {
    int columns = MIN(SIDE, corner->row_length), rows = MIN(SIDE, corner->rows);
    int in_a_bar = shows_sectors(corner) ? SECTOR_FLOATS : columns;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column += in_a_bar)
            canvas_fill(canvas, cells(corner, row, column, in_a_bar), 0, ink);
    for (int column = 1; column < columns; column++) {
        double x = cells(corner, 0, column, 1).x - 2 * COLUMN_MARGIN;
        canvas_fill(canvas, (Rect){x, corner->box.y, 2 * COLUMN_MARGIN, corner->box.h}, 0, INK_PANEL);
    }
}

void draw_corner_access(Canvas *canvas, const Corner *corner, const WarpAccess *access, Ink ink) {
    int64_t sectors[WARP_LANES];
    int count = corner->in_sectors ? warp_sectors(access, sectors) : 0;
    for (int i = 0; i < count; i++)
        for (int byte = 0; byte < SECTOR_BYTES; byte += FLOAT_BYTES)
            canvas_tint(canvas, corner_place(corner, sectors[i] * SECTOR_BYTES + byte), 0, INK_FAULT,
                        WASTE_OPACITY);
    for (int lane = 0; lane < WARP_LANES; lane++)
        canvas_fill(canvas, corner_place(corner, access->address[lane]), 0, ink);
}
