#include "kernels/painter/shader.h"

#include "kernels/painter/raster.h"

static const Vec TO_VIEWER = {0, 0, 1, 0};

// Four values turned on their side: of[i] holds component i of all four.
typedef struct {
    Vec of[4];
} Four;

static inline Four transpose(Vec a, Vec b, Vec c, Vec d) {
    Vec ab_low = {a[0], b[0], a[1], b[1]}, ab_high = {a[2], b[2], a[3], b[3]};
    Vec cd_low = {c[0], d[0], c[1], d[1]}, cd_high = {c[2], d[2], c[3], d[3]};
    return (Four){{{ab_low[0], ab_low[1], cd_low[0], cd_low[1]},
                   {ab_low[2], ab_low[3], cd_low[2], cd_low[3]},
                   {ab_high[0], ab_high[1], cd_high[0], cd_high[1]},
                   {ab_high[2], ab_high[3], cd_high[2], cd_high[3]}}};
}

#define GATHER(points, field) \
    transpose((points)[0].field, (points)[1].field, (points)[2].field, (points)[3].field)

static inline Vec four_dot(const Four *vectors, Vec with) {
    return vectors->of[0] * with[0] + vectors->of[1] * with[1] + vectors->of[2] * with[2];
}

static inline Vec power_16(Vec x) {
    x *= x;
    x *= x;
    x *= x;
    return x * x;
}

// Blurred coverage, height and squared height as seen along `direction`: a variance shadow map.
static PainterImage height_moments(const Mesh *mesh, Vec direction, int side, float blur) {
    PainterImage image = painter_image_new(side);
    Raster raster = painter_raster_new(mesh, direction, image.side, image.side);
    raster.coarse = true;
    painter_raster_band(&raster, 0);
    for (int y = 0; y < image.side; y++) {
        for (int x = 0; x < image.side; x++) {
            float height = raster.depths[y * raster.stride + x];
            if (raster.ids[y * raster.stride + x])
                image.pixels[y * image.side + x] = (Vec){1, height, height * height, 0};
        }
    }
    painter_raster_free(&raster);
    painter_image_blur(&image, blur);
    return image;
}

// The share of light that gets down to `height`. Things less than `softness` above dim it only in part.
static inline Vec exposure(const Four *moments, Vec height, float softness) {
    Vec per_cover = 1 / (moments->of[0] + 1e-4f), mean = moments->of[1] * per_cover;
    Vec variance = vec_max(moments->of[2] * per_cover - mean * mean, vec_all(0));
    Vec depth = vec_max(mean - height, vec_all(0));
    return 1 - moments->of[0] * depth * depth / (0.45f * variance + softness * softness + depth * depth);
}

Shader painter_shader_new(Mesh *mesh, const Look *look) {
    PainterImage sky = height_moments(mesh, TO_VIEWER, MIN(mesh->pixels, 128), 0.022f);
    for (guint i = 0; i < mesh->vertices->len; i++) {
        Vertex *vertex = &g_array_index(mesh->vertices, Vertex, i);
        Vec above = painter_image_at(&sky, vertex->position[0], vertex->position[1]);
        Four moments = transpose(above, above, above, above);
        vertex->normal[NORMAL_SKY] = exposure(&moments, vec_all(vertex->position[2]), 0.022f)[0];
    }
    painter_image_free(&sky);
    return (Shader){.look = *look,
                    .halfway = vec_unit(look->sun + TO_VIEWER),
                    .shear = look->sun / look->sun[2],
                    .sun_heights = height_moments(mesh, look->sun, MIN(mesh->pixels, 288), 0.0055f),
                    .sharpness = lesser((float)mesh->pixels / 600, 1)};
}

void painter_shader_free(Shader *shader) {
    painter_image_free(&shader->sun_heights);
}

// Bilinear samples of a grid at four places. Columns and rows wrap at `mask`.
static inline Four sample_grid(const Vec *grid, int side, int mask, Vec x, Vec y) {
    Ints column = vec_truncate(x), row = vec_truncate(y);
    Vec s = x - vec_from_ints(column), t = y - vec_from_ints(row), samples[4];
    Ints left = column & mask, right = (column + 1) & mask;
    Ints above = (row & mask) * side, below = ((row + 1) & mask) * side;
    for (int i = 0; i < 4; i++)
        samples[i] = vec_mix(vec_mix(grid[above[i] + left[i]], grid[above[i] + right[i]], s[i]),
                             vec_mix(grid[below[i] + left[i]], grid[below[i] + right[i]], s[i]), t[i]);
    return transpose(samples[0], samples[1], samples[2], samples[3]);
}

// The results wait in the fourth lane of each position.
static void find_sunlight(const Shader *shader, Vertex *points) {
    const PainterImage *map = &shader->sun_heights;
    Four position = GATHER(points, position);
    float side = (float)map->side;
    Vec x = (position.of[0] - position.of[2] * shader->shear[0]) * side - 0.5f;
    Vec y = (position.of[1] - position.of[2] * shader->shear[1]) * side - 0.5f;
    Four moments = sample_grid(map->pixels, map->side, -1, vec_clamp(x, 0, side - 1.001f),
                               vec_clamp(y, 0, side - 1.001f));
    Vec sun = exposure(&moments, position.of[2], 0.008f);
    for (int i = 0; i < 4; i++)
        points[i].position = (Vec){0, 0, 0, sun[i]};
}

// One spot at most in each cell of a grid, and wholly inside it.
static float spot_cover(const Noise *noise, float x, float y, float density) {
    int column = (int)x, row = (int)y;
    Vec spot = noise_cell(noise, column, row);
    float dx = x - (float)column - 0.5f - 0.24f * spot[0], dy = y - (float)row - 0.5f - 0.24f * spot[1];
    float radius = 0.25f * density * (0.65f + 0.35f * spot[2]);
    return spot[3] < -0.4f ? 0 : ease(0.03f, -0.03f, sqrtf(dx * dx + dy * dy) - radius);
}

// Adds veins, streaks and markings to the colours, and their relief to the normals.
static void texture_petal(const Shader *shader, Vertex *points) {
    const Look *look = &shader->look;
    Four grain = GATHER(points, grain), marks = GATHER(points, marks);
    Four streak = sample_grid(look->noise->lattice, NOISE_PERIOD, NOISE_PERIOD - 1,
                              grain.of[GRAIN_VEIN] * 2.6f, grain.of[GRAIN_ALONG]);
    Vec lane = grain.of[GRAIN_VEIN] + 0.06f * streak.of[3];
    Vec offset = 2 * (lane - vec_from_ints(vec_truncate(lane))) - 1, square = offset * offset;
    Vec strength = marks.of[MARK_VEINS] * shader->sharpness;
    Vec vein = square * square * square * strength * (0.8f + 0.6f * streak.of[2]);
    Vec slope = 0.34f * strength * offset * (1 - square) + 0.09f * shader->sharpness * streak.of[0];
    Vec deepen = 0.36f * vein + 0.11f + 0.11f * shader->sharpness * streak.of[1];
    Vec blotch = vec_ease(-0.05f, 0.03f, marks.of[MARK_BLOTCH] + 0.035f * streak.of[2]);
    Vec rim = power_16(marks.of[MARK_RIM]);

    for (int i = 0; i < 4; i++) {
        Vertex *at = &points[i];
        Vec colour = vec_mix(at->colour, at->colour * at->colour * 0.85f, deepen[i]);
        colour = vec_mix(colour, look->blotch_colour, blotch[i]);
        if (at->marks[MARK_SPOTS] > 0.15f)
            colour = vec_mix(
                colour, look->spot_colour,
                spot_cover(look->noise, at->grain[GRAIN_X], at->grain[GRAIN_Y], at->marks[MARK_SPOTS]));
        at->colour = colour + (colour * 0.2f + 0.045f) * rim[i];
        at->normal += at->across * slope[i];
    }
}

// Unit normals. Petals have two sides, so theirs turn to face the viewer.
static inline Four visible_normals(const Vertex *points, bool two_sided) {
    Four normal = GATHER(points, normal);
    Vec x = normal.of[0], y = normal.of[1], z = normal.of[2];
    Vec scale = 1 / vec_sqrt(x * x + y * y + z * z + 1e-12f);
    if (two_sided)
        scale = vec_select(z < 0, -scale, scale);
    return (Four){{x * scale, y * scale, z * scale, normal.of[NORMAL_SKY]}};
}

static void light_surface(const Shader *shader, Vertex *points, bool petal) {
    const Vec sunlight = {0.97f, 0.91f, 0.81f, 0}, skylight = {0.2f, 0.21f, 0.27f, 0};
    Four normal = visible_normals(points, petal);
    Vec sun = GATHER(points, position).of[3], sky = normal.of[NORMAL_SKY];
    Vec facing = four_dot(&normal, shader->look.sun);
    // Florets are small enough for light to soak right through them.
    float soak = petal ? 0.06f : 0.3f;
    Vec direct = vec_max(facing * (1 - soak) + soak, vec_all(0)) * sun * (0.6f + 0.4f * sky);
    Vec ambient = sky * (0.55f + 0.45f * normal.of[2]);
    Vec gloss = power_16(four_dot(&normal, shader->halfway)) * sun;
    gloss *= gloss * 0.04f;

    // Light in the shade has passed through petals, so shadows are saturated and not grey.
    Vec through = 0.3f * vec_max(-facing, vec_all(0)) * sun;
    Vec glow = (0.13f + 0.24f * sky) * (1 - 0.75f * direct) + through;
    for (int i = 0; i < 4; i++) {
        Vec colour = points[i].colour;
        Vec tint = colour * colour / (greater(colour[0], colour[2]) * 0.8f + 0.2f * colour[1] + 0.08f);
        tint = vec_min(tint, vec_all(1)) * (colour * 0.5f + 0.5f);
        points[i].colour = colour * (sunlight * direct[i] + skylight * ambient[i]) + tint * glow[i] +
                           (colour + 0.4f) * gloss[i];
    }
}

// A drop is a lens: dark towards the sun, bright on the far side, with a glint.
static void light_dew(const Shader *shader, Vertex *points) {
    Four normal = visible_normals(points, false);
    Vec towards_sun = four_dot(&normal, shader->look.sun * (Vec){1, 1, 0, 0});
    Vec focus = vec_ease(0.45f, -0.5f, towards_sun) * (1 - 0.7f * vec_ease(0.6f, 0.1f, normal.of[2]));
    Vec glint = vec_ease(0.945f, 0.985f, four_dot(&normal, shader->halfway));
    for (int i = 0; i < 4; i++) {
        Vec colour = points[i].colour;
        Vec body = vec_mix(colour * (colour * 0.3f + 0.16f), colour * 1.1f + 0.02f, focus[i]);
        points[i].colour = (body + 1.3f * glint[i]) * (0.5f + 0.5f * points[i].position[3]);
    }
}

// Short loops let the processor overlap one group of points with the next.
void painter_shade(const Shader *shader, Material material, Vertex *points, int count) {
    for (int i = 0; i < count; i += 4)
        find_sunlight(shader, &points[i]);
    if (material == MATERIAL_PETAL)
        for (int i = 0; i < count; i += 4)
            texture_petal(shader, &points[i]);
    for (int i = 0; i < count; i += 4) {
        if (material == MATERIAL_DEW)
            light_dew(shader, &points[i]);
        else
            light_surface(shader, &points[i], material == MATERIAL_PETAL);
    }
}
