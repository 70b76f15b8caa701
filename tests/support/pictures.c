#include <stb_image.h>
#include <stb_image_write.h>
#include <string.h>

#include "kernels/painter/painter.h"
#include "tests/support/support.h"

Picture *kept_picture(int width, int height) {
    return keep(picture_new(width, height), (GDestroyNotify)picture_unref);
}

Picture *cropped(const Picture *whole, int left, int top, int width, int height) {
    Picture *part = kept_picture(width, height);
    for (size_t y = 0; y < (size_t)height; y++)
        memcpy(part->rgb + 3 * y * width, whole->rgb + 3 * ((top + y) * whole->width + left),
               3 * (size_t)width);
    return part;
}

Picture *painted_flower(uint32_t seed, int width, int height) {
    int side = MAX(width, height);
    g_autoptr(Picture) square = picture_new(side, side);
    painter_paint(seed, side, square->rgb);
    return cropped(square, (side - width) / 2, (side - height) / 2, width, height);
}

Picture *noise_picture(uint32_t seed, int width, int height) {
    Picture *picture = kept_picture(width, height);
    for (uint32_t i = 0; i < picture_bytes(picture); i++)
        picture->rgb[i] = (uint8_t)hash32(hash32(seed) + i);
    return picture;
}

Picture *read_picture(const char *path) {
    int width, height, channels;
    uint8_t *rgb = keep(stbi_load(path, &width, &height, &channels, 3), stbi_image_free);
    if (!rgb)
        flunk("%s is no picture: %s", path, stbi_failure_reason());
    Picture *picture = kept_picture(width, height);
    memcpy(picture->rgb, rgb, picture_bytes(picture));
    return picture;
}

const char *scratch_picture(const char *name, const Picture *p) {
    const char *path = scratch_file(name, "", 0);
    if (g_str_has_suffix(name, ".jpg"))
        assert_true(stbi_write_jpg(path, p->width, p->height, 3, p->rgb, 90));
    else if (g_str_has_suffix(name, ".bmp"))
        assert_true(stbi_write_bmp(path, p->width, p->height, 3, p->rgb));
    else
        assert_true(stbi_write_png(path, p->width, p->height, 3, p->rgb, 0));
    return path;
}

double worst_block_difference(const Picture *a, const Picture *b) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    g_autoptr(Picture) means_a = picture_shrunk(a, a->width / 16, a->height / 16);
    g_autoptr(Picture) means_b = picture_shrunk(b, a->width / 16, a->height / 16);
    int worst = 0;
    for (size_t i = 0; i < picture_bytes(means_a); i++)
        worst = MAX(worst, abs(means_a->rgb[i] - means_b->rgb[i]));
    return worst;
}
