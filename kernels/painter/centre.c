// The middle of a flower: a dome of florets or a seed pod, and stamens round it.
#include "kernels/painter/flower.h"

static const Vec UP = {0, 0, 1, 0}, XYZ = {1, 1, 1, 0};

typedef struct {
    Vec foot;
    float radius, height;
} Dome;

// `out` runs from 0 at the top to 1 at the rim, evenly along the slope.
static Vec dome_point(const Dome *dome, float azimuth, float out) {
    float angle = out * 1.35f;
    return dome->foot + vec_polar(azimuth, dome->radius * sinf(angle), dome->height * cosf(angle));
}

static void add_straight(Mesh *mesh, Spindle spindle) {
    spindle.material = MATERIAL_FLORET;
    spindle.via = (spindle.from + spindle.to) / 2;
    painter_mesh_add_spindle(mesh, &spindle);
}

static void add_florets(Mesh *mesh, const Flower *flower, const Dome *dome, Dice *dice) {
    const Disc *disc = &flower->form->disc;
    Vec habit = dice_vec(dice), region = (dice_vec(dice) + 1) * (NOISE_PERIOD / 2.0f);
    int count = (int)((float)disc->florets * (1 + 0.25f * habit[0]));
    float divergence = copysignf(GOLDEN_ANGLE + 0.6f * habit[1] / (float)count, habit[2]);
    float spacing = dome->radius * (1 + 0.3f * disc->dome) / sqrtf((float)count);
    float first_open = 1 - disc->opened * (1 + 0.3f * habit[3]);
    Vec eye = vec_from_hex(flower->palette->eye), ripe = vec_from_hex(flower->palette->florets);
    Vec pollen = vec_from_hex(flower->palette->pollen);

    for (int i = 0; i < count; i++) {
        Vec shift = dice_vec(dice), luck = dice_vec(dice);
        float out = powf(((float)i + 0.5f) / (float)count, 0.55f), azimuth = divergence * (float)i;
        Vec foot = dome_point(dome, azimuth, out);

        // A smooth warp keeps the spirals, yet stops any two centres from lining up.
        Vec warp = noise_at(flower->noise, region[0] + 2.2f * foot[0] / dome->radius,
                            region[1] + 2.2f * foot[1] / dome->radius);
        bool open = out + 0.07f * warp[2] + 0.06f * luck[0] > first_open;
        foot += (warp * 0.55f + shift * (open ? 0.42f : 0.08f)) * (Vec){spacing, spacing, 0, 0};
        Vec axis = vec_unit(vec_polar(azimuth, out * (0.35f + 0.7f * disc->dome), 1) + shift * XYZ * 0.06f);
        float radius = spacing * mix(0.98f, 1.1f, out) * (1 + 0.13f * luck[1]);
        float length = radius * disc->spike * (open ? 1.7f + 0.8f * luck[2] : 1 + 0.2f * luck[2]);
        Vec colour = vec_mix(eye, ripe, ease(0.1f, 0.65f, out + 0.1f * warp[3]));
        Vec top = open && shift[3] > -0.45f ? pollen : colour;
        add_straight(mesh, (Spindle){.from = foot - axis * (radius / 2),
                                     .to = foot + axis * length,
                                     .radius = radius,
                                     .taper = disc->spike > 2 ? 0.7f : 0.15f,
                                     .lobes = open && disc->spike <= 2 ? 5 : 0,
                                     .from_colour = colour * (colour * 0.5f + 0.12f),
                                     .to_colour = top * (0.95f + 0.22f * luck[3])});
    }
}

static void add_pod_rays(Mesh *mesh, const Flower *flower, const Dome *dome, Dice *dice) {
    int rays = flower->form->disc.pod_rays + (int)dice_range(dice, -3.5f, 3.5f);
    Vec off_centre = dice_vec(dice) * (Vec){0.2f, 0.2f, 0, 0} * dome->radius;
    Vec colour = vec_from_hex(flower->palette->florets);
    for (int i = 0; i < rays; i++) {
        Vec luck = dice_vec(dice);
        float azimuth = ((float)i + 0.4f * luck[0]) * TURN / (float)rays;
        Spindle ray = {.material = MATERIAL_FLORET,
                       .from = dome_point(dome, azimuth, 0) + off_centre,
                       .via = dome_point(dome, azimuth + 0.2f * luck[3], 0.42f) + UP * (0.22f * dome->height),
                       .to = dome_point(dome, azimuth, 0.72f + 0.18f * luck[1]),
                       .radius = dome->radius * (0.07f + 0.025f * luck[2]),
                       .from_colour = colour,
                       .to_colour = colour};
        painter_mesh_add_spindle(mesh, &ray);
    }
}

static void add_stamens(Mesh *mesh, const Flower *flower, const Dome *dome, Dice *dice) {
    const Stamens *stamens = &flower->form->stamens;
    int count = (int)((float)stamens->count * dice_range(dice, 0.85f, 1.15f) + 0.5f);
    Vec filament = vec_from_hex(flower->palette->filaments), pollen = vec_from_hex(flower->palette->pollen);
    for (int i = 0; i < count; i++) {
        Vec luck = dice_vec(dice), lean = dice_vec(dice);
        float azimuth = ((float)i + 0.35f * lean[3]) * TURN / (float)count, upright = 0.5f + 0.5f * luck[0];
        float lift = mix(stamens->lowest, stamens->highest, upright), end_lift = lift + stamens->curl;
        float half = stamens->length * (0.5f + 0.09f * luck[1]) * (1 - 0.2f * upright);
        Vec from = dome_point(dome, azimuth, 1 - 0.3f * upright);
        Vec via = from + vec_polar(azimuth, cosf(lift), sinf(lift)) * half;
        Vec heading = vec_polar(azimuth + 0.25f * luck[2], cosf(end_lift), sinf(end_lift));
        Vec to = via + heading * half;
        painter_mesh_add_spindle(mesh, &(Spindle){MATERIAL_FLORET, from, via, to, stamens->thickness, 0.35f,
                                                  0, filament * filament * 0.8f, filament});

        if (stamens->crosswise)
            heading = vec_polar(azimuth + TURN / 4 + lean[2], 1, 0);
        Vec reach = vec_unit(heading + lean * XYZ * 0.4f) * (stamens->anther_length / 2);
        Vec colour = pollen * (0.92f + 0.25f * luck[3]);
        // Two halves back to back, so that both ends are round.
        for (int end = -1; end <= 1; end += 2)
            add_straight(mesh, (Spindle){.from = to,
                                         .to = to + reach * (float)end,
                                         .radius = stamens->anther_radius,
                                         .taper = 0.25f,
                                         .from_colour = colour * 0.85f,
                                         .to_colour = colour});
    }
}

void painter_add_centre(Mesh *mesh, const Flower *flower, Dice *dice) {
    const Disc *disc = &flower->form->disc;
    float radius = disc->radius * dice_range(dice, 0.96f, 1.12f);
    Dome dome = {UP * (flower->form->inner.height + 0.01f), radius, radius * disc->dome};
    Vec floor = vec_from_hex(flower->palette->eye);
    if (disc->florets) {
        floor = vec_from_hex(flower->palette->florets);
        floor *= floor * 0.2f + 0.05f;
        add_florets(mesh, flower, &dome, dice);
    }
    if (disc->pod_rays)
        add_pod_rays(mesh, flower, &dome, dice);
    painter_mesh_add_dome(mesh, MATERIAL_FLORET, dome.foot, UP, radius, disc->dome, floor);
    add_stamens(mesh, flower, &dome, dice);

    // The receptacle, which closes any gap between the roots of the petals.
    const Stance *outer = &flower->form->outer;
    Vec base = vec_from_hex(flower->palette->base);
    painter_mesh_add_dome(mesh, MATERIAL_FLORET, UP * (outer->height - 0.02f), UP, outer->root + 0.12f, 0.05f,
                          base * base * 0.5f);
}
