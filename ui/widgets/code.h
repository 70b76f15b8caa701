// C and CUDA with syntax colours, as large as fits.
#pragma once

#include "ui/canvas.h"

typedef enum { CODE_SAME, CODE_ADDED, CODE_REMOVED, CODE_MARKED } CodeChange;

typedef struct {
    const char *text; // interned
    CodeChange change;
} CodeLine;

// Long lines wrap. What does not fit at the smallest size is left out, and it says how much; with `plain`, as
// for a tool's report, nothing is coloured.
void draw_code(Canvas *canvas, Rect box, const GArray *lines, bool plain);

// Whether all of it would be shown.
bool code_fits(Canvas *canvas, Rect box, const GArray *lines);
