// cuBLAS: one call, and behind it a kernel for each size of matrix.
#include "app/lessons/matmul/pictures.h"

enum { CHOICES = 3, TILES = 4 };

static const struct {
    const char *size, *gain;
    double scale;
} choices[CHOICES] = {
    {"small", "enough blocks to fill the GPU", 0.4},
    {"medium", "a balance of the two", 0.68},
    {"large", "more use of each load", 1},
};

static void draw_choice(Canvas *canvas, Rect card, int choice, bool chosen) {
    canvas_outline(canvas, card, RADIUS, chosen ? 4 : 2, chosen ? INK_ACCENT : INK_GRID);
    card = inset(card, 8, 8);
    TextStyle style = label_style(chosen ? INK_ACCENT : INK_TEXT);
    style.bold = chosen;
    canvas_text(canvas, cut_top(&card, LABEL_HEIGHT), style, "%s C: %s tiles", choices[choice].size,
                choices[choice].size);
    canvas_text(canvas, cut_bottom(&card, LABEL_HEIGHT), label_style(INK_MUTED), "%s", choices[choice].gain);
    double side = choices[choice].scale * (fmin(card.w, card.h) - 8);
    draw_all_entries(canvas, matrix_in(centred(card, side, side), TILES, TILES), INK_KERNEL,
                     chosen ? LIT : HELD);
}

static void draw(Canvas *canvas, Rect box, const Scene *scene) {
    int chosen = scene_step(scene);
    draw_step_row(canvas, &box, scene, "schematic",
                  "For a %s matrix it picks %s tiles. Each square is one block's work", choices[chosen].size,
                  choices[chosen].size);
    Rect call = centred(cut_top(&box, 56), 560, 52);
    canvas_fill(canvas, call, 10, INK_RAISED);
    canvas_text(canvas, call, (TextStyle){.size = 28, .align = ALIGN_CENTRE, .mono = true},
                "%s(…, n, n, n, …)", takes_halves(scene_mode(scene)) ? "cublasGemmEx" : "cublasSgemm");
    cut_top(&box, box.h / 8);
    for (int i = 0; i < CHOICES; i++) {
        Rect card = column_of(box, i, CHOICES, 2 * GAP);
        Point from = {centre_of(column_of(call, i, CHOICES, 0)).x, call.y + call.h + 6};
        canvas_arrow(canvas, from, (Point){centre_of(card).x, card.y - 10}, i == chosen ? 4 : 2,
                     i == chosen ? INK_ACCENT : INK_BAR);
        draw_choice(canvas, card, i, i == chosen);
    }
}

// It rests on the size that was measured.
static Steps count_steps(const Scene *scene) {
    double n = scene->settings.value[MATMUL_N];
    return (Steps){CHOICES, (n > 512) + (n > 2048)};
}

static void finding(const Scene *scene, char title[TITLE_SIZE]) {
    double gain = scene_gain(scene, lesson_rival(scene->lesson, scene->mode));
    const char *ours = takes_halves(scene_mode(scene)) ? "16-bit" : "tuned";
    if (isnan(gain))
        g_strlcpy(title, "One call to cuBLAS picks a kernel that suits the size", TITLE_SIZE);
    else if (gain == 1)
        g_snprintf(title, TITLE_SIZE, "Our %s kernel keeps up with NVIDIA's own cuBLAS", ours);
    else
        g_snprintf(title, TITLE_SIZE, "At this size, cuBLAS is %s than our %s kernel", format_gain(gain).text,
                   ours);
}

const RungPicture library_picture = {"library", draw, count_steps, finding};
