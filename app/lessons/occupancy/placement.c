// From every block's place and times to the few figures that a record keeps.
#include <stdlib.h>

#include "app/lessons/occupancy/occupancy.h"

// A record stays small, and more bars than this could not be told apart.
enum { MOST_BLOCK_TIMES = 1000 };

typedef struct {
    int multiprocessor;
    double start_ms, end_ms;
} Block;

static int by_start(const void *a, const void *b) {
    double x = ((const Block *)a)->start_ms, y = ((const Block *)b)->start_ms;
    return (x > y) - (x < y);
}

// In order of their start. A GPU's own numbers for its multiprocessors can have gaps, so they are counted off
// anew.
static Block *blocks_of(const Placement *placement) {
    uint64_t origin = UINT64_MAX;
    uint32_t highest = 0;
    for (int i = 0; i < placement->blocks; i++) {
        origin = MIN(origin, placement->stamps[i].start_ns);
        highest = MAX(highest, placement->stamps[i].multiprocessor);
    }
    g_autofree int *used_up_to = g_new0(int, highest + 1);
    for (int i = 0; i < placement->blocks; i++)
        used_up_to[placement->stamps[i].multiprocessor] = 1;
    for (uint32_t number = 1; number <= highest; number++)
        used_up_to[number] += used_up_to[number - 1];
    Block *blocks = g_new(Block, placement->blocks);
    for (int i = 0; i < placement->blocks; i++) {
        BlockStamp stamp = placement->stamps[i];
        uint64_t end_ns = MAX(stamp.end_ns, stamp.start_ns + 1); // the clock may not have ticked
        blocks[i] = (Block){MIN(used_up_to[stamp.multiprocessor], placement->multiprocessors) - 1,
                            (double)(stamp.start_ns - origin) / 1e6, (double)(end_ns - origin) / 1e6};
    }
    qsort(blocks, placement->blocks, sizeof *blocks, by_start);
    return blocks;
}

static bool runs_at(const Block *block, double ms) {
    return block->start_ms <= ms && ms < block->end_ms;
}

static int most_at_once(const Placement *placement, const Block *blocks, int multiprocessor) {
    g_autoptr(GArray) busy_until = g_array_new(false, false, sizeof(double));
    for (const Block *block = blocks; block < blocks + placement->blocks; block++)
        if (block->multiprocessor == multiprocessor)
            take_free_place(busy_until, block->start_ms, block->end_ms);
    return (int)busy_until->len;
}

int take_free_place(GArray *busy_until, double start_ms, double end_ms) {
    unsigned place = 0;
    while (place < busy_until->len && g_array_index(busy_until, double, place) > start_ms)
        place++;
    g_array_set_size(busy_until, MAX(busy_until->len, place + 1));
    g_array_index(busy_until, double, place) = end_ms;
    return (int)place;
}

static void add_moments(const Placement *placement, const Block *blocks, double length_ms, Record *record) {
    static const double shares[] = {0.1, 0.3, 0.5, 0.7, 0.9, 0.97};
    int columns = MOMENT_RUNNING + placement->multiprocessors;
    g_autofree double *rows = g_new0(double, G_N_ELEMENTS(shares) * columns);
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++) {
        double *row = &rows[i * columns], ms = row[MOMENT_MS] = shares[i] * length_ms;
        for (const Block *block = blocks; block < blocks + placement->blocks; block++) {
            row[MOMENT_ENDED] += block->end_ms <= ms;
            row[MOMENT_RUNNING + block->multiprocessor] += runs_at(block, ms);
        }
    }
    record_set_series(record, figure_moments, rows, G_N_ELEMENTS(shares), columns);
}

static void add_waves(const Placement *placement, const Block *blocks, double length_ms, Record *record) {
    double running[RUNNING_SAMPLES] = {0};
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(double));
    for (const Block *block = blocks; block < blocks + placement->blocks; block++) {
        for (int i = 0; i < RUNNING_SAMPLES; i++)
            running[i] += runs_at(block, (i + 0.5) / RUNNING_SAMPLES * length_ms);
        const double row[BLOCK_COLUMNS] = {block->multiprocessor, block->start_ms, block->end_ms};
        if (block->multiprocessor < FOLLOWED_MULTIPROCESSORS)
            g_array_append_vals(times, row, BLOCK_COLUMNS);
    }
    int rows = (int)times->len / BLOCK_COLUMNS;
    record_set_series(record, figure_blocks_running, running, RUNNING_SAMPLES, 1);
    record_set_series(record, figure_block_times, (const double *)times->data,
                      rows <= MOST_BLOCK_TIMES ? rows : 0, BLOCK_COLUMNS);
}

static void add_limits(const Placement *placement, Record *record) {
    double rows[LIMITS][RESOURCE_COLUMNS];
    for (Limit limit = 0; limit < LIMITS; limit++) {
        rows[limit][RESOURCE_HAS] = placement->has[limit];
        rows[limit][RESOURCE_TAKES] = placement->takes[limit];
        rows[limit][RESOURCE_FITS] =
            MIN(placement->fit[limit], placement->has[limit]); // "no limit" is INT_MAX
    }
    record_set_series(record, figure_block_limits, rows[0], LIMITS, RESOURCE_COLUMNS);
    record_set_figure(record, figure_multiprocessors, placement->multiprocessors);
    record_set_figure(record, figure_blocks, placement->blocks);
    record_set_figure(record, figure_resident_blocks, placement->resident);
}

void placement_add_to_record(const Placement *placement, Record *record) {
    g_autofree Block *blocks = blocks_of(placement);
    double length_ms = 0;
    int most_seen = 0;
    for (int i = 0; i < placement->blocks; i++)
        length_ms = fmax(length_ms, blocks[i].end_ms);
    for (int i = 0; i < placement->multiprocessors; i++)
        most_seen = int_max(most_seen, most_at_once(placement, blocks, i));
    record_set_figure(record, figure_most_blocks_seen, most_seen);
    record_set_figure(record, figure_watched_ms, length_ms);
    record_set_figure(record, figure_last_start_ms, blocks[placement->blocks - 1].start_ms);
    add_limits(placement, record);
    add_moments(placement, blocks, length_ms, record);
    add_waves(placement, blocks, length_ms, record);
}
