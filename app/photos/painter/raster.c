#include "app/photos/painter/raster.h"

Raster painter_raster_new(const Mesh *mesh, Vec direction, int side, int band_rows) {
    Raster raster = {.mesh = mesh,
                     .side = side,
                     .band_rows = band_rows,
                     .points = g_new(Vec, mesh->vertices->len),
                     .extents = g_new(Vec, mesh->patches->len),
                     .depths = g_new(float, (size_t)side *band_rows),
                     .ids = g_new(uint32_t, (size_t)side * band_rows)};
    Vec shear = {direction[0] / direction[2], direction[1] / direction[2], 0, 0};
    Vec scale = {(float)side, (float)side, 1, 0}, half_sample = {0.5f, 0.5f, 0, 0};
    for (guint p = 0; p < mesh->patches->len; p++) {
        const Patch *patch = &g_array_index(mesh->patches, Patch, p);
        float least = INFINITY, most = -INFINITY;
        for (int i = patch->first_vertex; i < patch->first_vertex + patch->rows * patch->columns; i++) {
            Vec position = g_array_index(mesh->vertices, Vertex, i).position;
            Vec point = (position - shear * position[2]) * scale - half_sample;
            raster.points[i] = point;
            least = lesser(least, point[1]);
            most = greater(most, point[1]);
        }
        raster.extents[p] = (Vec){least, most, 0, 0};
    }
    return raster;
}

void painter_raster_free(Raster *raster) {
    g_free(raster->points);
    g_free(raster->extents);
    g_free(raster->depths);
    g_free(raster->ids);
}

// The first sample at or after x, kept within low to high.
static inline int first_sample(float x, int low, int high) {
    return high - (int)clamp((float)high - x, 0, (float)(high - low));
}

static inline void order_by_y(Vec *a, Vec *b) {
    if ((*a)[1] > (*b)[1]) {
        Vec swapped = *a;
        *a = *b;
        *b = swapped;
    }
}

static inline float edge_slope(Vec from, Vec to) {
    return (to[0] - from[0]) / greater(to[1] - from[1], 1e-6f);
}

static void fill_triangle(const Raster *raster, int top, Vec a, Vec b, Vec c, uint32_t id) {
    int side = raster->side, bottom = top + raster->band_rows;
    int first_row = first_sample(lesser(a[1], lesser(b[1], c[1])), top, bottom);
    int end_row = first_sample(greater(a[1], greater(b[1], c[1])), top, bottom);
    if (first_row == end_row)
        return;
    order_by_y(&a, &b);
    order_by_y(&b, &c);
    order_by_y(&a, &b);
    Vec plane = vec_cross(b - a, c - a);
    if (fabsf(plane[2]) < 1e-6f)
        return;
    Vec gradient = plane / -plane[2];
    float long_slope = edge_slope(a, c), upper_slope = edge_slope(a, b), lower_slope = edge_slope(b, c);

    for (int row = first_row; row < end_row; row++) {
        float y = (float)row, long_x = a[0] + (y - a[1]) * long_slope;
        float short_x = y < b[1] ? a[0] + (y - a[1]) * upper_slope : b[0] + (y - b[1]) * lower_slope;
        int start = first_sample(lesser(long_x, short_x), 0, side);
        int end = first_sample(greater(long_x, short_x), 0, side);
        float depth = a[2] + ((float)start - a[0]) * gradient[0] + (y - a[1]) * gradient[1];
        float *depths = &raster->depths[(ptrdiff_t)(row - top) * side];
        uint32_t *ids = &raster->ids[(ptrdiff_t)(row - top) * side];
        for (int x = start; x < end; x++) {
            if (depth > depths[x]) {
                depths[x] = depth;
                ids[x] = id;
            }
            depth += gradient[0];
        }
    }
}

void painter_raster_band(Raster *raster, int top) {
    for (int i = 0; i < raster->side * raster->band_rows; i++) {
        raster->depths[i] = -INFINITY;
        raster->ids[i] = 0;
    }
    float above = (float)top - 1, below = (float)(top + raster->band_rows);
    for (guint p = 0; p < raster->mesh->patches->len; p++) {
        if (raster->extents[p][1] < above || raster->extents[p][0] > below)
            continue;
        const Patch *patch = &g_array_index(raster->mesh->patches, Patch, p);
        for (int row = 0; row < patch->rows - 1; row++) {
            for (int cell = row * patch->columns; cell < (row + 1) * patch->columns - 1; cell++) {
                const Vec *near = &raster->points[patch->first_vertex + cell], *far = near + patch->columns;
                if (greater(greater(near[0][1], near[1][1]), greater(far[0][1], far[1][1])) < above ||
                    lesser(lesser(near[0][1], near[1][1]), lesser(far[0][1], far[1][1])) > below)
                    continue;
                uint32_t id = (p + 1) << RASTER_PATCH_SHIFT | (uint32_t)cell << 1;
                fill_triangle(raster, top, near[0], near[1], far[1], id);
                fill_triangle(raster, top, near[0], far[0], far[1], id | 1);
            }
        }
    }
}
