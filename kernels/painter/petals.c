// Petals as curved sheets. On a petal, u runs from root (0) to tip (1) and v from edge (-1) to edge (1).
#include "kernels/painter/flower.h"

enum { SPINE_STEPS = 32 };

typedef struct {
    const Flower *flower;
    Stance stance;
    float azimuth, inwardness;
    float sway, twist, brightness;
    Vec offset;                 // its own place in the noise
    Vec spine[SPINE_STEPS + 1]; // radius, height, and the cosine and sine of the lift
} Petal;

static void trace_spine(Petal *petal) {
    const Stance *stance = &petal->stance;
    float radius = stance->root, height = stance->height, step = stance->length / SPINE_STEPS;
    for (int i = 0; i <= SPINE_STEPS; i++) {
        Vec heading = vec_polar(stance->lift + stance->curl * (float)i / SPINE_STEPS, 1, 0);
        petal->spine[i] = (Vec){radius, height, heading[0], heading[1]};
        radius += heading[0] * step;
        height += heading[1] * step;
    }
}

// A cheap stand-in for |sin(πx)|. Needs x > -16.
static float arch(float x) {
    float t = x + 16 - (float)(int)(x + 16);
    return 4 * t * (1 - t);
}

static float width_at(const Blade *blade, float u) {
    float rising = lesser(u / blade->widest, 1),
          falling = greater(u - blade->widest, 0) / (1 - blade->widest);
    return mix(0.2f, 1, rising * (1 + rising * (1 - rising))) * (1 - blade->taper * falling * falling);
}

// The length of the vein at v, which shapes the petal's end.
static float reach_at(const Petal *petal, float v) {
    const Blade *blade = &petal->flower->form->blade;
    Vec wobble = noise_at(petal->flower->noise, petal->offset[0] + v * 2.2f, petal->offset[1]);
    float rounding = blade->cap * petal->stance.width * (1 - sqrtf(greater(1 - v * v, 0)));
    float notch = 1 - arch((v + 0.1f * wobble[0] + 1) * blade->teeth / 2);
    return 1 - rounding - blade->bite * notch * (1 + 0.7f * wobble[1]) -
           0.3f * blade->ruffle * (1 + wobble[2]) * (1 - v * v);
}

// How far ridges, ruffles and creases raise the sheet, over its length.
static float relief_at(const Petal *petal, float u, float v, Vec swell) {
    const Blade *blade = &petal->flower->form->blade;
    const Noise *noise = petal->flower->noise;
    Vec waves =
        noise_at(noise, petal->offset[2] + v * (1 + 4 * petal->stance.width), petal->offset[3] + u * 3.5f);
    float ridge = arch((v + 0.08f * swell[2] + 1) * blade->ridges / 2) - 0.6f;
    float height = blade->relief * ridge * width_at(blade, u) + 0.1f * petal->stance.width * swell[0] * u +
                   blade->ruffle * waves[0] * u * greater(v * v, u * u * u);
    if (blade->crumple > 0) {
        Vec creases =
            noise_at(noise, petal->offset[1] + v * 10 + waves[1], petal->offset[0] + u * 3 + waves[2]);
        height += blade->crumple * u * (creases[0] + 1.5f * fabsf(waves[3]));
    }
    return height;
}

static Vec surface_at(const Petal *petal, float u, float v) {
    const Form *form = petal->flower->form;
    const Stance *stance = &petal->stance;
    Vec swell = noise_at(petal->flower->noise, petal->offset[1] + v, petal->offset[2] + u * 2.5f);
    float along = u * reach_at(petal, v), place = clamp(along, 0, 0.9999f) * SPINE_STEPS;
    Vec spine = vec_mix(petal->spine[(int)place], petal->spine[(int)place + 1], place - (float)(int)place);

    // The cross-section is an arc, turned about the midrib.
    float half_width = stance->length * stance->width * width_at(&form->blade, u) * (1 + 0.09f * swell[1]);
    float bend = stance->cup * (1.2f - 0.5f * u) * v, square = bend * bend;
    float flat = half_width * v * (1 - square / 6 * (1 - square / 20));
    float raised = half_width * v * bend / 2 * (1 - square / 12 * (1 - square / 30));
    float roll = stance->roll + petal->twist * u * u, level = 1 / sqrtf(1 + roll * roll);
    float side = (flat - raised * roll) * level + petal->sway * stance->length * along * along;
    float up = (raised + flat * roll) * level + stance->length * relief_at(petal, u, v, swell);

    float radius = spine[0] - up * spine[3], height = spine[1] + up * spine[2];
    if (form->wraps)
        return vec_polar(petal->azimuth + side / greater(spine[0], 0.03f), radius, height);
    Vec out = vec_polar(petal->azimuth, 1, 0);
    return (Vec){out[0] * radius - out[1] * side, out[1] * radius + out[0] * side, height, 0};
}

static Vec colour_at(const Petal *petal, float u, float v) {
    const Palette *palette = petal->flower->palette;
    Vec blush = noise_at(petal->flower->noise, petal->offset[3] + v * 4, petal->offset[0] + u * 1.5f);
    float t = u + 0.09f * blush[0] + 0.14f * v * v * u;
    Vec colour = vec_mix(vec_from_hex(palette->base), vec_from_hex(palette->middle), ease(0.05f, 0.55f, t));
    colour = vec_mix(colour, vec_from_hex(palette->tip), ease(0.5f, 1.08f, t));
    if (palette->stripe) {
        float stripe = ease(0.62f, 0.05f, fabsf(v) + 0.13f * blush[1] + 0.25f * u * u) * ease(1.05f, 0.7f, u);
        colour = vec_mix(colour, vec_from_hex(palette->stripe), stripe * (2 - stripe));
    }
    if (palette->heart)
        colour = vec_mix(colour, vec_from_hex(palette->heart), 0.85f * ease(0.35f, 1.05f, petal->inwardness));

    // A shift in proportion to saturation leaves whites white.
    float hue = petal->flower->hue * fabsf(colour[0] - colour[2]);
    return colour * (Vec){1, 1 + 0.3f * hue, 1 - 0.35f * hue, 0} * (petal->brightness + 0.04f * blush[2]);
}

static Vertex vertex_at(const Petal *petal, const Pose *pose, float u, float v) {
    const Palette *palette = petal->flower->palette;
    const Stance *stance = &petal->stance;
    const Blade *blade = &petal->flower->form->blade;
    Vec drift = noise_at(petal->flower->noise, petal->offset[2] + v * 3, petal->offset[1] + u * 4);
    float half_width = stance->length * stance->width;
    Vec grain = {(v + 1) * blade->veins / 2 + 0.4f * drift[0], u * stance->length * 7,
                 u * stance->length * 15, v * half_width * width_at(blade, u) * 21};
    float blotch = palette->blotch_reach * (1 - 0.45f * v * v + 0.12f * drift[1]) - u;
    Vec marks = {palette->blotch ? blotch : -1, palette->spots ? ease(0.88f, 0.45f, u + 0.25f * v * v) : 0,
                 greater(u * u, fabsf(v)), (0.75f + 0.45f * drift[2]) * (1 - blade->smoothness)};
    return (Vertex){.position = pose_point(pose, surface_at(petal, u, v)),
                    .colour = colour_at(petal, u, v),
                    .grain = grain + petal->offset + 32,
                    .marks = marks};
}

static void set_normals(Vertex *grid, int rows, int columns) {
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            Vertex *at = &grid[row * columns + column];
            Vec along = at[row < rows - 1 ? columns : 0].position - at[row > 0 ? -columns : 0].position;
            Vec across = at[column < columns - 1].position - at[-(column > 0)].position;
            at->normal = vec_unit(vec_cross(along, across));
            at->across = vec_unit(across);
        }
    }
}

static void add_dew(Mesh *mesh, const Petal *petal, Dice *dice) {
    const Stance *stance = &petal->stance;
    float expected = petal->flower->dew * stance->length * stance->length * stance->width;
    int drops = (int)(expected * dice_range(dice, 0, 2) + 0.5f);
    for (int i = 0; i < drops; i++) {
        Vec luck = dice_vec(dice);
        float u = 0.64f + 0.26f * luck[0], v = 0.68f * luck[1], size = luck[2] * luck[2];
        Vec centre = surface_at(petal, u, v);
        Vec normal = vec_unit(
            vec_cross(surface_at(petal, u + 0.02f, v) - centre, surface_at(petal, u, v + 0.1f) - centre));
        float facing = pose_direction(&mesh->pose, normal)[2];
        float radius = 0.01f + 0.022f * size * size;
        // A drop smaller than a pixel would show only as a dark speck.
        if (fabsf(facing) > 0.55f && radius * mesh->pose.scale * (float)mesh->pixels > 1.3f)
            painter_mesh_add_dome(mesh, MATERIAL_DEW, centre, normal * copysignf(1, facing), radius, 0.75f,
                                  colour_at(petal, u, v));
    }
}

void painter_add_blade(Mesh *mesh, const Flower *flower, const Stance *stance, float azimuth,
                       float inwardness, Dice *dice) {
    Vec luck = dice_vec(dice);
    Petal petal = {.flower = flower,
                   .stance = *stance,
                   .azimuth = azimuth,
                   .inwardness = inwardness,
                   .sway = 0.08f * flower->form->disorder * luck[0],
                   .twist = (flower->form->wraps ? 0.06f : 0.45f) * flower->form->disorder * luck[1],
                   .brightness = 0.94f + 0.06f * luck[2],
                   .offset = (dice_vec(dice) + 1) * (NOISE_PERIOD / 2.0f)};
    trace_spine(&petal);

    int rows = painter_mesh_steps(mesh, stance->length, 20, 8, 28);
    int columns = painter_mesh_steps(mesh, 2 * stance->length * stance->width, 7, 7, 72) | 1;
    Vertex *grid = painter_mesh_add(mesh, MATERIAL_PETAL, rows, columns);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            // Columns crowd towards the edges, where the outline turns fastest.
            float even = 2 * (float)column / (float)(columns - 1) - 1, v = even * (1.4f - 0.4f * even * even);
            grid[row * columns + column] = vertex_at(&petal, &mesh->pose, (float)row / (float)(rows - 1), v);
        }
    }
    set_normals(grid, rows, columns);
    add_dew(mesh, &petal, dice);
}

static Stance stance_between(const Stance *a, const Stance *b, float t) {
    return (Stance){mix(a->root, b->root, t),   mix(a->height, b->height, t), mix(a->length, b->length, t),
                    mix(a->width, b->width, t), mix(a->lift, b->lift, t),     mix(a->curl, b->curl, t),
                    mix(a->cup, b->cup, t),     mix(a->roll, b->roll, t)};
}

void painter_add_petals(Mesh *mesh, const Flower *flower, Dice *dice) {
    const Form *form = flower->form;
    Vec habit = dice_vec(dice);
    float hand = copysignf(1, habit[0]),
          divergence = hand * (GOLDEN_ANGLE + dice_range(dice, -0.004f, 0.004f));
    int whorls = MAX(form->whorls, 1);
    int per_whorl = (int)((float)form->petals / (float)whorls * (1 + 0.14f * habit[1]) + 0.5f);
    int count = per_whorl * whorls;

    for (int i = 0; i < count; i++) {
        Vec size = dice_vec(dice) * form->disorder, angle = dice_vec(dice) * form->disorder;
        float inwardness = (float)i / (float)count, azimuth = divergence * (float)i + 0.1f * angle[0];
        if (form->whorls) {
            int whorl = i / per_whorl;
            inwardness = (float)whorl / (float)MAX(whorls - 1, 1);
            azimuth = ((float)i + 0.5f * (float)whorl + 0.2f * angle[0]) * TURN / (float)per_whorl;
        }
        Stance stance = stance_between(&form->outer, &form->inner, inwardness);
        float freedom = form->wraps ? 0.3f : 1;
        stance.length *= 1 + 0.09f * size[0];
        stance.width *= 1 + 0.12f * size[1] + 0.08f * habit[2];
        stance.cup += 0.35f * size[2] * freedom;
        stance.lift += 0.05f * angle[1] * freedom + 0.05f * habit[3];
        stance.curl += 0.25f * angle[2] * freedom;
        stance.roll = hand * stance.roll + 0.1f * angle[3] * freedom;
        painter_add_blade(mesh, flower, &stance, azimuth, inwardness, dice);
    }
}
