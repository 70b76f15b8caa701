// Builds a flower in three dimensions, lights it, and lays it over blurred foliage.
#include "app/photos/painter/painter.h"

#include "app/photos/painter/foliage.h"

typedef struct {
    int side;
    uint8_t *rgb;
    PainterImage backdrop;
} Picture;

static uint8_t encode(float light) {
    return (uint8_t)(sqrtf(clamp(light, 0, 1)) * 255 + 0.5f);
}

static void develop_row(void *context, int y, const Vec *row) {
    const Picture *picture = context;
    uint8_t *out = picture->rgb + (size_t)y * picture->side * 3;
    float step = 1 / (float)picture->side;
    for (int x = 0; x < picture->side; x++) {
        Vec colour = row[x];
        if (colour[3] < 1)
            colour +=
                painter_image_at(&picture->backdrop, ((float)x + 0.5f) * step, ((float)y + 0.5f) * step) *
                (1 - colour[3]);
        // Highlights roll off as on film, so that white petals keep their veins.
        colour = colour * 1.14f / (1 + 0.17f * colour * colour);
        for (int channel = 0; channel < 3; channel++)
            *out++ = encode(colour[channel]);
    }
}

static Noise *noise_new(Dice *dice) {
    Noise *noise = g_new(Noise, 1);
    for (int y = 0; y < NOISE_PERIOD; y++)
        for (int x = 0; x < NOISE_PERIOD; x++)
            noise->lattice[y][x] = dice_vec(dice);
    return noise;
}

static Pose choose_pose(const Form *form, Dice *dice) {
    Vec place = dice_vec(dice), angle = dice_vec(dice);
    Pose pose = painter_pose((Vec){0.5f + 0.035f * place[0], 0.5f + 0.03f * place[1], 0, 0},
                             form->zoom * (1 + 0.05f * place[2]), angle[0] * TURN / 2,
                             form->tilt * (1 + 0.25f * angle[1]), angle[2] - TURN / 4);
    // A cupped bloom rises along its axis, so its root steps back to keep the petals in the frame.
    float rise = form->outer.height + form->outer.length * sinf(form->outer.lift + form->outer.curl / 2);
    pose.origin -= pose.z * (0.7f * rise * pose.scale);
    return pose;
}

void painter_paint(uint32_t seed, int side, uint8_t *rgb) {
    Dice dice = {seed};
    dice.state = dice_bits(&dice);
    const Variety *variety = painter_variety(seed);
    Noise *noise = noise_new(&dice);
    Vec luck = dice_vec(&dice);
    Flower flower = {.form = variety->form,
                     .palette = &variety->palette,
                     .noise = noise,
                     .hue = seed < PAINTER_VARIETIES ? 0 : luck[0],
                     .dew = 22 + 8 * luck[1]};
    Look look = {.noise = noise,
                 .sun = vec_unit(vec_polar(-2.1f + 0.5f * luck[2], 0.72f, 1)),
                 .blotch_colour = vec_from_hex(variety->palette.blotch),
                 .spot_colour = vec_from_hex(variety->palette.spots)};

    Mesh mesh = painter_mesh_new(side);
    mesh.pose = choose_pose(variety->form, &dice);
    Picture picture = {.side = side, .rgb = rgb};
    picture.backdrop = painter_foliage(&flower, variety->setting, &look, &mesh.pose, side, &dice);
    painter_add_centre(&mesh, &flower, &dice);
    painter_add_petals(&mesh, &flower, &dice);
    painter_render(&mesh, &look, develop_row, &picture);

    painter_image_free(&picture.backdrop);
    painter_mesh_free(&mesh);
    g_free(noise);
}

void painter_name(uint32_t seed, char name[PAINTER_NAME_SIZE]) {
    const Variety *variety = painter_variety(seed);
    g_snprintf(name, PAINTER_NAME_SIZE, "%s %s", variety->colour_name, variety->form->name);
}
