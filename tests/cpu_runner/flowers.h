// The files by which the test of the flower stages and its fixture talk.
#pragma once

#include "kernels/flowers/backend.h"

// A picture's long side is always scaled to WORK_SIDE, so it takes a flat one to be quick.
enum { FLOWER_PHOTOS = 2, FLOWER_WIDTH = 150, FLOWER_HEIGHT = 27 };

// The file "question".
typedef struct {
    FeatureSet photos[FLOWER_PHOTOS];
    uint8_t rgb[FLOWER_WIDTH * FLOWER_HEIGHT * 3];
    int height; // how many of its rows to classify
    Rung rung;
} FlowerQuestion;

// The file "answer".
typedef struct {
    Workspace work;
    uint32_t matches[FLOWER_PHOTOS][MAX_FEATURES];
    Verdict verdict;
} FlowerAnswer;
