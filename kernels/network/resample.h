// Bicubic resampling along one side. The model needs it in two forms, each just as in its training.
#pragma once

#include <stdbool.h>

typedef enum {
    FOR_PICTURES, // as Pillow: it widens when it shrinks, so that no pixel is skipped
    FOR_POSITIONS // as PyTorch: four neighbours, with the edge repeated
} Resampling;

// One new value: a weighted sum of `count` old ones from `first` on.
typedef struct {
    int first, count;
    float *weights;
} Taps;

// For the `count` places from `first` on, of a side that goes from `from` values to `to`. Free with
// taps_free.
Taps *taps_make(Resampling how, int from, int to, int first, int count);
void taps_free(Taps *taps, int count);
