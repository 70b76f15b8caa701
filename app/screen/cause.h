// A lesson's main panel: the picture of a rung's cause, which `picture:` in the rung's head names, over three
// figures. And the small parts that such pictures are made of.
#pragma once

#include "app/screen/tiles.h"

enum { CAUSE_TEXT_SIZE = 28, CAUSE_LINE_HEIGHT = 44 };

typedef struct {
    const char *name;
    void (*draw)(Canvas *canvas, Rect box, const Scene *scene);
    Steps (*steps)(const Scene *scene); // may be NULL
} Cause;

// A list of causes ends with an entry of zeros. Its first serves a rung that names none of them.
Steps cause_steps(const Cause *causes, const Scene *scene);
void draw_cause(Canvas *canvas, Rect box, const Scene *scene, const Cause *causes);

// Draws a panel and its record's note, and leaves the room inside in `area`. Where there is no record yet, it
// says why instead and returns false.
bool open_measured_panel(Canvas *canvas, Rect *area, const Scene *scene);

// The same, over three figures: `proof`, the speed, and the check with its note.
bool open_cause_panel(Canvas *canvas, Rect *area, const Scene *scene, Tile proof, const char *checked);

// Cuts a heading off the top of `box`, with the step and a note on where the picture comes from.
void draw_cause_heading(Canvas *canvas, Rect *box, const Scene *scene, const char *note, const char *format,
                        ...) G_GNUC_PRINTF(5, 6);

// Cuts a line off the top of `box` that starts with a rung's name. The chosen rung's stands out.
void draw_rung_caption(Canvas *canvas, Rect *box, const Scene *scene, int mode, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

// Centred in the box. It is bold unless its ink is INK_MUTED.
void draw_centred_label(Canvas *canvas, Rect box, Ink ink, const char *format, ...) G_GNUC_PRINTF(4, 5);

// A filled box with a number in it, as large as fits; or an empty one for NaN.
void draw_number_cell(Canvas *canvas, Rect box, Ink ink, double number);
