// The small parts of a slide.
#pragma once

#include "base/format.h"
#include "ui/canvas.h"

enum { TILE_HEIGHT = 138, TILE_VALUE_SIZE = 50, GROUP_HEADING_HEIGHT = 30, OTHER_BAR_HEIGHT = 5 };

// Draws a panel, with a heading unless it is NULL, and returns the room inside.
Rect draw_panel(Canvas *canvas, Rect box, const char *heading);

// A large figure over a label that says what it is, and a note.
typedef struct {
    const char *label;
    char value[64], note[96];
    Ink ink;
    bool note_may_elide; // it holds a name that can be any length, such as a device's
    bool absent;         // it will never have a value, so a row leaves it out
} Tile;

// The note "on DEVICE".
void tile_note_device(Tile *tile, const char *device);

// Fills a tile's value or note.
#define TILE_PRINT(field, ...) g_snprintf(field, sizeof(field), __VA_ARGS__)

void draw_tiles(Canvas *canvas, Rect row, const Tile *tiles, int count);

typedef struct {
    const char *label;
    const char *group; // a heading is drawn where it changes; may be NULL
    ShortText value;
    const char *unit; // for the pointer's hint, where the value is drawn without it; may be NULL
    double amount;    // the bar's length, against the largest of its group; NaN for no bar
    Ink ink;
    bool chosen, faint;
    bool one_scale; // its length is against the largest of all
    struct {
        double amount; // 0 for none
        ShortText name, value;
    } other; // a thin bar under it, on the same scale
} Bar;

// Labelled bars, one under another: on two lines each where there is room, and on one where not.
// `rows` may be NULL, or gets each bar's box.
void draw_bars(Canvas *canvas, Rect box, const Bar *bars, int count, Rect *rows);

// One large bar across the row, between its name and its value. `share` is its length, from 0 to 1.
enum { WIDE_BAR_HEIGHT = 130, WIDE_BAR_NAME_WIDTH = 220 };
void draw_wide_bar(Canvas *canvas, Rect row, const char *name, double share, ShortText value, bool chosen);

// A sentence in the middle of the box, over a progress bar unless `share` is NaN.
void draw_notice(Canvas *canvas, Rect box, Ink ink, const char *text, double share);

// Cuts one key of a legend off the right of `row`.
void draw_legend_key(Canvas *canvas, Rect *row, Ink ink, const char *label);

// Beside the pointer, over everything else.
void draw_hint(Canvas *canvas, Rect whole);
