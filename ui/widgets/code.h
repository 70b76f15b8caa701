// C and CUDA with line numbers and syntax colours, as large as fits.
#pragma once

#include "ui/canvas.h"

typedef enum { CODE_SAME, CODE_ADDED, CODE_REMOVED, CODE_MARKED, CODE_GAP } CodeChange;

typedef struct {
    const char *text; // interned
    CodeChange change;
    int number;       // in its file; 0 for none
    int from, to;     // the bytes of the text that are picked out; none where they are equal
    const char *note; // a few words at the right; may be NULL
} CodeLine;

// Whether the line holds a comment and nothing else.
bool code_is_comment(const char *text);

// Long lines wrap. What does not fit at the smallest size goes on further pages, of which this draws one,
// counted from 0. With `plain`, as for a tool's report, only what is picked out is coloured.
void draw_code(Canvas *canvas, Rect box, const GArray *lines, int page, bool plain);

// The width of one character.
double code_advance(Canvas *canvas, int size);

// One row, in its syntax colours.
void draw_code_text(Canvas *canvas, Rect row, int size, const char *text);

// At least 1.
int code_pages(Canvas *canvas, Rect box, const GArray *lines);
