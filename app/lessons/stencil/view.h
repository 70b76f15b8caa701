// The stencil's panels, and the pictures of its rungs' causes.
#pragma once

#include "app/lessons/stencil/stencil.h"
#include "app/screen/rates.h"

// flower_view.c. The first cuts a column off the right of the main panel.
void flower_draw_beside(Canvas *canvas, Rect *box, const Scene *scene);
void flower_draw_panel(Canvas *canvas, Rect area, const Scene *scene);
void flower_title(const Scene *scene, char title[TITLE_SIZE]);
void flower_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// loads_view.c. How often each pixel is loaded: by a thread for each pixel, through a tile, or a patch at a
// time.
void loads_draw_reads(Canvas *canvas, Rect box, const Scene *scene);
void loads_draw_tile(Canvas *canvas, Rect box, const Scene *scene);
void loads_draw_patch(Canvas *canvas, Rect box, const Scene *scene);
Steps loads_steps(const Scene *scene);
Steps loads_patch_steps(const Scene *scene);
Steps loads_tile_steps(const Scene *scene);

// sums_view.c. The arithmetic, on pixels of the real input.
void sums_draw_window(Canvas *canvas, Rect box, const Scene *scene);
void sums_draw_two_passes(Canvas *canvas, Rect box, const Scene *scene);
Steps sums_steps(const Scene *scene);

// weights_view.c
void weights_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps weights_steps(const Scene *scene);

// npp_view.c
void npp_draw(Canvas *canvas, Rect box, const Scene *scene);

// words.c
void stencil_title(const Scene *scene, char title[TITLE_SIZE]);
void stencil_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
extern const Word stencil_words[];
