// Lesson 4: a sum, from a C loop to CUB.
#pragma once

#include "app/lessons/reduction/figures.h"
#include "app/measure/driver.h"
#include "kernels/reduction/problem/sum.h"

extern Lesson reduction_lesson;

// Its sweep has a row for each size.
enum { SUM_SIZE, SUM_RATE, SUM_ERROR, SUM_COLUMNS };
enum { SUM_SMALLEST = 1 << 10, SUM_LARGEST = 1 << 26 };

// experiment.c
extern const Experiment reduction_experiment;

// view.c and tree_view.c
void reduction_draw(Canvas *canvas, Rect area, const Scene *scene);
void reduction_title(const Scene *scene, char title[TITLE_SIZE]);
void reduction_draw_tree(Canvas *canvas, Rect tree_box, Rect step_box, const Scene *scene);

// tree.c. The series "tree" has a row for each cell of each level: thread, source and value.
typedef struct {
    TreeCell cells[TREE_LEVELS][TREE_WIDTH];
    bool needed[TREE_LEVELS][TREE_WIDTH]; // it reaches the final sum
    int conflict_ways[TREE_LEVELS][TREE_WIDTH];
} Tree;

typedef struct {
    bool working[TREE_WIDTH]; // by thread
    int workers;
    bool divergent[TREE_WIDTH / 32];
    int conflict_ways;           // 1 is no conflict
    bool conflicted[TREE_WIDTH]; // by cell
} TreeStep;

// Asks the CPU runner for the record's tree and its bank conflicts, where it lacks them.
void tree_add_to_record(Record *record);

Tree tree_of(const Record *record);
TreeStep tree_step(const Tree *tree, int level);
