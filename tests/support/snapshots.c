#include "tests/support/snapshots.h"

#include <math.h>
#include <string.h>

#include "base/portable.h"
#include "tests/support/support.h"

static size_t at(const Picture *picture, int x, int y) {
    return 3 * ((size_t)y * picture->width + x);
}

Picture *mirror_image(const Picture *photo) {
    Picture *mirrored = kept_picture(photo->width, photo->height);
    for (int y = 0; y < photo->height; y++)
        for (int x = 0; x < photo->width; x++)
            memcpy(&mirrored->rgb[at(photo, x, y)], &photo->rgb[at(photo, photo->width - 1 - x, y)], 3);
    return mirrored;
}

Picture *with_window(const Picture *page, const Picture *photo, int side) {
    Picture *copy = cropped(page, 0, 0, page->width, page->height);
    for (int y = -side / 2; y < side / 2; y++)
        memcpy(&copy->rgb[at(copy, (copy->width - side) / 2, copy->height / 2 + y)],
               &photo->rgb[at(photo, (photo->width - side) / 2, photo->height / 2 + y)], 3 * (size_t)side);
    return copy;
}

// Overlapping squares of random greys, which are full of strong corners.
static uint8_t pattern(int x, int y, int side) {
    uint32_t one = hash32((uint32_t)(x / side * 1000 + y / side));
    uint32_t other = hash32((uint32_t)((x + y) / (side + 5) * 1000 + (x - y + 5000) / (side + 5)));
    return (uint8_t)(one % 2 ? one >> 8 : other);
}

static void turn(double *x, double *y, double degrees) {
    double angle = degrees * G_PI / 180, old_x = *x;
    *x = old_x * cos(angle) - *y * sin(angle);
    *y = old_x * sin(angle) + *y * cos(angle);
}

static uint8_t between_pixels(const Picture *photo, double x, double y, int channel) {
    const uint8_t *upper = &photo->rgb[at(photo, (int)x, (int)y) + channel], *lower = upper + at(photo, 0, 1);
    double right = x - floor(x), down = y - floor(y);
    return (uint8_t)((1 - down) * ((1 - right) * upper[0] + right * upper[3]) +
                     down * ((1 - right) * lower[0] + right * lower[3]));
}

// The camera is two widths of the print away from it.
Picture *snapshot_of(const Picture *photo, Holding how) {
    Picture *snapshot = kept_picture(800, 600);
    double scale = how.zoom * snapshot->width, tilt = how.tilt * G_PI / 180;
    for (int row = 0; row < snapshot->height; row++)
        for (int column = 0; column < snapshot->width; column++) {
            double x = (column - snapshot->width / 2.0) / scale, y = (row - snapshot->height / 2.0) / scale;
            turn(&x, &y, how.tilt_axis);
            x /= cos(tilt) - x * sin(tilt) / 2;
            y *= 1 + x * sin(tilt) / 2;
            turn(&x, &y, how.turn - how.tilt_axis);
            x = x * photo->width + photo->width / 2.0;
            y = y * photo->width + photo->height / 2.0;
            bool on_print = x >= 0 && y >= 0 && x < photo->width - 1 && y < photo->height - 1;
            for (int channel = 0; channel < 3; channel++)
                snapshot->rgb[at(snapshot, column, row) + channel] =
                    on_print ? between_pixels(photo, x, y, channel) : pattern(column, row, 30);
        }
    return snapshot;
}

// `x` and `y` are in hundredths of the picture.
static bool is_covered(MarkKind kind, int x, int y) {
    switch (kind) {
    case MARK_CAPTION:
        return y >= 80 && y < 94;
    case MARK_LOGO:
        return x >= 4 && x < 34 && y >= 4 && y < 40;
    case MARK_FRAME:
        return x < 18 || x >= 82 || y < 18 || y >= 82;
    default:
        return y % 25 >= 15;
    }
}

Picture *marked(const Picture *photo, MarkKind kind) {
    Picture *copy = kept_picture(photo->width, photo->height);
    int opacity = kind == MARK_WATERMARK ? 60 : 100;
    for (int y = 0; y < photo->height; y++)
        for (int x = 0; x < photo->width; x++) {
            int share = is_covered(kind, 100 * x / photo->width, 100 * y / photo->height) ? opacity : 0;
            for (size_t i = at(photo, x, y); i < at(photo, x, y) + 3; i++)
                copy->rgb[i] = (uint8_t)((share * pattern(x, y, 12) + (100 - share) * photo->rgb[i]) / 100);
        }
    return copy;
}
