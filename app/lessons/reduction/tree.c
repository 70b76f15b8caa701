#include "app/lessons/reduction/tree.h"

#include "app/measure/cpu_run.h"

// A recording keeps eight digits of a number, which is too few for the 32 bits of a warp.
enum { THREADS_IN_A_NUMBER = 16, MOST_STEPS = MOST_TREE_LEVELS - 1, TREE_CELLS = TREE_LEVELS * TREE_WIDTH };
enum { CELL_THREAD, CELL_SOURCE, CELL_VALUE, CELL_COLUMNS };

// What one thread takes in one round of a rung that adds in tiles.
enum { TILE_ELEMENTS = 16 };

static const json_t *watch_block(const Record *record, int threads, int elements_a_thread) {
    Settings one_block = record->settings;
    one_block.value[REDUCTION_BLOCK] = threads;
    one_block.value[REDUCTION_N] = threads * elements_a_thread;
    return cpu_run_watch(record->lesson, record->mode, &one_block);
}

static int note_count(const json_t *report) {
    return (int)json_array_size(json_object_get(report, "notes")) / NOTE_COLUMNS;
}

static int note_at(const json_t *report, int row, int column) {
    const json_t *notes = json_object_get(report, "notes");
    return (int)json_number_value(json_array_get(notes, row * NOTE_COLUMNS + column));
}

static void set_small_tree(Record *record, const json_t *report) {
    double cells[TREE_CELLS][CELL_COLUMNS] = {{0}};
    for (int i = 0; i < TREE_CELLS; i++)
        cells[i][CELL_THREAD] = cells[i][CELL_SOURCE] = -1;
    for (int row = 0; row < note_count(report); row++) {
        double *cell = cells[note_at(report, row, NOTE_LEVEL) * TREE_WIDTH + note_at(report, row, NOTE_CELL)];
        cell[CELL_THREAD] = note_at(report, row, NOTE_THREAD);
        cell[CELL_SOURCE] = note_at(report, row, NOTE_SOURCE);
        cell[CELL_VALUE] = note_at(report, row, NOTE_VALUE);
    }
    record_set_series(record, figure_tree, cells[0], TREE_CELLS, CELL_COLUMNS);
}

static void set_additions(Record *record, const json_t *report, int threads) {
    int steps = __builtin_ctz(threads), columns = threads / THREADS_IN_A_NUMBER;
    double adders[MOST_STEPS * LARGEST_BLOCK / THREADS_IN_A_NUMBER] = {0}, sources[MOST_STEPS * WARP_LANES];
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        sources[i] = -1;
    for (int row = 0; row < note_count(report); row++) {
        int step = note_at(report, row, NOTE_LEVEL) - 1, thread = note_at(report, row, NOTE_THREAD);
        if (step >= 0)
            adders[step * columns + thread / THREADS_IN_A_NUMBER] += 1 << thread % THREADS_IN_A_NUMBER;
        if (step >= 0 && thread < WARP_LANES)
            sources[step * WARP_LANES + thread] = note_at(report, row, NOTE_SOURCE);
    }
    record_set_series(record, figure_block_adders, adders, steps, columns);
    record_set_series(record, figure_warp_sources, sources, steps, WARP_LANES);
}

// In a tree in memory, a barrier comes before each step. The last step's thread also hands on the sum.
static void set_step_costs(Record *record, const json_t *report, int threads) {
    const Mode *mode = &record->lesson->modes[record->mode];
    const char *space = mode_has(mode, "tree", "in global memory") ? "global" : "shared";
    const json_t *requests = json_object_get(report, "requests");
    int steps = __builtin_ctz(threads);
    double costs[MOST_STEPS][COST_COLUMNS] = {{0}};
    for (size_t i = 0; i < json_array_size(requests) && !mode_has(mode, "tree", "in registers"); i++) {
        const json_t *request = json_array_get(requests, i);
        int step = request_number(request, "barriers") - 1;
        if (step < 0 || step >= steps)
            continue;
        costs[step][COST_LOADS] += request_is(request, space, "load");
        costs[step][COST_STORES] += request_is(request, space, "store");
        costs[step][COST_WAYS] = fmax(costs[step][COST_WAYS], request_number(request, "bank_conflict_ways"));
    }
    record_set_series(record, figure_step_costs, costs[0], steps, COST_COLUMNS);
}

// Nothing but the input is loaded before the first barrier.
static void set_input_loads(Record *record, const json_t *report) {
    const json_t *requests = json_object_get(report, "requests");
    int loads = 0;
    for (size_t i = 0; i < json_array_size(requests); i++) {
        const json_t *request = json_array_get(requests, i);
        if (!request_is(request, "global", "load") || request_number(request, "barriers") > 0 ||
            request_number(request, "warp") > 0)
            continue;
        record_set_figure(record, figure_input_loads, ++loads);
        record_set_figure(record, figure_input_load_bytes, request_number(request, "width"));
    }
}

// The block's sum is stored after its last barrier.
static void set_barriers(Record *record, const json_t *report) {
    const json_t *requests = json_object_get(report, "requests");
    int barriers = 0;
    for (size_t i = 0; i < json_array_size(requests); i++)
        barriers = MAX(barriers, request_number(json_array_get(requests, i), "barriers"));
    record_set_figure(record, figure_barriers, barriers);
}

void tree_add_to_record(Record *record) {
    const Mode *mode = &record->lesson->modes[record->mode];
    if (!*mode_says(mode, "tree") || block_step_count(record) > 0)
        return;
    int threads = (int)record->settings.value[REDUCTION_BLOCK];
    const json_t *small = watch_block(record, TREE_WIDTH, 1);
    const json_t *whole =
        watch_block(record, threads, mode_has(mode, "adds", "in tiles") ? TILE_ELEMENTS : 1);
    if (note_count(small) == 0 || note_count(whole) == 0)
        return;
    if (record_series(record, figure_tree)->rows == 0)
        set_small_tree(record, small);
    set_additions(record, whole, threads);
    set_step_costs(record, whole, threads);
    set_input_loads(record, whole);
    set_barriers(record, whole);
}

Tree tree_of(const Record *record) {
    const Series *rows = record_series(record, figure_tree);
    Tree tree = {0};
    for (int i = 0; i < TREE_CELLS; i++)
        tree.cells[i / TREE_WIDTH][i % TREE_WIDTH] = (TreeCell){
            series_index(rows, i, CELL_THREAD, TREE_WIDTH), series_index(rows, i, CELL_SOURCE, TREE_WIDTH),
            series_index(rows, i, CELL_VALUE, 100)};
    tree.cells[TREE_LEVELS - 1][0].needed = true;
    for (int level = TREE_LEVELS - 1; level > 0; level--) {
        TreeCell *cells = tree.cells[level], *above = tree.cells[level - 1];
        for (int cell = 0; cell < TREE_WIDTH; cell++)
            if (cells[cell].needed)
                above[cell].needed = above[cells[cell].source].needed = true;
    }
    return tree;
}

int block_step_count(const Record *record) {
    return MIN(record_series(record, figure_block_adders)->rows, MOST_STEPS);
}

BlockStep block_step(const Record *record, int step) {
    const Series *adders = record_series(record, figure_block_adders);
    const Series *sources = record_series(record, figure_warp_sources);
    const Series *costs = record_series(record, figure_step_costs);
    BlockStep block = {.warps = CLAMP(adders->columns * THREADS_IN_A_NUMBER / WARP_LANES, 1, MOST_WARPS),
                       .loads = series_index(costs, step, COST_LOADS, LARGEST_BLOCK),
                       .stores = series_index(costs, step, COST_STORES, LARGEST_BLOCK),
                       .conflict_ways = MAX(1, series_index(costs, step, COST_WAYS, WARP_LANES + 1))};
    for (int warp = 0; warp < block.warps; warp++) {
        uint32_t low = series_index(adders, step, 2 * warp, 1 << THREADS_IN_A_NUMBER);
        uint32_t high = series_index(adders, step, 2 * warp + 1, 1 << THREADS_IN_A_NUMBER);
        block.adders[warp] = high << THREADS_IN_A_NUMBER | low;
        block.additions += __builtin_popcount(block.adders[warp]);
        block.busy_warps += block.adders[warp] != 0;
    }
    for (int lane = 0; lane < WARP_LANES; lane++)
        block.sources[lane] =
            series_at(sources, step, lane) >= 0 ? series_index(sources, step, lane, LARGEST_BLOCK) : -1;
    return block;
}
