// Lesson 4: a sum, from a C loop to CUB.
#pragma once

#include "app/record/lesson.h"
#include "kernels/reduction/reduction.h"

extern const Lesson reduction_lesson;

enum { REDUCTION_TYPE, REDUCTION_N, REDUCTION_BLOCK, REDUCTION_ADD, REDUCTION_KNOBS };

// The series "sweep" has a row for each size.
enum {
    SUM_SIZE,
    SUM_RATE,
    SUM_ERROR,
    SUM_COLUMNS,
    SUM_SMALLEST = 1 << 10,
    SUM_POINTS = 9,
    SUM_LARGEST = 1 << 26
};

static inline bool reduction_has_tree(int mode) {
    return mode >= REDUCE_GLOBAL && mode <= REDUCE_TUNED;
}

static inline bool reduction_has_one_accumulator(int mode) {
    return mode == REDUCE_CPU || mode == REDUCE_ATOMIC;
}

// measure.c
bool reduction_poll(void *cache, const Job *job, Record *record, Error *error);

// view.c and tree_view.c
void reduction_draw(Canvas *canvas, Rect area, const Scene *scene);
void reduction_title(const Scene *scene, char title[TITLE_SIZE]);
void reduction_draw_tree(Canvas *canvas, Rect tree_box, Rect step_box, const Scene *scene);

// tree.c. The series "tree" has a row for each cell of each level: thread, source and value.
typedef struct {
    TreeCell cells[TREE_LEVELS][TREE_WIDTH];
    bool needed[TREE_LEVELS][TREE_WIDTH]; // it reaches the final sum
} Tree;

typedef struct {
    bool working[TREE_WIDTH]; // by thread
    int workers;
    bool divergent[TREE_WIDTH / 32];
    int conflict_ways;           // 1 is no conflict
    bool conflicted[TREE_WIDTH]; // by cell
} TreeStep;

Tree tree_of(const Record *record);

// `cell_bytes` is 0 for a tree that is not in shared memory.
TreeStep tree_step(const Tree *tree, int level, int cell_bytes);
