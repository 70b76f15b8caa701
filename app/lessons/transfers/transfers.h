// Lesson 3: pageable, pinned and mapped memory, and copies between GPUs.
#pragma once

#include "app/lessons/transfers/figures.h"
#include "app/measure/driver.h"
#include "kernels/transfers/problem/round_trip.h"
#include "ui/widgets/widgets.h"

extern Lesson transfers_lesson;

static inline bool route_is_between_gpus(const Mode *mode) {
    return mode->gpus > 1;
}

static inline double array_bytes(const Settings *settings) {
    return settings->value[TRANSFERS_N] * sizeof(float);
}

// The series "sweep" has a row for each size: its bytes, and GB/s each way.
enum { LINK_BYTES, LINK_UP, LINK_DOWN, LINK_COLUMNS };
enum { LINK_SMALLEST = 1 << 12, LINK_LARGEST = 1 << 28 };

// The series "trip_by_passes" has a row for each power of two up to the most.
enum { PASSES_COUNT, PASSES_MS, PASSES_COLUMNS };
enum { PASSES_ROWS = 4, PASSES_MOST = 1 << (PASSES_ROWS - 1) };

// experiment.c
extern const Experiment transfers_experiment;

// view.c
void transfers_draw(Canvas *canvas, Rect area, const Scene *scene);
Steps transfers_steps(const Scene *scene);
void transfers_title(const Scene *scene, char title[TITLE_SIZE]);
void transfers_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// staging_view.c, mapped_view.c and peers_view.c have the routes' pictures.
void draw_pageable(Canvas *canvas, Rect box, const Scene *scene);
void draw_pinned(Canvas *canvas, Rect box, const Scene *scene);
Steps staging_steps(void);
void draw_mapped(Canvas *canvas, Rect box, const Scene *scene);
Steps mapped_steps(const Scene *scene);
void draw_peers(Canvas *canvas, Rect box, const Scene *scene);
Steps peers_steps(const Scene *scene);

// passes_view.c
void transfers_draw_passes(Canvas *canvas, Rect area, const Scene *scene);
void transfers_passes_title(const Scene *scene, char title[TITLE_SIZE]);
void transfers_passes_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// At the record's own number of passes this is its median, as on the ladder. NaN where it was not measured.
double trip_at_passes(const Record *record, int passes);

// How mapped memory fares at another number of passes than the chosen one.
Tile passes_tile(const Scene *scene);

// phases_view.c
void transfers_draw_phases(Canvas *canvas, Rect box, const Scene *scene);
void transfers_phases_title(const Scene *scene, char title[TITLE_SIZE]);
void transfers_phases_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);

// sizes_view.c
void transfers_draw_sizes(Canvas *canvas, Rect area, const Scene *scene);
void transfers_sizes_title(const Scene *scene, char title[TITLE_SIZE]);
void transfers_sizes_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]);
