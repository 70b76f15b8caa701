// A warp's fragments: the lane that holds each value of one tensor core instruction.
#include "app/lessons/matmul/fragments.h"
#include "app/lessons/matmul/pictures.h"
#include "app/screen/cause.h"

enum { M = 16, N = 8, K = 16, SIGN_CELLS = 2 };

// The first group of four, the start of the next, and two from further on.
static const int shown_lanes[] = {0, 1, 2, 3, 4, 5, 18, 31};

typedef struct {
    const char *name, *share;
    int columns;
    Entries pair; // the shape of two neighbouring values, which always have the same lane
    int (*lane_holding)(int row, int column);
    Ink ink;
} Piece;

static const Piece pieces[] = {
    {"A: 16 × 16 in FP16", "8 values a lane", K, {.rows = 1, .columns = 2}, lane_holding_a, INK_OF_A},
    {"B: 16 × 8 in FP16", "4 values a lane", N, {.rows = 2, .columns = 1}, lane_holding_b, INK_OF_B},
    {"16 × 8 float sums", "4 sums a lane", N, {.rows = 1, .columns = 2}, lane_holding_a, INK_KERNEL}};

static void draw_piece(Canvas *canvas, Rect box, const Piece *piece, int chosen_lane) {
    TextStyle name = label_style(piece->ink);
    name.bold = true;
    canvas_text(canvas, cut_top(&box, LABEL_HEIGHT), name, "%s", piece->name);
    canvas_text(canvas, cut_bottom(&box, LABEL_HEIGHT), label_style(INK_TEXT), "%s", piece->share);
    DrawnMatrix matrix = {box, M, piece->columns};
    Entries pair = piece->pair;
    for (pair.row = 0; pair.row < M; pair.row += pair.rows)
        for (pair.column = 0; pair.column < piece->columns; pair.column += pair.columns) {
            int lane = piece->lane_holding(pair.row, pair.column);
            bool chosen = lane == chosen_lane;
            Rect cell = entries_box(matrix, pair);
            canvas_tint(canvas, inset(cell, 1.5, 1.5), 5, chosen ? INK_ACCENT : piece->ink,
                        chosen ? LIT : FAINT);
            TextStyle style = {
                .ink = chosen ? INK_ON_ACCENT : INK_TEXT, .align = ALIGN_CENTRE, .bold = chosen};
            canvas_text(canvas, cell, style, "%d", lane);
        }
}

void matmul_draw_fragments(Canvas *canvas, Rect area, const Scene *scene) {
    static const char *const signs[] = {"×", "→"};
    int lane = shown_lanes[scene_step(scene)];
    Rect box = draw_panel(canvas, area, NULL);
    draw_cause_heading(canvas, &box, scene, "schematic",
                       "Each box is two values, with their lane. Lane %d is lit", lane);
    const int cells = K + 2 * N + 2 * SIGN_CELLS;
    double width = box.w / cells, height = fmin(1.15 * width, (box.h - 2 * LABEL_HEIGHT) / M);
    box = centred(box, box.w, M * height + 2 * LABEL_HEIGHT);
    for (size_t i = 0; i < G_N_ELEMENTS(pieces); i++) {
        draw_piece(canvas, cut_left(&box, pieces[i].columns * width), &pieces[i], lane);
        if (i < G_N_ELEMENTS(signs))
            canvas_text(canvas, cut_left(&box, SIGN_CELLS * width), name_style(INK_MUTED), "%s", signs[i]);
    }
}

Steps matmul_fragments_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){G_N_ELEMENTS(shown_lanes), 5};
}

void matmul_fragments_title(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "A warp's 32 lanes hold the tensor core's matrices between them", TITLE_SIZE);
}

void matmul_fragments_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              "A lane's share is its fragment. This is mma.sync; Hopper's wgmma has the same sums, and reads "
              "A and B from shared memory.",
              SENTENCE_SIZE);
}
