// Lights a mesh and turns it into anti-aliased rows of pixels.
#pragma once

#include "app/photos/painter/mesh.h"

// What the shader needs beyond the mesh.
typedef struct {
    const Noise *noise;
    Vec sun; // unit vector towards the light
    Vec blotch_colour, spot_colour;
} Look;

// Receives mesh->pixels premultiplied colours for each row, from the top.
typedef void RowSink(void *context, int y, const Vec *row);

void painter_render(const Mesh *mesh, const Look *look, RowSink *sink, void *context);
