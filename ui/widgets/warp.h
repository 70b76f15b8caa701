// One load or store of one warp, drawn against the sectors of global memory or the banks of shared memory.
// What the threads use is green. What is fetched for nothing, or queues at a bank, is orange.
#pragma once

#include "ui/canvas.h"

enum { WARP_LANES = 32, SECTOR_BYTES = 32, SHARED_BANKS = 32, BANK_BYTES = 4, IDLE_LANE = -1 };

// Of the orange of bytes that are fetched and not used.
#define WASTE_OPACITY 0.5

typedef struct {
    int width;                   // the bytes that each lane moves, from 1 to 16
    int64_t address[WARP_LANES]; // in bytes from the start of the array, or IDLE_LANE
    int bank_conflict_ways;      // in shared memory
} WarpAccess;

int warp_active_lanes(const WarpAccess *access);

// Fills `sectors` with the number of each one that the warp touches, rising, unless that is NULL.
int warp_sectors(const WarpAccess *access, int64_t sectors[WARP_LANES]);

// Of the bytes in those sectors. Lanes that share an address count once.
double warp_share_used(const WarpAccess *access);

// Whole pictures, with the threads on top, for a box at least 140 high. The caller gives them a heading.
void draw_warp_sectors(Canvas *canvas, Rect box, const WarpAccess *access);
void draw_warp_banks(Canvas *canvas, Rect box, const WarpAccess *access);

// The rest are their parts, for other pictures.

Rect warp_thread_box(Rect row, int lane);

// A dot for each thread, and a ring for an idle one.
void draw_warp_threads(Canvas *canvas, Rect row, const WarpAccess *access);

// A line between a thread and what it touches, which is above or below it.
void draw_warp_link(Canvas *canvas, Rect thread, Rect touched, Ink ink);

// Memory from left to right: runs of sectors, each to scale, with a marked gap between one and the next.
typedef struct {
    Rect box;
    double sector_width, gap_width;
    int run_count;
    struct {
        int64_t first;
        int sectors;
    } runs[WARP_LANES];
} SectorStrip;

enum { MOST_SECTORS_TO_SCALE = 256 };

// One run, of at most MOST_SECTORS_TO_SCALE.
SectorStrip sector_strip(Rect box, int64_t first_sector, int sectors);

// All that the warp touches: as one run where that can be seen, and otherwise with gaps.
SectorStrip sector_strip_for(Rect box, const WarpAccess *access);

// Where those bytes are. Its x is NaN where they are not on the strip.
Rect strip_place(const SectorStrip *strip, int64_t address, int bytes);

// The strip, with the sectors that any of the accesses fetch and the bytes that they use. `count` may be 0.
void draw_strip(Canvas *canvas, const SectorStrip *strip, const WarpAccess *accesses, int count);

// In a row above or below the strip: the addresses along it, or the size of its gaps.
void draw_strip_scale(Canvas *canvas, Rect row, const SectorStrip *strip);

// A link from each thread in `threads` to its place on the strip.
void draw_strip_links(Canvas *canvas, Rect threads, const SectorStrip *strip, const WarpAccess *access);
