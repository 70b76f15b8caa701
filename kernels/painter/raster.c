#include "kernels/painter/raster.h"

enum { SPAN_STEP = 8 };

typedef float UnalignedVec __attribute__((vector_size(16), aligned(4), may_alias));

static const float FAR_BEHIND = -1000;

Raster painter_raster_new(const Mesh *mesh, Vec direction, int side, int band_rows) {
    int stride = side + SPAN_STEP;
    Raster raster = {.mesh = mesh,
                     .side = side,
                     .band_rows = band_rows,
                     .stride = stride,
                     .points = g_new(Vec, mesh->vertices->len),
                     .extents = g_new(Vec, mesh->patches->len),
                     .depths = g_new(float, (size_t)stride *band_rows),
                     .ids = g_new(uint32_t, (size_t)stride * band_rows)};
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

// The first sample at or after each x, kept within low to high.
static inline Ints first_samples(Vec x, int low, int high) {
    return high - vec_truncate(vec_clamp((float)high - x, 0, (float)(high - low)));
}

// Lets the nearer of the old and the new win, in the lanes that are `inside`.
static inline void fill_four(float *depths, uint32_t *ids, Ints inside, Vec depth, Vec id) {
    UnalignedVec *old_depth = (UnalignedVec *)depths, *old_id = (UnalignedVec *)ids;
    Ints wins = inside & (depth > *old_depth);
    *old_depth = vec_select(wins, depth, *old_depth);
    *old_id = vec_select(wins, id, *old_id);
}

// Where an edge crosses each of four rows narrows their spans. Both triangles on an edge work from its
// upper end, so they agree to the last bit and leave no cracks.
static inline void clip_spans(Vec from_x, Vec from_y, Vec to_y, Vec slope, int edge, Vec y, Vec *left,
                              Vec *right) {
    Vec x = from_x[edge] + (y - from_y[edge]) * slope[edge];
    Ints crosses = (y >= from_y[edge]) & (y <= to_y[edge]);
    *left = vec_min(*left, vec_select(crosses, x, *left));
    *right = vec_max(*right, vec_select(crosses, x, *right));
}

// Triangles are only a few samples across, so this works on four rows at once and avoids branches.
static void fill_triangle(const Raster *raster, int top, Vec a, Vec b, Vec c, uint32_t id) {
    Vec least = vec_min(a, vec_min(b, c)), most = vec_max(a, vec_max(b, c));
    Ints rows = first_samples((Vec){least[1], most[1], 0, 0}, top, top + raster->band_rows);
    if (rows[0] == rows[1])
        return;
    Vec plane = vec_cross(b - a, c - a);
    if (fabsf(plane[2]) < 1e-6f)
        return;
    Vec gradient = plane / -plane[2];

    Vec xs = {a[0], b[0], c[0], a[0]}, next_xs = {b[0], c[0], a[0], b[0]};
    Vec ys = {a[1], b[1], c[1], a[1]}, next_ys = {b[1], c[1], a[1], b[1]};
    Vec from_x = vec_select(ys < next_ys, xs, next_xs), to_x = vec_select(ys < next_ys, next_xs, xs);
    Vec from_y = vec_min(ys, next_ys), to_y = vec_max(ys, next_ys);
    Vec slope = (to_x - from_x) / vec_max(to_y - from_y, vec_all(1e-6f));

    // Copied, because the compiler must assume that the stores below change the raster.
    float *band_depths = raster->depths;
    uint32_t *band_ids = raster->ids;
    ptrdiff_t stride = raster->stride;
    const Ints lanes = {0, 1, 2, 3};
    Vec ids = (Vec)((Ints){0} + (int32_t)id), ramp = vec_from_ints(lanes) * gradient[0];
    for (int row = rows[0]; row < rows[1]; row += 4) {
        Vec y = vec_from_ints(lanes + row), left = vec_all(most[0]), right = vec_all(least[0]);
        for (int edge = 0; edge < 3; edge++)
            clip_spans(from_x, from_y, to_y, slope, edge, y, &left, &right);
        Ints starts = first_samples(left, 0, raster->side);
        Ints lengths = first_samples(right, 0, raster->side) - starts;
        Vec first_depths = a[2] + (vec_from_ints(starts) - a[0]) * gradient[0] + (y - a[1]) * gradient[1];
        for (int i = 0; i < MIN(4, rows[1] - row); i++) {
            ptrdiff_t at = (row + i - top) * stride + starts[i];
            float *depth_row = &band_depths[at];
            uint32_t *id_row = &band_ids[at];
            Vec depth = first_depths[i] + ramp;
            for (int x = 0; x < lengths[i]; x += SPAN_STEP) {
                fill_four(depth_row + x, id_row + x, lanes + x < lengths[i], depth, ids);
                fill_four(depth_row + x + 4, id_row + x + 4, lanes + x + 4 < lengths[i],
                          depth + 4 * gradient[0], ids);
                depth += SPAN_STEP * gradient[0];
            }
        }
    }
}

static void fill_patch(const Raster *raster, int top, const Patch *patch, uint32_t first_id) {
    float above = (float)top - 1, below = (float)(top + raster->band_rows);
    int step = raster->coarse && patch->material == MATERIAL_PETAL ? 2 : 1, columns = patch->columns;
    const Vec *points = &raster->points[patch->first_vertex];
    for (int row = 0; row < patch->rows - 1; row += step) {
        const Vec *near = &points[(ptrdiff_t)row * columns];
        const Vec *far = &points[(ptrdiff_t)MIN(row + step, patch->rows - 1) * columns];
        for (int left = 0; left < columns - 1; left += step) {
            int right = MIN(left + step, columns - 1);
            if (vec_max(vec_max(near[left], near[right]), vec_max(far[left], far[right]))[1] < above ||
                vec_min(vec_min(near[left], near[right]), vec_min(far[left], far[right]))[1] > below)
                continue;
            uint32_t id = first_id | (uint32_t)(row * columns + left) << 1;
            fill_triangle(raster, top, near[left], near[right], far[right], id);
            fill_triangle(raster, top, near[left], far[left], far[right], id | 1);
        }
    }
}

void painter_raster_band(Raster *raster, int top) {
    size_t samples = (size_t)raster->stride * raster->band_rows;
    for (size_t i = 0; i < samples; i++)
        raster->ids[i] = 0;
    for (size_t i = 0; i < samples; i++)
        raster->depths[i] = FAR_BEHIND;
    for (guint p = 0; p < raster->mesh->patches->len; p++)
        if (raster->extents[p][1] >= (float)top - 1 &&
            raster->extents[p][0] <= (float)(top + raster->band_rows))
            fill_patch(raster, top, &g_array_index(raster->mesh->patches, Patch, p),
                       (p + 1) << RASTER_PATCH_SHIFT);
}
