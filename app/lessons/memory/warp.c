#include "app/lessons/memory/memory.h"

static size_t word_of(Access a, Touch touch, int lane) {
    if (a.mode < ACCESS_TRANSPOSE_NAIVE)
        return touch == TOUCH_READ ? copy_source((size_t)lane, a.stride, a.offset) : (size_t)lane;
    if (touch == TOUCH_READ)
        return row_major(0, lane, a.columns);
    if (touch == TOUCH_SHARED)
        return (size_t)tile_source(lane, 0, tile_pitch(a.mode));
    return a.mode == ACCESS_TRANSPOSE_NAIVE ? naive_target(lane, 0, a.rows)
                                            : tile_target(lane, 0, 0, 0, a.rows);
}

WarpTouch warp_touch(Access access, Touch touch) {
    bool turned = access.mode >= ACCESS_TRANSPOSE_SHARED && touch != TOUCH_READ;
    size_t available =
        access.mode < ACCESS_TRANSPOSE_NAIVE ? access.count : (size_t)(turned ? access.rows : access.columns);
    WarpTouch warp = {.lanes = (int)MIN(available, LANES)};
    int in_bank[BANKS] = {0};
    for (int lane = 0; lane < warp.lanes; lane++) {
        size_t word = warp.word[lane] = word_of(access, touch, lane);
        warp.sectors +=
            lane == 0 || word / SECTOR_WORDS != warp.word[lane - 1] / SECTOR_WORDS; // words only rise
        warp.sector_of[lane] = warp.sectors - 1;
        in_bank[word % BANKS]++;
        warp.conflict_ways = MAX(warp.conflict_ways, in_bank[word % BANKS]);
    }
    return warp;
}
