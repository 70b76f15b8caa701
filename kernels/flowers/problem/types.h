// The sizes and plain data of the flower classifier, the same on the CPU and the GPU.
#pragma once

#include "base/portable.h"

C_API_BEGIN

enum {
    FLOWER_MAX_SIDE = 2048, // of a picture given to the classifier
    WORK_SIDE = 512,        // the long side of pyramid level 0, and the pitch of every level
    LEVELS = 8,             // each 1.22 times smaller than the one before, down to a quarter
    PYRAMID_ROWS = 2272,    // all levels of a square picture, stacked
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
    int first_row; // in the stacked pyramid
} Level;

// A picture gives several sets of features. The first look at a request needs only the main one.
enum {
    SET_MAIN,   // the strongest corners of every level
    SET_COARSE, // nearly all the corners of the smallest levels
    SET_FINE,   // most corners of level 0: a set for each band of rows
    FINE_BANDS = 2,
    SETS = SET_FINE + FINE_BANDS
};

// A request's features can be described as if a mirror, or a view from the side, had been undone.
typedef enum { POSE_PLAIN, POSE_MIRRORED, POSE_SLANT_0, POSE_SLANT_45, POSE_SLANT_90, POSE_SLANT_135 } Pose;

typedef struct {
    int set;
    Pose pose;
} Description;

// A request is described in all these ways: every set plain, every set mirrored, and the coarse set at each
// slant.
enum { SLANTS = 4, DESCRIPTIONS = 2 * SETS + SLANTS };

SHARED Description description_of(int number) {
    bool is_slanted = number >= 2 * SETS;
    Description description = {is_slanted ? SET_COARSE : number % SETS,
                               (Pose)(is_slanted ? POSE_SLANT_0 + number - 2 * SETS : number / SETS)};
    return description;
}

// What one level gives to one set: the `quota` strongest corners among some of its cells.
typedef struct {
    int16_t first_cell, end_cell;
    int16_t first_slot, quota;
} Share;

typedef struct {
    Level level[LEVELS];
    Share share[SETS][LEVELS];
} PyramidPlan;

typedef struct {
    int16_t x, y;    // in subpixels of level 0
    int8_t cos, sin; // the patch's direction, times DIRECTION_UNIT
    int16_t span;    // how many 256ths of a pixel of level 0 make one pixel of its own level
} Keypoint;

enum { DIRECTION_UNIT = 127 };

typedef struct __attribute__((aligned(16))) {
    uint32_t word[DESCRIPTOR_WORDS];
} Descriptor;

typedef struct {
    Descriptor descriptors[MAX_FEATURES];
    Keypoint points[MAX_FEATURES];
    int count;
    int width, height; // of level 0
} FeatureSet;

// All that the database keeps of a photo.
typedef struct {
    FeatureSet set[SETS];
    Descriptor outline; // of the whole picture, which is nearly the same in copies of it
} PhotoFeatures;

// One bit of a descriptor asks whether point a is darker than point b.
typedef struct __attribute__((aligned(4))) {
    int8_t ax, ay, bx, by;
} BitTest;

// A point of the query and the point of the photo that it matches, in 65536ths of each picture's sides.
typedef struct {
    uint16_t query_x, query_y, photo_x, photo_y;
} Link;

typedef struct {
    int photo;    // its place in the database, or NO_PHOTO
    int score;    // points that agree with the best photo, accepted or not
    int mirrored; // 1 if the query shows the photo as a mirror does
    int link_count;
    Link links[MAX_LINKS]; // an even sample of those points
} Verdict;

enum { NO_PHOTO = -1 };

// Level 0 is divided into square places. A word holds a row of them, with a bit for each.
enum { PLACE_SIDE = 16 * SUBPIXELS, PLACE_ROWS = WORK_SIDE * SUBPIXELS / PLACE_SIDE };

typedef enum { PATCH_OUT_OF_VIEW, PATCH_DIFFERS, PATCH_FOUND } PatchResult;

// What came of looking for one patch of a photo, and in which place of the query.
typedef struct {
    uint8_t result, column, row;
} Sighting;

// A photo that one try of the second look puts forward, or none.
typedef struct {
    Verdict verdict;                   // should it be accepted
    int patches;                       // of the photo
    int in_view;                       // those that the query should show
    int found;                         // those that it does show
    uint32_t found_places[PLACE_ROWS]; // where a patch was found, or a pair agrees
    Sighting sightings[MAX_FEATURES];  // one for each patch
} Candidate;

enum { UPRIGHT_TRIES = 1 + 2 * FINE_BANDS, ALL_TRIES = 2 * UPRIGHT_TRIES + SLANTS };

PyramidPlan flower_plan(int width, int height);
void flower_bit_tests(BitTest tests[DESCRIPTOR_BITS]);

C_API_END
