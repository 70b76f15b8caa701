// The sizes and plain data of the flower classifier, the same on the CPU and the GPU.
#pragma once

#include "base/portable.h"

C_API_BEGIN

enum {
    FLOWER_MAX_SIDE = 2048, // of a picture given to the classifier
    WORK_SIDE = 512,        // the long side of pyramid level 0, and the pitch of every level
    LEVELS = 8,             // each 1.2 times smaller than the one before
    PYRAMID_ROWS = 2368,    // all levels of a square picture, stacked
    SUBPIXELS = 4,          // keypoints lie on a grid this much finer than level 0

    CELL = 8, // each CELL × CELL pixels put forward one corner
    CELL_PITCH = WORK_SIDE / CELL,
    LEVEL_CELLS = CELL_PITCH * CELL_PITCH,
    RANKS = 1024, // steps of corner strength

    PATCH_RADIUS = 15,
    BORDER = PATCH_RADIUS + 1,
    DESCRIPTOR_BITS = 256,
    DESCRIPTOR_WORDS = DESCRIPTOR_BITS / 32,
    MAX_FEATURES = 768,

    SHORTLIST = 8, // photos that get the geometric check
    MAX_LINKS = 24
};

// RGB8, rows unpadded, each side from 1 to FLOWER_MAX_SIDE.
typedef struct {
    const uint8_t *rgb;
    int width, height;
} RgbView;

typedef struct {
    int width, height;
    int first_row;         // in the stacked pyramid
    int first_slot, quota; // its share of MAX_FEATURES
} Level;

typedef struct {
    Level level[LEVELS];
} PyramidPlan;

typedef struct {
    int16_t x, y;     // in subpixels of level 0
    int16_t cos, sin; // the patch's direction, times 128
} Keypoint;

typedef struct __attribute__((aligned(16))) {
    uint32_t word[DESCRIPTOR_WORDS];
} Descriptor;

typedef struct {
    Descriptor descriptors[MAX_FEATURES];
    Keypoint points[MAX_FEATURES];
    int count;
    int width, height; // of level 0
} FeatureSet;

// One bit of a descriptor asks whether point a is darker than point b.
typedef struct __attribute__((aligned(4))) {
    int8_t ax, ay, bx, by;
} BitTest;

// A point of the query and the point of the photo that it matches, in 65536ths of each picture's sides.
typedef struct {
    uint16_t query_x, query_y, photo_x, photo_y;
} Link;

typedef struct {
    int photo; // its place in the database, or NO_PHOTO
    int score; // points that agree with the best photo, accepted or not
    int link_count;
    Link links[MAX_LINKS]; // an even sample of those points
} Verdict;

enum { NO_PHOTO = -1 };

PyramidPlan flower_plan(int width, int height);
void flower_bit_tests(BitTest tests[DESCRIPTOR_BITS]);

C_API_END
