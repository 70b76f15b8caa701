#include "kernels/painter/foliage.h"

typedef struct {
    uint32_t shade, middle, light, bokeh;
    Palette leaf;
} Scenery;

static const Scenery SCENERIES[] = {
    [SETTING_GARDEN] =
        {0x07140c, 0x1b3d1e, 0x5c8a38, 0xd8e890, {0x1d4420, 0x2f6428, 0x477c30, .stripe = 0x4f8238}},
    [SETTING_MEADOW] =
        {0x14290e, 0x42661e, 0xa8b84c, 0xfff0a8, {0x2c5018, 0x487c24, 0x6a9630, .stripe = 0x6c9a3c}},
    [SETTING_SKY] =
        {0x1c3c24, 0x3c78a8, 0x8cc0ec, 0xe8f4ff, {0x244a1a, 0x3c7024, 0x5c8c2c, .stripe = 0x649438}},
    [SETTING_DUSK] =
        {0x070c14, 0x15302e, 0x446a58, 0xf0c888, {0x14342a, 0x24523a, 0x386c48, .stripe = 0x407450}},
    [SETTING_POND] = {0x030c14, 0x0a2834, 0x286070, 0xb0e0f0, {0x3c7034, 0x245a30, 0x33703a}},
};

static const Form LEAF = {.disorder = 1.5f, .blade = {0.4f, 0.98f, 0, 0, 0, 2, 0.03f, 0.05f, 0, 6}};
static const Form PAD = {.wraps = true, .blade = {0.99f, 0, 0, 0, 0, 15, 0.015f, 0.03f, 0, 15}};

static void paint_wash(PainterImage *image, const Scenery *scenery, const Look *look) {
    for (int row = 0; row < image->side; row++) {
        for (int column = 0; column < image->side; column++) {
            float x = ((float)column + 0.5f) / (float)image->side,
                  y = ((float)row + 0.5f) / (float)image->side;
            float sunward = (x - 0.5f) * look->sun[0] + (y - 0.5f) * look->sun[1];
            float light = 0.5f + 0.9f * sunward + 0.3f * noise_at(look->noise, 3 * x, 3 * y)[0] +
                          0.15f * noise_at(look->noise, 8 * x, 6 * y)[1];
            Vec colour =
                vec_mix(vec_from_hex(scenery->shade), vec_from_hex(scenery->middle), ease(0, 0.55f, light));
            image->pixels[row * image->side + column] =
                vec_mix(colour, vec_from_hex(scenery->light), ease(0.45f, 1.15f, light));
        }
    }
}

static void add_bokeh(PainterImage *image, Vec colour, Dice *dice) {
    float side = (float)image->side;
    for (int i = 0; i < 44; i++) {
        Vec luck = dice_vec(dice);
        float x = (0.5f + 0.55f * luck[0]) * side, y = (0.42f + 0.5f * luck[1]) * side;
        float radius = (0.036f + 0.016f * luck[2]) * side, glow = 0.5f + 0.5f * luck[3];
        Vec light = colour * (0.015f + 0.14f * glow * glow * glow);
        for (int row = (int)greater(y - radius, 0); row < (int)lesser(y + radius + 1, side); row++) {
            for (int column = (int)greater(x - radius, 0); column < (int)lesser(x + radius + 1, side);
                 column++) {
                float dx = (float)column + 0.5f - x, dy = (float)row + 0.5f - y;
                image->pixels[row * image->side + column] +=
                    light * ease(radius, radius * 0.75f, sqrtf(dx * dx + dy * dy));
            }
        }
    }
}

static void store_row(void *context, int y, const Vec *row) {
    PainterImage *image = context;
    for (int x = 0; x < image->side; x++)
        image->pixels[y * image->side + x] = row[x];
}

// Draws the mesh over the image, blurred and dimmed by distance, and frees it.
static void lay_over(PainterImage *image, Mesh *mesh, const Look *look, float blur, float brightness) {
    PainterImage layer = painter_image_new(mesh->pixels);
    painter_render(mesh, look, store_row, &layer);
    painter_mesh_free(mesh);
    painter_image_blur(&layer, blur);
    float step = 1 / (float)image->side;
    for (int y = 0; y < image->side; y++) {
        for (int x = 0; x < image->side; x++) {
            Vec over = painter_image_at(&layer, ((float)x + 0.5f) * step, ((float)y + 0.5f) * step);
            Vec *pixel = &image->pixels[y * image->side + x];
            *pixel = *pixel * (1 - over[3]) + over * brightness;
        }
    }
    painter_image_free(&layer);
}

static void add_stem(Mesh *mesh, Vec top, float radius, const Palette *leaf, Dice *dice) {
    Vec luck = dice_vec(dice);
    mesh->pose = painter_pose((Vec){0}, 1, 0, 0, 0);
    Spindle stem = {.material = MATERIAL_FLORET,
                    .from = {top[0] + 0.25f * luck[0], 1.2f, top[2] - 0.1f, 0},
                    .via = {top[0] + 0.12f * luck[1], 0.5f * top[1] + 0.6f, top[2] - 0.1f, 0},
                    .to = top,
                    .radius = radius,
                    .taper = 0.2f,
                    .from_colour = vec_from_hex(leaf->middle),
                    .to_colour = vec_from_hex(leaf->tip) * 1.3f};
    painter_mesh_add_spindle(mesh, &stem);
}

// Leaves point away from the middle of the frame, where the bloom would hide them.
static void add_leaves(Mesh *mesh, const Flower *leaf, int count, Dice *dice) {
    for (int i = 0; i < count; i++) {
        Vec place = dice_vec(dice), luck = dice_vec(dice);
        float bearing = ((float)i + 0.6f * place[0]) * TURN / (float)count;
        Vec root = (Vec){0.5f, 0.56f, 0, 0} + vec_polar(bearing, 0.3f + 0.12f * place[1], 0.08f * place[2]);
        mesh->pose = painter_pose(root, 0.42f + 0.1f * place[3], bearing + 0.8f * luck[0], 0, 0);
        Stance stance = {0, 0, 1, 0.2f + 0.07f * luck[1], 0.3f, -0.9f, 0.6f, 0.6f * luck[2]};
        painter_add_blade(mesh, leaf, &stance, 0, 0, dice);
    }
}

// A lily pad is one blade wrapped nearly all the way round its root.
static void add_pads(Mesh *mesh, const Flower *pad, Dice *dice) {
    for (int i = 0; i < 5; i++) {
        Vec luck = dice_vec(dice);
        float bearing = ((float)i + 0.3f * luck[0]) * TURN / 5;
        Vec middle = (Vec){0.5f, 0.52f, 0, 0} + vec_polar(bearing, 0.52f + 0.08f * luck[1], 0);
        middle[2] = 0.6f * (middle[1] - 0.5f) + 0.015f * (float)i;
        mesh->pose = painter_pose(middle, 0.27f + 0.05f * luck[2], 3 * luck[3], 0.6f, -TURN / 4);
        painter_add_blade(mesh, pad, &(Stance){.length = 1, .width = 2.8f, .curl = 0.1f}, 0, 0, dice);
    }
}

static void add_distant_blooms(Mesh *mesh, const Flower *flower, const Palette *leaf, Dice *dice) {
    Flower dry = *flower;
    dry.dew = 0;
    float bearing = TURN / 8 + TURN / 4 * floorf(dice_range(dice, 0, 4));
    for (int i = 0; i < 2; i++) {
        Vec luck = dice_vec(dice);
        Vec middle = (Vec){0.5f, 0.5f, 0, 0} + vec_polar(bearing + 0.25f * luck[0], 0.64f, 0.25f);
        add_stem(mesh, middle - (Vec){0, 0, 0.08f, 0}, 0.009f, leaf, dice);
        mesh->pose = painter_pose(middle, 0.14f + 0.04f * luck[1], 0, 0.6f, luck[2] - TURN / 4);
        painter_add_petals(mesh, &dry, dice);
        painter_mesh_add_dome(mesh, MATERIAL_FLORET, (Vec){0, 0, 0.03f, 0}, (Vec){0, 0, 1, 0},
                              flower->form->disc.radius, 0.6f, vec_from_hex(flower->palette->florets));
        bearing += luck[3] > 0 ? TURN / 2 : TURN / 4;
    }
}

PainterImage painter_foliage(const Flower *flower, Setting setting, const Look *look, const Pose *bloom,
                             int side, Dice *dice) {
    const Scenery *scenery = &SCENERIES[setting];
    bool pond = setting == SETTING_POND;
    Flower leaf = {.form = pond ? &PAD : &LEAF, .palette = &scenery->leaf, .noise = flower->noise};
    PainterImage image = painter_image_new(MIN(side / 2, 200));
    paint_wash(&image, scenery, look);

    if (!pond) {
        Mesh far = painter_mesh_new(MIN(image.side, 80));
        add_distant_blooms(&far, flower, &scenery->leaf, dice);
        add_leaves(&far, &leaf, setting == SETTING_SKY ? 3 : 9, dice);
        lay_over(&image, &far, look, 0.022f, 0.55f);
    }
    add_bokeh(&image, vec_from_hex(scenery->bokeh), dice);

    Mesh near = painter_mesh_new(image.side);
    if (pond) {
        add_pads(&near, &leaf, dice);
    } else {
        add_leaves(&near, &leaf, setting == SETTING_SKY ? 3 : 5, dice);
        add_stem(&near, bloom->origin + (Vec){0, 0, 0.25f, 0}, 0.017f, &scenery->leaf, dice);
    }
    lay_over(&image, &near, look, 0.007f, 0.7f);
    return image;
}
