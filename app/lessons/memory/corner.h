// The top left corner of a matrix of floats, as far as one warp reaches along a row or down a column.
#pragma once

#include "ui/widgets/warp.h"

typedef struct {
    Rect box;
    int row_length;  // floats from the start of one row to the start of the next
    int rows;        // of the whole matrix
    bool in_sectors; // in global memory
} Corner;

// Its x is NaN where that float is outside the corner.
Rect corner_place(const Corner *corner, int64_t address);

// All its floats in one colour, with a wider gap between sectors.
void draw_corner(Canvas *canvas, const Corner *corner, Ink ink);

// The floats that the warp uses, and the rest of their sectors as waste.
void draw_corner_access(Canvas *canvas, const Corner *corner, const WarpAccess *access, Ink ink);
