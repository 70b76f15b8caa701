// The forms of flower, and the colours each comes in. flower.h gives the order of the fields.
#include "kernels/painter/flower.h"

// clang-format off
//             widest taper  cap  teeth  bite  ridges relief  ruffle crumple veins smoothness
//             root  height length width  lift   curl   cup   roll
static const Form DAHLIA = {
    "dahlia", .petals = 120, .disorder = 0.6f, .tilt = 0.3f, .zoom = 0.53f,
    .blade = {0.62f, 0.84f, 0.4f, 0, 0, 3, 0.014f, 0.012f, 0, 9},
    .outer = {0.3f, -0.16f, 0.68f, 0.24f, 0.05f, -0.25f, 0.9f, 0},
    .inner = {0.03f, 0.16f, 0.18f, 0.36f, 1.1f, 0.8f, 2.1f, 0},
    .disc = {0.05f, 1, 24, 2.2f}};

static const Form SUNFLOWER = {
    "sunflower", .petals = 48, .whorls = 2, .disorder = 1.2f, .tilt = 0.35f, .zoom = 0.49f,
    .blade = {0.42f, 0.95f, 0.1f, 0, 0, 3, 0.016f, 0.035f, 0, 9},
    .outer = {0.35f, -0.04f, 0.68f, 0.155f, 0.12f, -0.35f, 0.3f, 0.15f},
    .inner = {0.35f, 0, 0.6f, 0.16f, 0.4f, -0.5f, 0.4f, 0.15f},
    .disc = {0.39f, 0.3f, 750, 0.8f, 0.3f}};

static const Form WATER_LILY = {
    "water lily", .petals = 36, .disorder = 0.6f, .tilt = 0.6f, .zoom = 0.56f,
    .blade = {0.5f, 0.93f, 0.15f, 0, 0, 2, 0.006f, 0.008f, 0, 13},
    .outer = {0.1f, -0.1f, 0.92f, 0.19f, -0.1f, 0.25f, 0.7f, 0},
    .inner = {0.14f, 0, 0.58f, 0.22f, 0.65f, 0.55f, 1.0f, 0},
    .disc = {0.12f, 0.4f, 50, 1},
    .stamens = {110, 0.24f, 0.75f, 1.35f, 0.45f, 0.012f, 0.08f, 0.011f}};

static const Form POPPY = {
    "poppy", .petals = 6, .whorls = 2, .wraps = true, .disorder = 1, .tilt = 0.4f, .zoom = 0.53f,
    .blade = {0.95f, 0, 0.42f, 7, 0.012f, 5, 0.01f, 0.075f, 0.024f, 46},
    .outer = {0.04f, -0.07f, 1.03f, 0.86f, 0.15f, 0.4f, 0, 0.05f},
    .inner = {0.04f, 0, 0.9f, 0.62f, 0.33f, 0.55f, 0.05f, 0.12f},
    .disc = {0.115f, 1.3f, .pod_rays = 10},
    .stamens = {150, 0.2f, 0.55f, 1.1f, 0.3f, 0.0035f, 0.024f, 0.009f}};

static const Form DAISY = {
    "daisy", .petals = 36, .whorls = 2, .disorder = 1, .tilt = 0.42f, .zoom = 0.49f,
    .blade = {0.6f, 0.35f, 0.9f, 3, 0.018f, 3, 0.014f, 0.016f, 0, 6},
    .outer = {0.2f, -0.04f, 0.8f, 0.125f, 0.12f, -0.4f, -0.4f, 0.15f},
    .inner = {0.2f, 0, 0.76f, 0.125f, 0.28f, -0.42f, -0.4f, 0.15f},
    .disc = {0.26f, 0.55f, 430, 0.7f, 0.28f}};

static const Form ANEMONE = {
    "anemone", .petals = 10, .whorls = 2, .disorder = 0.9f, .tilt = 0.35f, .zoom = 0.5f,
    .blade = {0.85f, 0.06f, 0.85f, 3, 0.012f, 5, 0.01f, 0.05f, 0.007f, 26},
    .outer = {0.06f, -0.09f, 0.97f, 0.41f, 0.08f, 0.3f, 0.35f, 0.12f},
    .inner = {0.06f, 0, 0.84f, 0.41f, 0.2f, 0.4f, 0.4f, 0.16f},
    .disc = {0.15f, 1, 260, 0.8f},
    .stamens = {170, 0.19f, 0.4f, 1.0f, 0.3f, 0.0035f, 0.022f, 0.0095f}};

static const Form LILY = {
    "lily", .petals = 6, .whorls = 2, .disorder = 0.8f, .tilt = 0.35f, .zoom = 0.51f,
    .blade = {0.48f, 0.97f, 0.05f, 0, 0, 2, 0.028f, 0.085f, 0.004f, 17},
    .outer = {0.02f, -0.36f, 1.25f, 0.2f, 0.95f, -1.6f, 0.3f, 0},
    .inner = {0.02f, -0.3f, 1.22f, 0.26f, 1.05f, -1.6f, 0.35f, 0},
    .disc = {0.05f, 1.5f},
    .stamens = {7, 0.8f, 1.12f, 1.38f, -0.35f, 0.013f, 0.13f, 0.023f, true}};

static const Form COSMOS = {
    "cosmos", .petals = 8, .whorls = 1, .disorder = 0.9f, .tilt = 0.42f, .zoom = 0.52f,
    .blade = {0.8f, 0.08f, 0.6f, 4, 0.05f, 4, 0.028f, 0.035f, 0.003f, 16},
    .outer = {0.1f, 0, 0.94f, 0.34f, 0.3f, -0.25f, 0.1f, 0.2f},
    .inner = {0.1f, 0, 0.94f, 0.34f, 0.3f, -0.25f, 0.1f, 0.2f},
    .disc = {0.17f, 0.6f, 130, 1.3f, 0.45f}};

static const Form GAZANIA = {
    "gazania", .petals = 19, .whorls = 2, .disorder = 0.7f, .tilt = 0.3f, .zoom = 0.5f,
    .blade = {0.55f, 0.82f, 0.35f, 0, 0, 2, 0.014f, 0.012f, 0, 9},
    .outer = {0.15f, -0.03f, 0.87f, 0.17f, 0.25f, -0.45f, 0.3f, 0.08f},
    .inner = {0.15f, 0, 0.85f, 0.17f, 0.38f, -0.5f, 0.3f, 0.08f},
    .disc = {0.19f, 0.35f, 200, 1.1f, 0.4f}};

static const Form ROSE = {
    "rose", .petals = 28, .wraps = true, .disorder = 0.8f, .tilt = 0.28f, .zoom = 0.52f,
    .blade = {0.7f, 0.02f, 0.42f, 2, 0.012f, 2, 0.004f, 0.04f, 0.001f, 30, 0.6f},
    .outer = {0.3f, -0.32f, 0.8f, 0.76f, 0.85f, -1.25f, -0.1f, 0.04f},
    .inner = {0.03f, -0.05f, 0.34f, 0.36f, 1.45f, 0.35f, 0, 0.1f},
    .disc = {0.06f, 3}};

static const Form ASTER = {
    "aster", .petals = 105, .whorls = 3, .disorder = 1.3f, .tilt = 0.38f, .zoom = 0.49f,
    .blade = {0.6f, 0.4f, 1, 0, 0, 2, 0.005f, 0.01f, 0, 4},
    .outer = {0.19f, -0.05f, 0.8f, 0.056f, 0.1f, -0.3f, 0.4f, 0.1f},
    .inner = {0.19f, 0, 0.64f, 0.064f, 0.45f, -0.35f, 0.5f, 0.1f},
    .disc = {0.22f, 0.5f, 220, 1.3f, 0.5f}};

static const Form ZINNIA = {
    "zinnia", .petals = 72, .disorder = 0.8f, .tilt = 0.35f, .zoom = 0.53f,
    .blade = {0.8f, 0.1f, 0.85f, 2, 0.022f, 3, 0.012f, 0.018f, 0, 9},
    .outer = {0.16f, -0.12f, 0.84f, 0.19f, 0.1f, -0.4f, -0.4f, 0.05f},
    .inner = {0.13f, 0.1f, 0.26f, 0.3f, 0.8f, -0.6f, 0.6f, 0.05f},
    .disc = {0.16f, 0.8f, 80, 1.3f, 0.25f}};

static const Form CLEMATIS = {
    "clematis", .petals = 8, .whorls = 2, .disorder = 0.9f, .tilt = 0.3f, .zoom = 0.51f,
    .blade = {0.52f, 0.97f, 0.05f, 0, 0, 4, 0.016f, 0.075f, 0.007f, 18},
    .outer = {0.04f, -0.06f, 1, 0.29f, 0.15f, -0.35f, 0.1f, 0.05f},
    .inner = {0.04f, 0, 0.98f, 0.28f, 0.25f, -0.35f, 0.15f, 0.05f},
    .disc = {0.08f, 1.2f, 50, 3.5f},
    .stamens = {90, 0.22f, 0.4f, 1.15f, 0.35f, 0.0065f, 0.07f, 0.008f}};

static const Form CAMELLIA = {
    "camellia", .petals = 48, .disorder = 0.6f, .tilt = 0.35f, .zoom = 0.54f,
    .blade = {0.78f, 0.15f, 0.75f, 2, 0.014f, 2, 0.006f, 0.03f, 0.002f, 18, 0.45f},
    .outer = {0.12f, -0.14f, 0.88f, 0.35f, 0.1f, -0.25f, 0.3f, 0.04f},
    .inner = {0.02f, 0.1f, 0.19f, 0.5f, 0.95f, 0.6f, 1.2f, 0.1f},
    .disc = {0.04f, 1, 16, 2.2f}};

static const Form CONEFLOWER = {
    "coneflower", .petals = 19, .whorls = 2, .disorder = 1.2f, .tilt = 0.68f, .zoom = 0.52f,
    .blade = {0.5f, 0.45f, 0.6f, 2, 0.035f, 3, 0.012f, 0.015f, 0, 8},
    .outer = {0.24f, -0.03f, 0.82f, 0.14f, 0, -0.65f, -0.5f, 0.1f},
    .inner = {0.24f, 0, 0.8f, 0.14f, 0.14f, -0.65f, -0.5f, 0.1f},
    .disc = {0.29f, 0.95f, 330, 2.8f, 0.6f}};

static const Form GERBERA = {
    "gerbera", .petals = 84, .whorls = 3, .disorder = 0.7f, .tilt = 0.33f, .zoom = 0.49f,
    .blade = {0.65f, 0.35f, 1, 2, 0.012f, 3, 0.007f, 0.01f, 0, 6},
    .outer = {0.2f, -0.06f, 0.82f, 0.095f, 0.1f, -0.3f, -0.3f, 0.15f},
    .inner = {0.2f, 0, 0.6f, 0.115f, 0.35f, -0.4f, -0.2f, 0.15f},
    .disc = {0.24f, 0.3f, 380, 1, 0.3f},
    .stamens = {130, 0.11f, 0.45f, 0.95f, -0.2f, 0.012f, 0.03f, 0.011f}};

// Petal colours come first, from base to tip. Neighbours differ in form, colour and setting.
static const Variety VARIETIES[PAINTER_VARIETIES] = {
    {"coral", &DAHLIA, SETTING_DUSK, {0xd81840, 0xff5c48, 0xffc890, .heart = 0xf04858,
        .eye = 0xc8a030, .florets = 0xe85040}},
    {"golden", &SUNFLOWER, SETTING_SKY, {0xf08800, 0xffc010, 0xffd830,
        .eye = 0x707024, .florets = 0x7c4418, .pollen = 0xd08c1c}},
    {"pink", &WATER_LILY, SETTING_POND, {0xfff4d8, 0xffc4dc, 0xf8589c,
        .eye = 0xf0a010, .florets = 0xffc020, .pollen = 0xffd838, .filaments = 0xffb820}},
    {"blue", &ANEMONE, SETTING_MEADOW, {0x4038c0, 0x4850dc, 0x94a4fc, .blotch = 0xf0f0ff, .blotch_reach = 0.36f,
        .eye = 0x383060, .florets = 0x201c40, .pollen = 0x28224c, .filaments = 0x5848b0}},
    {"scarlet", &POPPY, SETTING_GARDEN, {0xc01010, 0xf02814, 0xff5028, .blotch = 0x200c20, .blotch_reach = 0.33f,
        .eye = 0x9cb468, .florets = 0x482040, .pollen = 0x8c8478, .filaments = 0x38183c}},
    {"white", &DAISY, SETTING_MEADOW, {0xe4e8b8, 0xf4f4f4, 0xf8f6ff,
        .eye = 0xc8c020, .florets = 0xffb810, .pollen = 0xffd028}},
    {"stargazer", &LILY, SETTING_DUSK, {0xd8f090, 0xf890b8, 0xfff0f4, .stripe = 0xe02870, .spots = 0x780828,
        .blotch = 0xc8dc70, .blotch_reach = 0.2f,
        .eye = 0x98c050, .florets = 0xc8dc70, .pollen = 0xc85414, .filaments = 0xd8ecb0}},
    {"flame", &GAZANIA, SETTING_GARDEN, {0xffa010, 0xffc018, 0xffdc40, .stripe = 0xd82c10,
        .blotch = 0x28100c, .blotch_reach = 0.23f, .eye = 0xd87810, .florets = 0xf8a010, .pollen = 0xffd030}},
    {"violet", &ASTER, SETTING_MEADOW, {0x7040c8, 0x9c70e8, 0xc0a0f8,
        .eye = 0xb8b828, .florets = 0xf0a018, .pollen = 0xffd438}},
    {"amber", &ROSE, SETTING_GARDEN, {0xf04818, 0xff8c30, 0xffe098, .heart = 0xffa850,
        .eye = 0xe08020, .florets = 0xffb038}},
    {"magenta", &COSMOS, SETTING_SKY, {0xa80c60, 0xe848a4, 0xf8a0dc, .blotch = 0xa00c50, .blotch_reach = 0.24f,
        .eye = 0xe0a818, .florets = 0xe89810, .pollen = 0xffd830}},
    {"orange", &GERBERA, SETTING_DUSK, {0xd83404, 0xff7010, 0xffac40,
        .eye = 0x281410, .florets = 0x6c2c10, .pollen = 0xffb838, .filaments = 0xff7820}},
    {"purple", &CLEMATIS, SETTING_GARDEN, {0x6830b8, 0x7c48d8, 0xa080ec, .stripe = 0xa82898,
        .eye = 0xd8e090, .florets = 0xf0ecb8, .pollen = 0xf8e8a8, .filaments = 0xf8f4e0}},
    {"crimson", &ZINNIA, SETTING_MEADOW, {0x700418, 0xc00c2c, 0xf84860,
        .eye = 0x581018, .florets = 0x98281c, .pollen = 0xffd020}},
    {"ivory", &CAMELLIA, SETTING_DUSK, {0xf8dc98, 0xfcf0dc, 0xfff8f0, .heart = 0xffe8b8,
        .eye = 0xe8d070, .florets = 0xf8e0a0}},
    {"rosy", &CONEFLOWER, SETTING_MEADOW, {0xb83070, 0xe870b0, 0xf4a8d0,
        .eye = 0x586020, .florets = 0x9c3814, .pollen = 0xff8c20}},
    {"tiger", &LILY, SETTING_GARDEN, {0xffc030, 0xff8414, 0xf86818, .spots = 0x481008,
        .eye = 0xb8b038, .florets = 0xffb030, .pollen = 0x702410, .filaments = 0xffc880}},
    {"sky-blue", &POPPY, SETTING_DUSK, {0x7878e0, 0x58a8f4, 0x90d0ff,
        .eye = 0xb8d088, .florets = 0xf0f0c8, .pollen = 0xffb820, .filaments = 0xf8f8f0}},
    {"plum", &DAHLIA, SETTING_MEADOW, {0x600838, 0xa81868, 0xf8d8ec, .heart = 0x881050,
        .eye = 0x500830, .florets = 0x781048}},
    {"lemon", &WATER_LILY, SETTING_POND, {0xffb818, 0xffe468, 0xfff8d8,
        .eye = 0xe88010, .florets = 0xf89818, .pollen = 0xffb420, .filaments = 0xffa018}},
    {"red", &ROSE, SETTING_DUSK, {0x700410, 0xb80c24, 0xec3048, .eye = 0x500410, .florets = 0xa00818}},
    {"snow", &ANEMONE, SETTING_GARDEN, {0xd8c8f0, 0xf8f4fc, 0xfffcfc, .blotch = 0x9878d0, .blotch_reach = 0.25f,
        .eye = 0x302850, .florets = 0x1c1838, .pollen = 0x282048, .filaments = 0x483c98}},
    {"copper", &SUNFLOWER, SETTING_MEADOW, {0x600c08, 0xb83810, 0xffc038,
        .eye = 0x48301c, .florets = 0x642c1c, .pollen = 0xb06820}},
    {"blush", &CAMELLIA, SETTING_GARDEN, {0xe83870, 0xfc88ac, 0xffc8d8, .heart = 0xf86898,
        .eye = 0xe04878, .florets = 0xf86898}},
};
// clang-format on

const Variety *painter_variety(uint32_t seed) {
    return &VARIETIES[seed % PAINTER_VARIETIES];
}
