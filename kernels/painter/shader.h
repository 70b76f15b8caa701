// Colours points on a mesh: veins and markings, sun and sky, and soft shadows.
#pragma once

#include "kernels/painter/image.h"
#include "kernels/painter/mesh.h"

// What the shader needs beyond the mesh.
typedef struct {
    const Noise *noise;
    Vec sun; // unit vector towards the light
    Vec blotch_colour, spot_colour;
} Look;

typedef struct {
    Look look;
    Vec halfway, shear;
    PainterImage sun_heights;
    float sharpness; // fades texture that is too fine for the picture
} Shader;

// Also works out how much sky each vertex sees, and stores that in the mesh.
Shader painter_shader_new(Mesh *mesh, const Look *look);
void painter_shader_free(Shader *shader);

// Replaces the colour of each point with the light that leaves it. Points go four at a time, one to a
// lane, so `count` must be a multiple of 4.
void painter_shade(const Shader *shader, Material material, Vertex *points, int count);
