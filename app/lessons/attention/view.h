// Attention's panels, and the pictures of its rungs' causes.
#pragma once

#include "app/lessons/attention/attention.h"
#include "app/screen/cause.h"

// The opacities of what is in use, what is in memory, and what waits its turn.
#define LIT 1.0
#define HELD 0.45
#define FAINT 0.2

// The length that the chosen rung ran at.
static inline double length_shown(const Scene *scene) {
    return record_figure(scene->record, figure_n_used);
}

static inline double all_score_bytes(double n) {
    return ATTENTION_HEADS * score_bytes_of_a_head(n);
}

// matrix_view.c: the n × n scores, stored and never stored. A trip writes or reads all of them.
enum { UNFUSED_TRIPS = 6 };
void passes_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps passes_steps(const Scene *scene);
void never_stored_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps never_stored_steps(const Scene *scene);

// maximum_view.c: the online softmax of one query's scores.
enum { EXAMPLE_KEYS = 8 };
extern const double example_scores[EXAMPLE_KEYS];

typedef struct {
    double largest, total;
    double correction; // which the last key asked for; 1 for none
} RunningTotal;

RunningTotal running_total_after(int keys);
void maximum_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps maximum_steps(const Scene *scene);

// turns_view.c
void turns_draw(Canvas *canvas, Rect box, const Scene *scene);
Steps turns_steps(const Scene *scene);

// sweep_view.c: traffic and memory against n.
void attention_draw_traffic(Canvas *canvas, Rect area, const Scene *scene);
void attention_traffic_title(const Scene *scene, char title[TITLE_SIZE]);
void attention_traffic_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
void attention_draw_memory(Canvas *canvas, Rect area, const Scene *scene);
void attention_memory_title(const Scene *scene, char title[TITLE_SIZE]);
void attention_memory_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// words.c
void attention_title(const Scene *scene, char title[TITLE_SIZE]);
void attention_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
extern const Word attention_words[];
