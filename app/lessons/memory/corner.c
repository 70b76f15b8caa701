#include "app/lessons/memory/corner.h"

#include "app/lessons/memory/memory.h"

enum { SIDE = WARP_LANES, SECTOR_FLOATS = SECTOR_BYTES / FLOAT_BYTES };
static const double CELL_MARGIN = 0.75, SECTOR_MARGIN = 2.5;

static Rect cells(const Corner *corner, int row, int column, int count) {
    double width = corner->box.w / SIDE, height = corner->box.h / SIDE;
    return (Rect){corner->box.x + column * width, corner->box.y + row * height, count * width, height};
}

Rect corner_place(const Corner *corner, int64_t address) {
    int64_t row = address / FLOAT_BYTES / corner->row_length,
            column = address / FLOAT_BYTES % corner->row_length;
    if (address < 0 || row >= MIN(SIDE, corner->rows) || column >= SIDE)
        return (Rect){.x = NAN};
    return inset(cells(corner, (int)row, (int)column, 1), CELL_MARGIN, CELL_MARGIN);
}

// A bar for each sector, and lines over the bars, are far fewer shapes than a cell for each float.
void draw_corner(Canvas *canvas, const Corner *corner, Ink ink) {
    int columns = MIN(SIDE, corner->row_length), rows = MIN(SIDE, corner->rows);
    for (int row = 0; row < rows; row++)
        for (int column = 0, count; column < columns; column += count) {
            int into_sector = (int)(((int64_t)row * corner->row_length + column) % SECTOR_FLOATS);
            count = corner->in_sectors ? MIN(SECTOR_FLOATS - into_sector, columns - column) : columns;
            double margin = corner->in_sectors ? SECTOR_MARGIN : CELL_MARGIN;
            canvas_fill(canvas, inset(cells(corner, row, column, count), margin, CELL_MARGIN), 0, ink);
        }
    for (int column = 1; column < columns; column++) {
        double x = cells(corner, 0, column, 1).x - CELL_MARGIN;
        canvas_fill(canvas, (Rect){x, corner->box.y, 2 * CELL_MARGIN, corner->box.h}, 0, INK_PANEL);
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
