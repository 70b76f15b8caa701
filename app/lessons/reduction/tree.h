// How a block adds, as the CPU runner saw the rung's own code do it.
#pragma once

#include "app/lessons/reduction/reduction.h"
#include "ui/widgets/warp.h"

enum { MOST_WARPS = LARGEST_BLOCK / WARP_LANES };

// Asks the CPU runner for these figures, where the record lacks them.
void tree_add_to_record(Record *record);

// A block of two warps is small enough to draw with its values. Level 0 is its inputs.
enum { TREE_WIDTH = 64, TREE_LEVELS = 7 };

typedef struct {
    int thread, source, value; // the addition that wrote it
    bool needed;               // it reaches the final sum
} TreeCell;

typedef struct {
    TreeCell cells[TREE_LEVELS][TREE_WIDTH];
} Tree;

Tree tree_of(const Record *record);

// One step of a whole block, at the record's own knobs.
typedef struct {
    int warps;
    uint32_t adders[MOST_WARPS]; // a bit for each lane whose addition reaches the final sum
    int additions, busy_warps;
    int sources[WARP_LANES]; // the cell that each lane of warp 0 fetches, or -1
    int loads, stores;       // that its warps make of the tile
    int conflict_ways;       // 1 is no conflict
} BlockStep;

// 0 where the record has none.
int block_step_count(const Record *record);

// The steps count from 0.
BlockStep block_step(const Record *record, int step);

// Whether the additions are spread over more warps than they would fill. The last steps of any tree leave
// one warp partly idle, which no order of the threads could cure.
static inline bool step_is_divergent(const BlockStep *step) {
    return step->busy_warps > (step->additions + WARP_LANES - 1) / WARP_LANES;
}
