// Finds the nearest triangle of a mesh at each sample of a grid.
#pragma once

#include "kernels/painter/mesh.h"

// A triangle's id holds its patch plus 1 in the high half; 0 means that nothing is there.
enum { RASTER_PATCH_SHIFT = 16 };

typedef struct {
    const Mesh *mesh;
    int side, band_rows;
    int stride;    // rows are padded, because spans are filled several samples at a time
    Vec *points;   // the vertices, in samples
    Vec *extents;  // each patch's least and greatest y
    bool coarse;   // skip every other grid line of petals: enough for a shadow, but ids only mark coverage
    float *depths; // stride × band_rows, as are the ids
    uint32_t *ids;
} Raster;

// Views the mesh along `direction`. The plane z = 0 keeps its place in the frame.
Raster painter_raster_new(const Mesh *mesh, Vec direction, int side, int band_rows);
void painter_raster_free(Raster *raster);

// Fills depths and ids for the band of rows that starts at `top`.
void painter_raster_band(Raster *raster, int top);

// Each grid cell has two triangles, which share the diagonal from its first vertex.
static inline void raster_corners(const Patch *patch, uint32_t id, int corners[3]) {
    corners[0] = patch->first_vertex + (int)((id & 0xffff) >> 1);
    corners[1] = corners[0] + (id & 1 ? patch->columns : 1);
    corners[2] = corners[0] + patch->columns + 1;
}
