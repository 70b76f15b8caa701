// The network, from a picture to its embedding.
#include "app/lessons/species/view.h"
#include "kernels/network/model.h"
#include "kernels/painter/painter.h"

enum { ARROW_WIDTH = 50, LAYER_STEPS = 4, STEPS = LAYER_STEPS + 2 };

static const struct {
    const char *name, *heading;
    WorkKind kind;
} layer_steps[LAYER_STEPS] = {
    {"norm", "A norm gives each token a mean of 0 and a variance of 1", WORK_NORMALISING},
    {"attention, with two products", "In attention, each token takes something from all the others",
     WORK_ATTENTION},
    {"norm", "The result is added to the tokens, and they are normalised again", WORK_NORMALISING},
    {"two more products", "Two products, with GELU between them, work on each token alone", WORK_LINEAR}};

// The first of the flowers that the lesson embeds.
static Picture *example(void) {
    static Picture *picture;
    if (!picture) {
        picture = picture_new(PICTURE_SIDE, PICTURE_SIDE);
        painter_paint(0, PICTURE_SIDE, picture->rgb);
    }
    return picture;
}

static void draw_caption(Canvas *canvas, Rect *box, bool lit, const char *name, const char *size) {
    draw_centred_label(canvas, cut_bottom(box, LINE_HEIGHT), INK_MUTED, "%s", size);
    draw_centred_label(canvas, cut_bottom(box, LINE_HEIGHT + 6), lit ? INK_ACCENT : INK_TEXT, "%s", name);
}

static void draw_patches(Canvas *canvas, Rect box, bool lit) {
    draw_caption(canvas, &box, lit, "16 × 16 patches", "257 tokens of 384 numbers");
    Rect shown = canvas_picture(canvas, box, example());
    for (int i = 1; i < PATCH_GRID; i++) {
        double x = shown.x + shown.w * i / PATCH_GRID, y = shown.y + shown.h * i / PATCH_GRID;
        canvas_line(canvas, (Point){x, shown.y}, (Point){x, shown.y + shown.h}, 2, INK_PANEL);
        canvas_line(canvas, (Point){shown.x, y}, (Point){shown.x + shown.w, y}, 2, INK_PANEL);
    }
}

static void draw_layers(Canvas *canvas, Rect box, int lit) {
    draw_caption(canvas, &box, lit >= 0 && lit < LAYER_STEPS, "a layer, 12 times",
                 "12 billion operations in all");
    canvas_outline(canvas, box, RADIUS, 2, INK_MUTED);
    for (int i = 0; i < LAYER_STEPS; i++) {
        Rect row = row_of(inset(box, GAP, GAP), i, LAYER_STEPS, 10);
        canvas_tint(canvas, row, 8, time_part_inks[layer_steps[i].kind], i == lit ? 1 : 0.25);
        TextStyle style = {.size = CAUSE_TEXT_SIZE,
                           .ink = i == lit ? INK_ON_CHART : INK_TEXT,
                           .align = ALIGN_CENTRE,
                           .bold = i == lit};
        canvas_text(canvas, row, style, "%s", layer_steps[i].name);
    }
}

static void draw_embedding(Canvas *canvas, Rect box, bool lit) {
    enum { CELLS = 12 };
    draw_caption(canvas, &box, lit, "embedding", "384 numbers");
    for (int i = 0; i < CELLS; i++)
        canvas_tint(canvas, row_of(centred(box, 60, box.h), i, CELLS, 3), 4, INK_ACCENT,
                    0.2 + 0.8 * (hash32(i) % 8) / 7);
}

static void draw_arrow(Canvas *canvas, Rect *box) {
    Rect lane = cut_left(box, ARROW_WIDTH);
    double y = centre_of(lane).y - LINE_HEIGHT;
    canvas_arrow(canvas, (Point){lane.x + 8, y}, (Point){lane.x + lane.w - 8, y}, 4, INK_MUTED);
}

void transformer_draw(Canvas *canvas, Rect box, const Scene *scene) {
    int step = scene_step(scene);
    draw_cause_heading(canvas, &box, scene, "schematic", "%s",
                       step == 0 ? "Each patch becomes a token. One more token stands for the whole picture"
                       : step == STEPS - 1
                           ? "That one token ends as the embedding. Like flowers get like embeddings"
                           : layer_steps[step - 1].heading);
    canvas_text(canvas, cut_bottom(&box, LINE_HEIGHT), (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE},
                "The network is " MODEL_CREDIT);
    double width = box.w - 2 * ARROW_WIDTH;
    box = centred(box, box.w, fmin(box.h, 0.4 * width + 2 * LINE_HEIGHT));
    draw_patches(canvas, cut_left(&box, 0.38 * width), step == 0);
    draw_arrow(canvas, &box);
    draw_layers(canvas, cut_left(&box, 0.42 * width), step - 1);
    draw_arrow(canvas, &box);
    draw_embedding(canvas, box, step == STEPS - 1);
}

Steps transformer_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){STEPS, 0};
}
