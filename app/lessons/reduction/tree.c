// What a watched block's notes say about its threads, warps and banks.
#include "app/lessons/reduction/reduction.h"

enum { WARP_SIZE = 32, BANK_ROW_BYTES = 32 * 4 };

Tree tree_of(const Record *record) {
    const Series *rows = record_series(record, figure_tree);
    Tree tree = {0};
    for (int i = 0; i < TREE_LEVELS * TREE_WIDTH; i++)
        tree.cells[i / TREE_WIDTH][i % TREE_WIDTH] =
            (TreeCell){series_at(rows, i, 0) >= 0 ? series_index(rows, i, 0, TREE_WIDTH) : -1,
                       series_index(rows, i, 1, TREE_WIDTH), series_index(rows, i, 2, 100)};
    tree.needed[TREE_LEVELS - 1][0] = true;
    for (int level = TREE_LEVELS - 1; level > 0; level--)
        for (int cell = 0; cell < TREE_WIDTH; cell++)
            if (tree.needed[level][cell])
                tree.needed[level - 1][cell] = tree.needed[level - 1][tree.cells[level][cell].source] = true;
    return tree;
}

// Shared memory serves 128 bytes at a time: a warp's 4-byte cells, or half a warp's 8-byte ones.
static int sharers_of_bank(const TreeCell *cells, int cell, int cell_bytes) {
    int served_together = BANK_ROW_BYTES / cell_bytes, sharers = 0;
    for (int other = 0; other < TREE_WIDTH; other++)
        sharers += cells[other].thread >= 0 &&
                   cells[other].thread / served_together == cells[cell].thread / served_together &&
                   other % served_together == cell % served_together;
    return sharers;
}

TreeStep tree_step(const Tree *tree, int level, int cell_bytes) {
    TreeStep step = {.conflict_ways = 1};
    const TreeCell *cells = tree->cells[level];
    int in_warp[TREE_WIDTH / WARP_SIZE] = {0};
    for (int cell = 0; cell < TREE_WIDTH; cell++) {
        if (cells[cell].thread < 0)
            continue;
        step.working[cells[cell].thread] = true;
        step.workers++;
        in_warp[cells[cell].thread / WARP_SIZE]++;
        int ways = cell_bytes ? sharers_of_bank(cells, cell, cell_bytes) : 1;
        step.conflicted[cell] = ways > 1;
        step.conflict_ways = MAX(step.conflict_ways, ways);
    }
    for (int warp = 0; warp < TREE_WIDTH / WARP_SIZE; warp++)
        step.divergent[warp] = in_warp[warp] > 0 && in_warp[warp] < WARP_SIZE;
    return step;
}
