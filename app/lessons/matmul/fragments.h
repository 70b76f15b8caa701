// Which lane of a warp holds each value of a tensor core's FP16 instruction, m16n8k16.
#pragma once

// The sums lie as the left half of A does.
static inline int lane_holding_a(int row, int column) {
    return row % 8 * 4 + column % 8 / 2;
}

static inline int lane_holding_b(int row, int column) {
    return column * 4 + row % 8 / 2;
}
