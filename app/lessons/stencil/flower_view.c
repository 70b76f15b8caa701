// The flower before and after the blur.
#include <string.h>

#include "app/lessons/stencil/view.h"
#include "kernels/painter/grey_flower.h"

enum { BESIDE_WIDTH = 250 };

typedef struct {
    Picture *input, *blurred;
} Flowers;

// A recording holds no pictures. Every rung of ours gives these same bytes, so the CPU's stand in.
static void *make_flowers(G_GNUC_UNUSED void *unused) {
    enum { SIDE = GREY_FLOWER_SIDE + HALO }; // the corner's last pixels need their neighbours
    static Flowers flowers;
    static uint8_t input[SIDE * SIDE];
    uint8_t blurred[SIDE];
    flowers = (Flowers){blur_input_corner(GREY_FLOWER_SIDE), picture_new(GREY_FLOWER_SIDE, GREY_FLOWER_SIDE)};
    blur_fill_input(input, SIDE);
    for (int y = 0; y < GREY_FLOWER_SIDE; y++) {
        blur_row(input, SIDE, y, blurred);
        for (int x = 0; x < GREY_FLOWER_SIDE; x++) {
            size_t at = (size_t)3 * (y * GREY_FLOWER_SIDE + x);
            memset(&flowers.blurred->rgb[at], blurred[x], 3);
        }
    }
    return &flowers;
}

static const Flowers *flowers_of_cpu(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, make_flowers, NULL);
}

static void draw_flower(Canvas *canvas, Rect box, Picture *picture, const char *label) {
    double side = fmin(box.w, box.h - LINE_HEIGHT);
    box = centred(box, box.w, side + LINE_HEIGHT);
    draw_centred_label(canvas, cut_top(&box, LINE_HEIGHT), INK_MUTED, "%s", label);
    canvas_picture(canvas, box, picture);
}

static void draw_flowers(Canvas *canvas, Rect before, Rect after, const Scene *scene) {
    Picture *own = record_picture(scene->record, BLURRED_PICTURE);
    draw_flower(canvas, before, own ? record_picture(scene->record, INPUT_PICTURE) : flowers_of_cpu()->input,
                "the input");
    draw_flower(canvas, after, own ? own : flowers_of_cpu()->blurred,
                own ? "this rung's result" : "the right result");
}

void flower_draw_beside(Canvas *canvas, Rect *box, const Scene *scene) {
    Rect column = cut_right(box, BESIDE_WIDTH);
    cut_right(box, PADDING);
    draw_flowers(canvas, row_of(column, 0, 2, 6), row_of(column, 1, 2, 6), scene);
}

void flower_draw_panel(Canvas *canvas, Rect area, const Scene *scene) {
    if (open_measured_panel(canvas, &area, scene))
        draw_flowers(canvas, column_of(area, 0, 2, PADDING), column_of(area, 1, 2, PADDING), scene);
}

void flower_title(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "The mean of 25 pixels smooths the grain away", TITLE_SIZE);
}

void flower_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const Picture *own = record_picture(scene->record, BLURRED_PICTURE);
    g_snprintf(sentence, SENTENCE_SIZE, "This is the picture's top left corner. %s",
               !own ? "A recording holds no pixels, so the CPU has blurred it here, to the same bytes."
               : own->device_rgb ? "A kernel hands the result to OpenGL by interop, where that works."
                                 : "The flower repeats over the rest of it.");
}
