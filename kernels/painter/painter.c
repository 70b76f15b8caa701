// Builds a flower in three dimensions, lights it, and lays it over blurred foliage.
#include "kernels/painter/painter.h"

#include "kernels/painter/foliage.h"

typedef struct {
    int side;
    uint8_t *rgb;
    PainterImage backdrop;
    Vec *backdrop_row;
} Picture;

// The backdrop is scaled up in two steps: once a row down the picture, then once a pixel across it.
static void scale_backdrop_row(const Picture *picture, int y) {
    const PainterImage *backdrop = &picture->backdrop;
    float down = ((float)y + 0.5f) / (float)picture->side;
    for (int x = 0; x <= backdrop->side; x++)
        picture->backdrop_row[x] = painter_image_at(backdrop, (float)x / (float)backdrop->side, down);
}

static void develop_row(void *context, int y, const Vec *row) {
    const Picture *picture = context;
    int side = picture->side;
    uint8_t *out = picture->rgb + (size_t)y * side * 3;
    const Vec *behind = picture->backdrop_row;
    float step = (float)picture->backdrop.side / (float)side;
    scale_backdrop_row(picture, y);
    for (int x = 0; x < side; x++) {
        float across = ((float)x + 0.5f) * step;
        int left = (int)across;
        Vec colour = row[x] + vec_mix(behind[left], behind[left + 1], across - (float)left) * (1 - row[x][3]);
        // Highlights roll off as on film, so that white petals keep their veins.
        colour = colour * 1.16f / (1 + 0.2f * colour * colour);
        Ints encoded = vec_truncate(vec_sqrt(vec_clamp(colour, 0, 1)) * 255 + 0.5f);
        for (int channel = 0; channel < 3; channel++)
            *out++ = (uint8_t)encoded[channel];
    }
}

static Noise *noise_new(Dice *dice) {
    Noise *noise = g_new(Noise, 1);
    for (int i = 0; i < NOISE_PERIOD * NOISE_PERIOD; i++)
        noise->lattice[i] = dice_vec(dice);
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
                     .dew = 30 + 8 * luck[1]};
    Look look = {.noise = noise,
                 .sun = vec_unit(vec_polar(-2.1f + 0.5f * luck[2], 0.92f, 1)),
                 .blotch_colour = vec_from_hex(variety->palette.blotch),
                 .spot_colour = vec_from_hex(variety->palette.spots)};

    Mesh mesh = painter_mesh_new(side);
    mesh.pose = choose_pose(variety->form, &dice);
    Picture picture = {.side = side, .rgb = rgb};
    picture.backdrop = painter_foliage(&flower, variety->setting, &look, &mesh.pose, side, &dice);
    picture.backdrop_row = g_new(Vec, picture.backdrop.side + 1);
    painter_add_centre(&mesh, &flower, &dice);
    painter_add_petals(&mesh, &flower, &dice);
    painter_render(&mesh, &look, develop_row, &picture);

    g_free(picture.backdrop_row);
    painter_image_free(&picture.backdrop);
    painter_mesh_free(&mesh);
    g_free(noise);
}

void painter_name(uint32_t seed, char name[PAINTER_NAME_SIZE]) {
    const Variety *variety = painter_variety(seed);
    if (seed < PAINTER_VARIETIES)
        g_snprintf(name, PAINTER_NAME_SIZE, "%s %s", variety->colour_name, variety->form->name);
    else
        g_snprintf(name, PAINTER_NAME_SIZE, "%s no. %u", variety->form->name, seed + 1);
}
