// Visibility is found at 2 × 2 samples a pixel, but each surface in a pixel is shaded only once.
#include "kernels/painter/render.h"

#include "kernels/painter/raster.h"

// Both are small enough for their data to stay in cache.
enum { BAND_ROWS = 32, BATCH_SIZE = 64 };

// Points of one material that wait to be shaded.
typedef struct {
    Vertex points[BATCH_SIZE];
    int columns[BATCH_SIZE];
    float shares[BATCH_SIZE]; // of the pixel
    int count;
} Batch;

// Neighbouring pixels mostly show the same triangle, so the last one is kept.
typedef struct {
    uint32_t id;
    Material material;
    const Vertex *a, *b, *c;
    Vec origin, weights_per_x, weights_per_y;
} Triangle;

typedef struct {
    Shader shader;
    Raster raster;
    Triangle triangle;
    Batch batches[MATERIAL_COUNT];
    Vec *row;
} Renderer;

static void flush(Renderer *renderer, Material material) {
    Batch *batch = &renderer->batches[material];
    int padded = (batch->count + 3) / 4 * 4; // points are shaded in fours
    for (int i = batch->count; i < padded; i++)
        batch->points[i] = batch->points[0];
    painter_shade(&renderer->shader, material, batch->points, padded);
    for (int i = 0; i < batch->count; i++)
        renderer->row[batch->columns[i]] +=
            (batch->points[i].colour * (Vec){1, 1, 1, 0} + (Vec){0, 0, 0, 1}) * batch->shares[i];
    batch->count = 0;
}

static inline void load_triangle(Triangle *triangle, const Raster *raster, uint32_t id) {
    const Patch *patch = &g_array_index(raster->mesh->patches, Patch, (id >> RASTER_PATCH_SHIFT) - 1);
    const Vertex *vertices = &g_array_index(raster->mesh->vertices, Vertex, 0);
    int corners[3];
    raster_corners(patch, id, corners);
    Vec origin = raster->points[corners[0]];
    Vec ab = raster->points[corners[1]] - origin, ac = raster->points[corners[2]] - origin;
    float area = ab[0] * ac[1] - ab[1] * ac[0], per_area = 1 / (area + copysignf(1e-9f, area));
    *triangle = (Triangle){.id = id,
                           .material = patch->material,
                           .a = &vertices[corners[0]],
                           .b = &vertices[corners[1]],
                           .c = &vertices[corners[2]],
                           .origin = origin,
                           .weights_per_x = (Vec){ac[1], -ab[1], 0, 0} * per_area,
                           .weights_per_y = (Vec){-ac[0], ab[0], 0, 0} * per_area};
}

static inline void queue_sample(Renderer *renderer, uint32_t id, int x, int y, float share) {
    Triangle *triangle = &renderer->triangle;
    if (triangle->id != id)
        load_triangle(triangle, &renderer->raster, id);
    Vec weights = vec_clamp(triangle->weights_per_x * ((float)x - triangle->origin[0]) +
                                triangle->weights_per_y * ((float)y - triangle->origin[1]),
                            0, 1);
    Vec s = vec_all(weights[0]), t = vec_all(weights[1]), r = 1 - s - t;
    const Vertex *a = triangle->a, *b = triangle->b, *c = triangle->c;

    Batch *batch = &renderer->batches[triangle->material];
    Vertex *point = &batch->points[batch->count];
    point->position = a->position * r + b->position * s + c->position * t;
    point->normal = a->normal * r + b->normal * s + c->normal * t;
    point->colour = a->colour * r + b->colour * s + c->colour * t;
    point->across = a->across;
    point->grain = a->grain * r + b->grain * s + c->grain * t;
    point->marks = a->marks * r + b->marks * s + c->marks * t;
    batch->columns[batch->count] = x / 2;
    batch->shares[batch->count] = share;
    if (++batch->count == BATCH_SIZE)
        flush(renderer, triangle->material);
}

// Samples are on one surface if they share a patch and are close in depth: a petal can fold over itself.
static inline void queue_pixel(Renderer *renderer, int x, int y, int top) {
    const Raster *raster = &renderer->raster;
    int upper = 2 * (y - top) * raster->stride + 2 * x, lower = upper + raster->stride;
    const uint32_t *ids = raster->ids;
    if (!(ids[upper] | ids[upper + 1] | ids[lower] | ids[lower + 1]))
        return;
    Ints id = {(int)ids[upper], (int)ids[upper + 1], (int)ids[lower], (int)ids[lower + 1]};
    Ints patch = id >> RASTER_PATCH_SHIFT;
    const float *depths = raster->depths;
    Vec depth = {depths[upper], depths[upper + 1], depths[lower], depths[lower + 1]};

    const float fold_gap = 0.01f;
    static const float SHARES[16] = {0,     0.25f, 0.25f, 0.5f,  0.25f, 0.5f,  0.5f,  0.75f,
                                     0.25f, 0.5f,  0.5f,  0.75f, 0.5f,  0.75f, 0.75f, 1};
    for (unsigned waiting = lane_bits(id != 0); waiting;) {
        int i = __builtin_ctz(waiting), sample = (i < 2 ? upper : lower) + i % 2;
        Vec gap = depth - depths[sample];
        Ints same = (patch == (int)(ids[sample] >> RASTER_PATCH_SHIFT)) & (gap * gap < fold_gap * fold_gap);
        unsigned group = (lane_bits(same) & waiting) | 1U << i;
        queue_sample(renderer, ids[sample], 2 * x + i % 2, 2 * y + i / 2, SHARES[group]);
        waiting &= ~group;
    }
}

void painter_render(Mesh *mesh, const Look *look, RowSink *sink, void *context) {
    int side = mesh->pixels, band_rows = MIN(BAND_ROWS, side);
    Renderer renderer = {.shader = painter_shader_new(mesh, look), .row = g_new(Vec, side)};
    renderer.raster = painter_raster_new(mesh, (Vec){0, 0, 1, 0}, 2 * side, 2 * band_rows);
    for (int top = 0; top < side; top += band_rows) {
        painter_raster_band(&renderer.raster, 2 * top);
        for (int y = top; y < MIN(top + band_rows, side); y++) {
            for (int x = 0; x < side; x++) {
                renderer.row[x] = vec_all(0);
                queue_pixel(&renderer, x, y, top);
            }
            for (Material material = 0; material < MATERIAL_COUNT; material++)
                flush(&renderer, material);
            sink(context, y, renderer.row);
        }
    }
    g_free(renderer.row);
    painter_raster_free(&renderer.raster);
    painter_shader_free(&renderer.shader);
}
