// The files by which the test of the flower stages and its fixture talk.
#pragma once

#include "kernels/flowers/problem/backend.h"

// A picture's long side is always scaled to WORK_SIDE, so it takes a flat one to be quick.
enum { FLOWER_PHOTOS = 2, FLOWER_WIDTH = 150, FLOWER_MOST_HEIGHT = 150 };

// The file "question".
typedef struct {
    PhotoFeatures photos[FLOWER_PHOTOS];
    uint8_t rgb[FLOWER_WIDTH * FLOWER_MOST_HEIGHT * 3];
    int height; // how many of its rows to classify
    bool first_look_only;
    int filler; // photos of a few random features that come before the others. An index picks FLOWER_PHOTOS
    char ladder[4096]; // the paths of the GPU rungs up to the one to run, apart by spaces
} FlowerQuestion;

// The file "answer".
typedef struct {
    bool has_stages; // false at a rung that frees its buffers
    Workspace work;
    uint32_t matches[FLOWER_PHOTOS][MAX_FEATURES];
    Verdict verdict;
} FlowerAnswer;
