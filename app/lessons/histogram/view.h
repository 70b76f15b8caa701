// The histogram's panels, and the pictures of its rungs' causes.
#pragma once

#include "app/lessons/histogram/histogram.h"
#include "app/screen/rates.h"

static inline ByteInput shown_input(const Scene *scene) {
    return (ByteInput)scene->settings.value[HISTOGRAM_INPUT];
}

// bins_view.c
void bins_draw(Canvas *canvas, Rect box, const Scene *scene);

// queues_view.c. Threads at the bins in global memory, and at their blocks' own.
void queues_draw_global(Canvas *canvas, Rect box, const Scene *scene);
void queues_draw_private(Canvas *canvas, Rect box, const Scene *scene);
Steps queues_global_steps(const Scene *scene);
Steps queues_private_steps(const Scene *scene);

// copies_view.c
void copies_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps copies_steps(const Scene *scene);

// lanes_view.c
void lanes_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps lanes_steps(const Scene *scene);

// inputs_view.c
void inputs_draw(Canvas *canvas, Rect box, const Scene *scene);
void inputs_draw_panel(Canvas *canvas, Rect area, const Scene *scene);
void inputs_title(const Scene *scene, char title[TITLE_SIZE]);
void inputs_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// words.c
void histogram_title(const Scene *scene, char title[TITLE_SIZE]);
void histogram_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
extern const Word histogram_words[];
extern const char *const input_names[BYTE_INPUTS];
