// What one instruction does on a tensor core, and the three of them that make up a product of floats.
#include "app/lessons/matmul/pictures.h"
#include "ui/widgets/warp.h"

enum { M = 16, N = 8, K = 8, FLOAT_BITS = 24, TF32_BITS = 11, PASSES = TF32_PASSES };

static const struct {
    bool a_is_big, b_is_big;
} passes[PASSES] = {{false, true}, {true, false}, {true, true}};

static const char *part_name(bool big) {
    return big ? "big" : "small";
}

static void draw_instructions(Canvas *canvas, Rect box) {
    TextStyle heading = {.size = LABEL_SIZE, .ink = INK_MUTED};
    canvas_text(canvas, cut_top(&box, LABEL_HEIGHT), heading, "a warp's ordinary instruction: %d products",
                WARP_LANES);
    Rect lanes = cut_top(&box, box.w / WARP_LANES);
    draw_all_entries(canvas, matrix_in(lanes, 1, WARP_LANES), INK_KERNEL, LIT);
    cut_top(&box, box.h / 16);
    heading.ink = INK_TEXT;
    canvas_text(canvas, cut_top(&box, LABEL_HEIGHT), heading, "a small tensor instruction: %s products",
                format_count(M * N * K).text);

    enum { SIGN_WIDTH = 50 };
    cut_top(&box, 6);
    static const char *const names[] = {"piece of A", "piece of B", "sums"}, *const signs[] = {"×", "→"};
    const Ink inks[] = {INK_OF_A, INK_OF_B, INK_KERNEL};
    for (int i = 0; i < 3; i++) {
        Rect column = column_of(box, i, 3, SIGN_WIDTH);
        canvas_text(canvas, cut_bottom(&column, LABEL_HEIGHT), label_style(inks[i]), "%s", names[i]);
        column = matrix_in(column, M, N).box;
        draw_all_entries(canvas, matrix_in(column, i == 1 ? K : M, N), inks[i], LIT);
        Rect whole = column_of(box, i, 3, SIGN_WIDTH);
        if (i < 2)
            canvas_text(canvas, (Rect){whole.x + whole.w, column.y, SIGN_WIDTH, column.h},
                        name_style(INK_MUTED), "%s", signs[i]);
    }
}

static void draw_part(Canvas *canvas, Rect box, Ink ink, bool lit, const char *text) {
    canvas_tint(canvas, inset(box, 2, 0), 6, ink, lit ? LIT : FAINT);
    TextStyle style = {
        .size = TEXT_BODY, .ink = lit ? INK_ON_CHART : INK_TEXT, .align = ALIGN_CENTRE, .bold = lit};
    canvas_text(canvas, box, style, "%s", text);
}

static void draw_float(Canvas *canvas, Rect row, const char *name, Ink ink, bool big_is_used) {
    canvas_text(canvas, cut_left(&row, 40), name_style(ink), "%s", name);
    draw_part(canvas, cut_left(&row, row.w * TF32_BITS / FLOAT_BITS), ink, big_is_used, "big: first 11 bits");
    draw_part(canvas, row, ink, !big_is_used, "small: the rest");
}

static void draw_split(Canvas *canvas, Rect box, int pass) {
    enum { ROWS = 8 };
    TextStyle heading = {.size = LABEL_SIZE, .ink = INK_MUTED};
    box.h = fmin(box.h, 66 * ROWS);
    canvas_text(canvas, cut_top(&box, LABEL_HEIGHT), heading, "it keeps 11 of 24 significant bits");
    draw_float(canvas, row_of(box, 0, ROWS - 1, 8), "a", INK_OF_A, passes[pass].a_is_big);
    draw_float(canvas, row_of(box, 1, ROWS - 1, 8), "b", INK_OF_B, passes[pass].b_is_big);
    canvas_text(canvas, row_of(box, 2, ROWS - 1, 8), heading, "so a × b takes three passes");
    for (int i = 0; i < PASSES; i++) {
        Rect row = row_of(box, 3 + i, ROWS - 1, 8);
        if (i == pass)
            canvas_fill(canvas, row, 8, INK_RAISED);
        TextStyle style = label_style(i == pass ? INK_ACCENT : INK_TEXT);
        style.bold = i == pass;
        canvas_text(canvas, row, style, "%s%s a × %s b", i ? "+ " : "", part_name(passes[i].a_is_big),
                    part_name(passes[i].b_is_big));
    }
    canvas_text(canvas, row_of(box, ROWS - 2, ROWS - 1, 8), label_style(INK_MUTED),
                "small × small is too small to matter");
}

static void draw(Canvas *canvas, Rect box, const Scene *scene) {
    int pass = scene_step(scene);
    draw_step_row(canvas, &box, scene, "schematic",
                  "The tensor core multiplies the %s parts of A by the %s parts of B",
                  part_name(passes[pass].a_is_big), part_name(passes[pass].b_is_big));
    cut_top(&box, 6);
    draw_split(canvas, cut_right(&box, 0.41 * box.w), pass);
    cut_right(&box, 0.09 * box.w);
    draw_instructions(canvas, box);
}

static Steps count_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){PASSES, PASSES - 1};
}

const RungPicture tensor_picture = {"tensor core", draw, count_steps};
