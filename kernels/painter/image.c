#include "kernels/painter/image.h"

#include <glib.h>

PainterImage painter_image_new(int side) {
    side = MAX(side, 2);
    return (PainterImage){side, g_new0(Vec, (size_t)side * side)};
}

void painter_image_free(PainterImage *image) {
    g_free(image->pixels);
    image->pixels = NULL;
}

// The box's end pixels count in part, so that the blur is the same at every resolution.
static void blur_line(const Vec *in, Vec *out, ptrdiff_t out_step, int count, float radius) {
    int whole = (int)radius, last = count - 1;
    float part = radius - (float)whole, scale = 1 / (2 * radius + 1);
    Vec sum = {0};
    for (int i = -whole; i <= whole; i++)
        sum += in[CLAMP(i, 0, last)];
    for (int i = 0; i < count; i++) {
        Vec next = in[MIN(i + whole + 1, last)];
        out[i * out_step] = (sum + (in[MAX(i - whole - 1, 0)] + next) * part) * scale;
        sum += next - in[MAX(i - whole, 0)];
    }
}

// Transposing lets the same pass do rows and then columns.
static void blur_and_transpose(const PainterImage *in, PainterImage *out, float radius) {
    Vec *line = g_new0(Vec, in->side);
    for (ptrdiff_t y = 0; y < in->side; y++) {
        blur_line(&in->pixels[y * in->side], line, 1, in->side, radius);
        blur_line(line, &out->pixels[y], in->side, in->side, radius);
    }
    g_free(line);
}

void painter_image_blur(PainterImage *image, float radius) {
    PainterImage transposed = painter_image_new(image->side);
    blur_and_transpose(image, &transposed, radius * (float)image->side);
    blur_and_transpose(&transposed, image, radius * (float)image->side);
    painter_image_free(&transposed);
}
