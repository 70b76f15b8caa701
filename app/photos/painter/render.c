#include "app/photos/painter/render.h"

#include "app/photos/painter/image.h"
#include "app/photos/painter/raster.h"

// Pixel rows rasterised at a time: few enough for the samples to stay in cache.
enum { BAND_ROWS = 32 };

typedef struct {
    Look look;
    Vec halfway, shear;
    PainterImage sun_heights, sky_heights;
    float sharpness; // fades texture that is too fine for the picture
    Raster raster;
} Shader;

static const Vec TO_VIEWER = {0, 0, 1, 0};

// Blurred coverage, height and squared height as seen along `direction`: a variance shadow map.
static PainterImage height_moments(const Mesh *mesh, Vec direction, int side, float blur) {
    PainterImage image = painter_image_new(side);
    Raster raster = painter_raster_new(mesh, direction, image.side, image.side);
    painter_raster_band(&raster, 0);
    for (int i = 0; i < image.side * image.side; i++)
        if (raster.ids[i])
            image.pixels[i] = (Vec){1, raster.depths[i], raster.depths[i] * raster.depths[i], 0};
    painter_raster_free(&raster);
    painter_image_blur(&image, blur);
    return image;
}

// The share of light that reaches a point. Things less than `softness` above it dim it only in part.
static inline float exposure(const PainterImage *heights, Vec point, float softness) {
    Vec moments = painter_image_at(heights, point[0], point[1]);
    Vec mean = moments * (1 / (moments[0] + 1e-4f));
    float spread = greater(mean[2] - mean[1] * mean[1], 0) * 0.45f + softness * softness;
    float depth = greater(mean[1] - point[2], 0);
    return 1 - moments[0] * depth * depth / (spread + depth * depth);
}

static inline float power_16(float x) {
    x *= x;
    x *= x;
    x *= x;
    return x * x;
}

// One spot at most in each cell of a grid, and wholly inside it.
static inline float spot_cover(const Noise *noise, float x, float y, float density) {
    int column = (int)x, row = (int)y;
    Vec spot = noise_cell(noise, column, row);
    float dx = x - (float)column - 0.5f - 0.24f * spot[0], dy = y - (float)row - 0.5f - 0.24f * spot[1];
    float radius = 0.25f * density * (0.65f + 0.35f * spot[2]);
    return spot[3] < -0.4f ? 0 : ease(0.03f, -0.03f, sqrtf(dx * dx + dy * dy) - radius);
}

// Adds veins, streaks and markings to the colour, and their relief to the normal.
static inline void texture_petal(const Shader *shader, Vertex *at) {
    const Noise *noise = shader->look.noise;
    Vec streak = noise_at(noise, at->grain[GRAIN_VEIN] * 2.6f, at->grain[GRAIN_ALONG]) * shader->sharpness;
    float lane = at->grain[GRAIN_VEIN] + 0.05f * streak[3];
    float offset = 2 * (lane - (float)(int)lane) - 1, square = offset * offset;
    float strength = at->marks[MARK_VEINS] * shader->sharpness;
    float vein = square * square * square * strength * (0.8f + 0.4f * streak[2]);

    at->normal += at->across * (0.3f * strength * offset * (1 - square) + 0.07f * streak[0]);
    Vec colour = vec_mix(at->colour, at->colour * at->colour * 0.9f, 0.4f * vein + 0.09f * (1 + streak[1]));
    if (at->marks[MARK_BLOTCH] > -0.1f)
        colour = vec_mix(colour, shader->look.blotch_colour,
                         ease(-0.04f, 0.025f, at->marks[MARK_BLOTCH] + 0.035f * streak[2]));
    if (at->marks[MARK_SPOTS] > 0.15f)
        colour = vec_mix(colour, shader->look.spot_colour,
                         spot_cover(noise, at->grain[GRAIN_X], at->grain[GRAIN_Y], at->marks[MARK_SPOTS]));
    at->colour = colour + (colour * 0.3f + 0.07f) * power_16(at->marks[MARK_RIM]);
}

// A drop is a lens: dark towards the sun, bright on the far side, with a glint.
static Vec shade_dew(const Shader *shader, Vec colour, Vec normal, float sun) {
    float towards_sun = normal[0] * shader->look.sun[0] + normal[1] * shader->look.sun[1];
    float rim = ease(0.65f, 0.1f, normal[2]), focus = ease(0.35f, -0.45f, towards_sun);
    Vec body = vec_mix(colour * (colour * 0.4f + 0.22f), colour * 1.2f + 0.05f, focus * (1 - 0.75f * rim));
    float glint = ease(0.945f, 0.985f, vec_dot(normal, shader->halfway));
    return (body + 1.2f * glint) * (0.55f + 0.45f * sun);
}

static inline Vec shade(const Shader *shader, Material material, Vertex *at) {
    if (material == MATERIAL_PETAL)
        texture_petal(shader, at);
    Vec colour = at->colour, normal = vec_unit(at->normal);
    if (material == MATERIAL_PETAL)
        normal *= copysignf(1, normal[2]);
    float sun = exposure(&shader->sun_heights, at->position - shader->shear * at->position[2], 0.007f);
    if (material == MATERIAL_DEW)
        return shade_dew(shader, colour, normal, sun);

    float sky = exposure(&shader->sky_heights, at->position, 0.022f);
    float facing = vec_dot(normal, shader->look.sun);
    float direct = greater(facing * 0.9f + 0.1f, 0) * sun * (0.6f + 0.4f * sky);
    float gloss = power_16(vec_dot(normal, shader->halfway)) * sun;
    const Vec sunlight = {0.86f, 0.82f, 0.74f, 0}, skylight = {0.27f, 0.28f, 0.32f, 0};
    Vec light = sunlight * direct + skylight * (sky * (0.6f + 0.4f * normal[2]));
    if (material == MATERIAL_FLORET)
        return colour * (light + colour * 0.15f) + gloss * gloss * 0.06f;

    // Light in the shade has passed through other petals, so shadows are saturated and not grey.
    Vec glow = colour * ((0.14f + 0.18f * sky) * (1 - 0.6f * direct));
    return colour * (light + glow) + gloss * 0.022f;
}

static Vec shade_sample(const Shader *shader, uint32_t id, int x, int y) {
    const Raster *raster = &shader->raster;
    const Patch *patch = &g_array_index(raster->mesh->patches, Patch, (id >> RASTER_PATCH_SHIFT) - 1);
    int corners[3];
    raster_corners(patch, id, corners);
    Vec origin = raster->points[corners[0]], to_sample = (Vec){(float)x, (float)y, 0, 0} - origin;
    Vec ab = raster->points[corners[1]] - origin, ac = raster->points[corners[2]] - origin;
    float area = ab[0] * ac[1] - ab[1] * ac[0], per_area = 1 / (area + copysignf(1e-9f, area));
    float s = clamp((to_sample[0] * ac[1] - to_sample[1] * ac[0]) * per_area, 0, 1);
    float t = clamp((ab[0] * to_sample[1] - ab[1] * to_sample[0]) * per_area, 0, 1), r = 1 - s - t;

    const Vertex *vertices = &g_array_index(raster->mesh->vertices, Vertex, 0);
    const Vertex *a = &vertices[corners[0]], *b = &vertices[corners[1]], *c = &vertices[corners[2]];
    Vertex at = {.position = a->position * r + b->position * s + c->position * t,
                 .normal = a->normal * r + b->normal * s + c->normal * t,
                 .colour = a->colour * r + b->colour * s + c->colour * t,
                 .across = a->across,
                 .grain = a->grain * r + b->grain * s + c->grain * t,
                 .marks = a->marks * r + b->marks * s + c->marks * t};
    Vec colour = shade(shader, patch->material, &at);
    return colour * (Vec){1, 1, 1, 0} + (Vec){0, 0, 0, 1};
}

// A pixel has 2 × 2 samples. Those on the same sheet of the same patch share one run of the shader.
static Vec shade_pixel(const Shader *shader, int x, int y, int top) {
    const Raster *raster = &shader->raster;
    int first = 2 * (y - top) * raster->side + 2 * x;
    const int samples[4] = {first, first + 1, first + raster->side, first + raster->side + 1};
    float same_sheet = 8 / (float)raster->side;
    Vec sum = {0};
    unsigned done = 0;
    for (int i = 0; i < 4 && done != 15; i++) {
        uint32_t id = raster->ids[samples[i]];
        if (!id || done >> i & 1)
            continue;
        unsigned group = 0;
        int count = 0;
        for (int j = i; j < 4; j++) {
            unsigned joins = ((raster->ids[samples[j]] ^ id) >> RASTER_PATCH_SHIFT == 0) &
                             (fabsf(raster->depths[samples[j]] - raster->depths[samples[i]]) < same_sheet) &
                             ~done >> j;
            group |= joins << j;
            count += (int)joins;
        }
        done |= group;
        sum += shade_sample(shader, id, 2 * x + i % 2, 2 * y + i / 2) * (float)count;
    }
    return sum / 4;
}

void painter_render(const Mesh *mesh, const Look *look, RowSink *sink, void *context) {
    int side = mesh->pixels, band_rows = MIN(BAND_ROWS, side);
    Shader shader = {.look = *look,
                     .halfway = vec_unit(look->sun + TO_VIEWER),
                     .shear = look->sun / look->sun[2] - TO_VIEWER,
                     .sun_heights = height_moments(mesh, look->sun, MIN(side, 384), 0.0045f),
                     .sky_heights = height_moments(mesh, TO_VIEWER, MIN(side, 160), 0.022f),
                     .sharpness = lesser((float)side / 600, 1)};
    shader.raster = painter_raster_new(mesh, TO_VIEWER, 2 * side, 2 * band_rows);
    Vec *row = g_new(Vec, side);
    for (int top = 0; top < side; top += band_rows) {
        painter_raster_band(&shader.raster, 2 * top);
        for (int y = top; y < MIN(top + band_rows, side); y++) {
            for (int x = 0; x < side; x++)
                row[x] = shade_pixel(&shader, x, y, top);
            sink(context, y, row);
        }
    }
    g_free(row);
    painter_raster_free(&shader.raster);
    painter_image_free(&shader.sun_heights);
    painter_image_free(&shader.sky_heights);
}
