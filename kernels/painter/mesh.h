// A scene is a list of patches, each a grid of vertices. In the frame, x and y run from 0 to 1 and z
// points at the viewer.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "kernels/painter/vec.h"

typedef enum { MATERIAL_PETAL, MATERIAL_FLORET, MATERIAL_DEW, MATERIAL_COUNT } Material;

// The lanes of Vertex.grain, and those of Vertex.marks.
enum { GRAIN_VEIN, GRAIN_ALONG, GRAIN_X, GRAIN_Y };
enum { MARK_BLOTCH, MARK_SPOTS, MARK_RIM, MARK_VEINS };

// The spare lane of a normal holds the share of the sky that the vertex sees.
enum { NORMAL_SKY = 3 };

typedef struct {
    Vec position, normal, colour;
    Vec across; // petals only from here: the unit tangent that crosses the veins
    Vec grain;  // texture coordinates: one pair follows the veins, the other lies flat
    Vec marks;  // how strong each marking is
} Vertex;

typedef struct {
    Material material;
    int first_vertex, rows, columns;
} Patch;

// Where a flower's own axes lie in the frame. It faces along z and its petals are about 1 long.
typedef struct {
    Vec origin, x, y, z;
    float scale;
} Pose;

typedef struct {
    GArray *vertices, *patches;
    Pose pose;  // applies to the patches added next
    int pixels; // the side it will be drawn at, which sets how fine the grids are
} Mesh;

// A round body along a quadratic Bézier curve: a floret, a filament, an anther, a stem or a drop.
typedef struct {
    Material material;
    Vec from, via, to;
    float radius;
    float taper; // the fraction of the radius lost by the far end
    int lobes;   // flutes, if not 0
    Vec from_colour, to_colour;
} Spindle;

Mesh painter_mesh_new(int pixels);
void painter_mesh_free(Mesh *mesh);

// Turns a flower by `spin` about its axis, then leans it by `tilt` towards the direction `heading`.
Pose painter_pose(Vec origin, float scale, float spin, float tilt, float heading);

// How many grid lines a length in flower units needs, for one about every `spacing` pixels.
int painter_mesh_steps(const Mesh *mesh, float length, float spacing, int least, int most);

// Returns rows × columns vertices to fill in, valid until the next patch is added.
Vertex *painter_mesh_add(Mesh *mesh, Material material, int rows, int columns);

void painter_mesh_add_spindle(Mesh *mesh, const Spindle *spindle);

// Half a ball, squashed to `height` times its radius.
void painter_mesh_add_dome(Mesh *mesh, Material material, Vec centre, Vec axis, float radius, float height,
                           Vec colour);

static inline Vec pose_direction(const Pose *pose, Vec local) {
    return pose->x * local[0] + pose->y * local[1] + pose->z * local[2];
}

static inline Vec pose_point(const Pose *pose, Vec local) {
    return pose->origin + pose_direction(pose, local) * pose->scale;
}
