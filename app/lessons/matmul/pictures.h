// The pictures of the main panel. A rung's `picture:` line chooses one.
#pragma once

#include "app/lessons/matmul/matmul.h"
#include "app/screen/tiles.h"

typedef struct {
    const char *name;
    void (*draw)(Canvas *canvas, Rect box, const Scene *scene);
    Steps (*steps)(const Scene *scene);

    // The title, unless the rung's change does not pay. Without it, the title is that change and its gain.
    void (*finding)(const Scene *scene, char title[TITLE_SIZE]);

    // The first of the three figures. Without it, that is the rung's counter.
    Tile (*proof)(const Scene *scene);

    // Optional. A few words under the gain, where its size would surprise. It may give NULL.
    const char *(*remark)(const Scene *scene, double gain);
} RungPicture;

extern const RungPicture rows_picture, bands_picture, cache_picture; // cpu_pictures.c
extern const RungPicture directives_picture, warp_picture, shared_tiles_picture;
extern const RungPicture column_of_sums_picture, square_of_sums_picture; // sums_picture.c
extern const RungPicture two_buffers_picture, tensor_picture, stages_picture, library_picture, ring_picture;
extern const RungPicture gpu_ring_picture; // for a ring whose ranks have a GPU

// view.c: a proof for the rungs that have no counter.
Tile whole_run_tile(const Scene *scene);

// drawing.c: the parts that the pictures share.

// C takes the ink of whichever processor works it out.
#define INK_OF_A INK_TO_GPU
#define INK_OF_B INK_PEER

// The opacities of entries that are in use, that are near to hand, and that wait their turn.
#define LIT 1.0
#define HELD 0.45
#define FAINT 0.22

enum { LABEL_SIZE = 26, LABEL_HEIGHT = 38 };

typedef struct {
    Rect box;
    int rows, columns;
} DrawnMatrix;

typedef struct {
    int row, column, rows, columns;
} Entries;

// As large as fits in the middle of `room`, with square entries.
DrawnMatrix matrix_in(Rect room, int rows, int columns);
Rect entries_box(DrawnMatrix matrix, Entries entries);
void draw_entries(Canvas *canvas, DrawnMatrix matrix, Entries entries, Ink ink, double opacity);
void draw_all_entries(Canvas *canvas, DrawnMatrix matrix, Ink ink, double opacity);

// A × B = C in a row, each under its name, and with room for a note under it.
typedef struct {
    DrawnMatrix a, b, c;
    Rect under_a, under_b, under_c;
} DrawnProduct;

// Leaves the entries to the caller.
DrawnProduct draw_product_frame(Canvas *canvas, Rect box, int side, double note_height, Ink ink_of_c);

// Cuts a row off the top of `box`, for what happens in this step and the step's number. What is left is
// never much taller than half its width.
void draw_step_row(Canvas *canvas, Rect *box, const Scene *scene, const char *note, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

static inline TextStyle label_style(Ink ink) {
    return (TextStyle){.size = LABEL_SIZE, .ink = ink, .align = ALIGN_CENTRE};
}

static inline TextStyle name_style(Ink ink) {
    return (TextStyle){.size = 32, .ink = ink, .align = ALIGN_CENTRE, .bold = true};
}

// A level arrow through the middle of `lane`, under its label.
void draw_labelled_arrow(Canvas *canvas, Rect lane, bool rightwards, Ink ink, const char *label);

// A box that says "VERB 1" for tile 0, or only the number where it is narrow.
void draw_tile_box(Canvas *canvas, Rect box, Ink ink, bool lit, const char *verb, int tile);

// The three kinds of memory, from left to right.
typedef struct {
    Rect global, loads, shared, reads, registers;
} MemoryColumns;

// Names them, and frames the shared memory.
MemoryColumns draw_memory_columns(Canvas *canvas, Rect box, const char *in_registers);

// Ink that can be read on an entry in the accent's colour.
#define INK_ON_ACCENT INK_BACKGROUND
