// One block's tree, as the CPU runner saw the rung's own code make it.
#include "app/lessons/reduction/reduction.h"
#include "app/measure/cpu_run.h"

enum { WARP_SIZE = 32, TREE_CELLS = TREE_LEVELS * TREE_WIDTH };

// A level's stores into shared memory come after that many barriers.
static void set_conflicts(Record *record, const json_t *requests) {
    double ways[TREE_LEVELS][TREE_WIDTH] = {{0}};
    for (size_t i = 0; i < json_array_size(requests); i++) {
        const json_t *request = json_array_get(requests, i);
        int level = request_number(request, "barriers");
        for (int lane = 0; request_is(request, "shared", "store") && level < TREE_LEVELS && lane < WARP_SIZE;
             lane++) {
            long cell = request_element(request, lane);
            if (cell >= 0 && cell < TREE_WIDTH)
                ways[level][cell] = request_number(request, "bank_conflict_ways");
        }
    }
    record_set_series(record, figure_tree_conflicts, ways[0], TREE_LEVELS, TREE_WIDTH);
}

void tree_add_to_record(Record *record) {
    if (!*mode_says(&record->lesson->modes[record->mode], "tree") ||
        record_series(record, figure_tree_conflicts)->rows > 0)
        return;
    Settings one_block = record->settings;
    one_block.value[REDUCTION_N] = one_block.value[REDUCTION_BLOCK] = TREE_WIDTH;
    const json_t *report = cpu_run_watch(record->lesson, record->mode, &one_block),
                 *notes = json_object_get(report, "notes");
    double cells[TREE_CELLS * 3];
    if (json_array_size(notes) != G_N_ELEMENTS(cells))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        cells[i] = json_number_value(json_array_get(notes, i));
    if (record_series(record, figure_tree)->rows == 0)
        record_set_series(record, figure_tree, cells, TREE_CELLS, 3);
    set_conflicts(record, json_object_get(report, "requests"));
}

Tree tree_of(const Record *record) {
    const Series *rows = record_series(record, figure_tree);
    Tree tree = {0};
    for (int i = 0; i < TREE_LEVELS * TREE_WIDTH; i++)
        tree.cells[i / TREE_WIDTH][i % TREE_WIDTH] =
            (TreeCell){series_at(rows, i, 0) >= 0 ? series_index(rows, i, 0, TREE_WIDTH) : -1,
                       series_index(rows, i, 1, TREE_WIDTH), series_index(rows, i, 2, 100)};
    for (int i = 0; i < TREE_CELLS; i++)
        tree.conflict_ways[i / TREE_WIDTH][i % TREE_WIDTH] = series_index(
            record_series(record, figure_tree_conflicts), i / TREE_WIDTH, i % TREE_WIDTH, WARP_SIZE + 1);
    tree.needed[TREE_LEVELS - 1][0] = true;
    for (int level = TREE_LEVELS - 1; level > 0; level--)
        for (int cell = 0; cell < TREE_WIDTH; cell++)
            if (tree.needed[level][cell])
                tree.needed[level - 1][cell] = tree.needed[level - 1][tree.cells[level][cell].source] = true;
    return tree;
}

TreeStep tree_step(const Tree *tree, int level) {
    TreeStep step = {.conflict_ways = 1};
    const TreeCell *cells = tree->cells[level];
    int in_warp[TREE_WIDTH / WARP_SIZE] = {0};
    for (int cell = 0; cell < TREE_WIDTH; cell++) {
        if (cells[cell].thread < 0)
            continue;
        step.working[cells[cell].thread] = true;
        step.workers++;
        in_warp[cells[cell].thread / WARP_SIZE]++;
        int ways = tree->conflict_ways[level][cell];
        step.conflicted[cell] = ways > 1;
        step.conflict_ways = MAX(step.conflict_ways, ways);
    }
    for (int warp = 0; warp < TREE_WIDTH / WARP_SIZE; warp++)
        step.divergent[warp] = in_warp[warp] > 0 && in_warp[warp] < WARP_SIZE;
    return step;
}
