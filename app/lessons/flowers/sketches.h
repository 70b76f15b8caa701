// Why a rung's kernel is faster, as two heaps of squares: the rung before's, and its own.
#pragma once

#include "app/lessons/flowers/part.h"

enum { MOST_SKETCHED_KERNELS = 2 };

typedef struct {
    int columns, rows;
    const char *caption;                        // what the squares count
    const char *kernels[MOST_SKETCHED_KERNELS]; // what each of the stage's kernels does
    int dimmed;                                 // how many of the squares take no part
    int absent;                                 // how many are left out, at the end
} Sketch;

// For either of the change's records. A rung that has none gets one with no squares and no words.
Sketch sketch_of(const Change *change, const Record *record);

// Both of a change's sketches have squares of one size.
void draw_sketch(Canvas *canvas, Rect box, const Change *change, const Record *record);
