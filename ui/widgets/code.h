// C and CUDA with syntax colours, as large as fits.
#pragma once

#include "ui/canvas.h"

typedef enum { CODE_SAME, CODE_ADDED, CODE_REMOVED, CODE_MARKED } CodeChange;

typedef struct {
    const char *text; // interned
    CodeChange change;
} CodeLine;

// Long lines wrap. What does not fit at the smallest size goes on further pages, of which this draws one,
// counted from 0. With `plain`, as for a tool's report, nothing is coloured.
void draw_code(Canvas *canvas, Rect box, const GArray *lines, int page, bool plain);

// At least 1.
int code_pages(Canvas *canvas, Rect box, const GArray *lines);
