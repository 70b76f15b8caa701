// What a flower is made of, and the functions that build its parts. Lengths are in flower units
// (see Pose), angles in radians and colours 0xRRGGBB.
#pragma once

#include "kernels/painter/mesh.h"

// The outline of a petal or leaf. All but the counts are fractions of its length or width.
typedef struct {
    float widest;      // where it stops widening
    float taper;       // the width lost from there to the tip
    float cap;         // the depth of the rounded end, over the half-width
    float teeth, bite; // notches in the end, and their depth
    float ridges, relief;
    float ruffle, crumple;   // waves along the edge; creases all over
    float veins, smoothness; // a smoothness of 1 hides the veins
} Blade;

// How one petal is held.
typedef struct {
    float root, height;  // where it starts: from the axis and along it
    float length, width; // the width is from midrib to edge, over the length
    float lift, curl;    // its angle above the flat at the root, and the change by the tip
    float cup;           // how far the edges roll up
    float roll;          // a turn about the midrib, which tucks each petal under the next
} Stance;

typedef struct {
    float radius, dome; // the dome's height is over its radius
    int florets;
    float spike;  // floret length over radius
    float opened; // the outer fraction of florets that are in flower
    int pod_rays; // a seed pod in place of florets, if not 0
} Disc;

typedef struct {
    int count;
    float length, lowest, highest, curl; // the range of lifts, and the bend
    float thickness, anther_length, anther_radius;
    bool crosswise; // anthers balance across their filaments
} Stamens;

typedef struct {
    const char *name;
    int petals;
    int whorls; // 0 sets the petals in one spiral
    bool wraps; // petals curve round the axis like the sides of a bowl
    float disorder, tilt, zoom;
    Blade blade;
    Stance outer, inner;
    Disc disc;
    Stamens stamens;
} Form;

typedef struct {
    uint32_t base, middle, tip;
    uint32_t heart; // tints the inner petals, if not 0
    uint32_t stripe, blotch, spots;
    float blotch_reach;
    uint32_t eye, florets, pollen, filaments;
} Palette;

typedef enum { SETTING_GARDEN, SETTING_MEADOW, SETTING_SKY, SETTING_DUSK, SETTING_POND } Setting;

typedef struct {
    const char *colour_name;
    const Form *form;
    Setting setting;
    Palette palette;
} Variety;

typedef struct {
    const Form *form;
    const Palette *palette;
    const Noise *noise;
    float hue; // shifts the petal colours a little, from -1 to 1
    float dew; // drops for each unit of petal area
} Flower;

const Variety *painter_variety(uint32_t seed);

// Seeds below this show each variety once, in its own colours. Later ones repeat them in other shapes.
enum { PAINTER_VARIETIES = 24 };

// These draw the same random numbers however fine the mesh is.
void painter_add_petals(Mesh *mesh, const Flower *flower, Dice *dice);
void painter_add_centre(Mesh *mesh, const Flower *flower, Dice *dice);

// One petal or leaf. `inwardness` runs from 0 for the outermost petal to 1.
void painter_add_blade(Mesh *mesh, const Flower *flower, const Stance *stance, float azimuth,
                       float inwardness, Dice *dice);
