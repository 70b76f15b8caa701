// Lesson 3: pageable, pinned and mapped memory, and copies between GPUs. Its modes are the Routes.
#pragma once

#include "app/lessons/transfers/figures.h"
#include "app/measure/job.h"
#include "kernels/transfers/transfers.h"

extern Lesson transfers_lesson;

enum { TRANSFERS_N, TRANSFERS_KNOBS };

// The series "sweep" has a row for each size: its bytes, and GB/s each way.
enum { LINK_BYTES, LINK_UP, LINK_DOWN, LINK_COLUMNS, LINK_SMALLEST = 4 << 10, LINK_POINTS = 17 };

// measure.c
bool transfers_poll(void *cache, const Job *job, Record *record, Error *error);

// view.c
void transfers_draw(Canvas *canvas, Rect area, const Scene *scene);
void transfers_title(const Scene *scene, char title[TITLE_SIZE]);

// routes_view.c
void transfers_draw_routes(Canvas *canvas, Rect box, const Scene *scene);
