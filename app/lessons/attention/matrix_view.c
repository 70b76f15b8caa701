// One head's matrices around its n × n scores. `unfused` stores those, and `flash` has one tile at a time.
#include "app/lessons/attention/view.h"

enum { TILES = 6, NAME_HEIGHT = 38, SIGN_WIDTH = 44 };

typedef struct {
    Rect q, k, scores, v, out;
} Matrices;

static void draw_name(Canvas *canvas, Rect box, Ink ink, const char *text) {
    canvas_text(canvas, box,
                (TextStyle){.size = CAUSE_TEXT_SIZE, .ink = ink, .align = ALIGN_CENTRE, .bold = true}, "%s",
                text);
}

static void draw_name_under(Canvas *canvas, Rect matrix, Ink ink, const char *text) {
    draw_name(canvas,
              inset((Rect){matrix.x, matrix.y + matrix.h, matrix.w, NAME_HEIGHT}, -SIGN_WIDTH / 2.0, 0), ink,
              text);
}

// Cuts them off the left of `box`. Q lies to the left of the scores and Kᵀ over them, so that a score is
// where its query's row meets its key's column. Their insides are left to the caller.
static Matrices draw_frames(Canvas *canvas, Rect *box) {
    const double thin = 1.0 / 7; // the 64 columns, against n; not to scale
    double side = fmin((box->h - NAME_HEIGHT - GAP) / (1 + thin),
                       (0.56 * box->w - GAP - 2 * SIGN_WIDTH) / (1 + 3 * thin));
    double width = thin * side;
    Rect room = cut_left(box, side + 3 * width + GAP + 2 * SIGN_WIDTH);
    room = centred(room, room.w, side + width + GAP + NAME_HEIGHT);
    cut_left(box, 4 * GAP);
    cut_bottom(&room, NAME_HEIGHT);
    Rect top = cut_top(&room, width);
    cut_top(&room, GAP);
    Matrices m = {.q = cut_left(&room, width)};
    cut_left(&room, GAP);
    m.scores = cut_left(&room, side);
    m.k = (Rect){m.scores.x, top.y, side, width};
    draw_name(canvas, cut_left(&room, SIGN_WIDTH), INK_MUTED, "×");
    m.v = cut_left(&room, width);
    draw_name(canvas, cut_left(&room, SIGN_WIDTH), INK_MUTED, "=");
    m.out = room;
    draw_name_under(canvas, m.q, INK_TO_GPU, "Q");
    draw_name(canvas, cut_left(&top, width), INK_PEER, "Kᵀ");
    draw_name_under(canvas, m.scores, INK_TEXT, "n × n scores");
    draw_name_under(canvas, m.v, INK_PEER, "V");
    draw_name_under(canvas, m.out, INK_KERNEL, "out");
    return m;
}

// A thin matrix in TILES pieces. Those from `first` to `last` are in use.
static void draw_pieces(Canvas *canvas, Rect matrix, Ink ink, int first, int last) {
    for (int i = 0; i < TILES; i++)
        canvas_tint(canvas, (matrix.w > matrix.h ? column_of : row_of)(matrix, i, TILES, 3), 4, ink,
                    i >= first && i <= last ? LIT : FAINT);
}

static Rect score_tile(Rect scores, int row, int column) {
    return column_of(row_of(scores, row, TILES, 3), column, TILES, 3);
}

static const struct {
    const char *verb, *why;
} trips[UNFUSED_TRIPS] = {{"write", "the scores, Q × Kᵀ"}, {"read", "to find the largest"},
                          {"read", "to add up the total"}, {"read", "to divide by the total"},
                          {"write", "the weights"},        {"read", "to weigh the values, V"}};

static void draw_trips(Canvas *canvas, Rect box, const Scene *scene, int now) {
    enum { ROW_HEIGHT = 56, VERB_WIDTH = 130 };
    box = centred(box, box.w, fmin(box.h, (UNFUSED_TRIPS + 1) * ROW_HEIGHT));
    for (int i = 0; i < UNFUSED_TRIPS; i++) {
        Rect row = row_of(box, i, UNFUSED_TRIPS + 1, 2);
        if (i == now)
            canvas_fill(canvas, row, 8, INK_RAISED);
        cut_left(&row, GAP);
        TextStyle style = {.size = CAUSE_TEXT_SIZE, .ink = i == now ? INK_ACCENT : INK_TEXT, .bold = true};
        canvas_text(canvas, cut_left(&row, VERB_WIDTH), style, "%d  %s", i + 1, trips[i].verb);
        style.bold = false;
        canvas_text(canvas, row, style, "%s", trips[i].why);
    }
    canvas_text(canvas, inset(row_of(box, UNFUSED_TRIPS, UNFUSED_TRIPS + 1, 2), GAP, 0),
                (TextStyle){.size = CAUSE_TEXT_SIZE, .ink = INK_MUTED}, "each is %s for the %d heads",
                format_bytes(all_score_bytes(length_shown(scene))).text, ATTENTION_HEADS);
}

void passes_draw(Canvas *canvas, Rect box, const Scene *scene) {
    int now = scene_step(scene);
    bool scoring = now == 0, weighing = now == UNFUSED_TRIPS - 1;
    draw_cause_heading(canvas, &box, scene, "schematic",
                       "The scores make six trips to or from global memory");
    Matrices m = draw_frames(canvas, &box);
    draw_pieces(canvas, m.q, INK_TO_GPU, 0, scoring ? TILES : -1);
    draw_pieces(canvas, m.k, INK_PEER, 0, scoring ? TILES : -1);
    draw_pieces(canvas, m.v, INK_PEER, 0, weighing ? TILES : -1);
    draw_pieces(canvas, m.out, INK_KERNEL, 0, weighing ? TILES : -1);
    for (int i = 0; i < TILES * TILES; i++)
        canvas_tint(canvas, score_tile(m.scores, i / TILES, i % TILES), 4, INK_ACCENT, HELD);
    Rect label = centred(m.scores, 0.8 * m.scores.w, CAUSE_LINE_HEIGHT + 8);
    canvas_fill(canvas, label, 8, INK_PANEL);
    draw_name(canvas, label, INK_TEXT, "all in memory");
    draw_trips(canvas, box, scene, now);
}

Steps passes_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){UNFUSED_TRIPS, 0};
}

static void draw_fact(Canvas *canvas, Rect box, Ink ink, const char *figure, const char *words) {
    box = centred(box, box.w, 2 * CAUSE_LINE_HEIGHT);
    canvas_text(canvas, cut_top(&box, CAUSE_LINE_HEIGHT), (TextStyle){.size = 36, .ink = ink, .bold = true},
                "%s", figure);
    canvas_text(canvas, box, (TextStyle){.size = CAUSE_TEXT_SIZE}, "%s", words);
}

void never_stored_draw(Canvas *canvas, Rect box, const Scene *scene) {
    enum { OWN_ROW = 1 };
    int now = scene_step(scene);
    draw_cause_heading(canvas, &box, scene, "schematic",
                       "A block works out one tile of scores, uses it, and forgets it");
    Matrices m = draw_frames(canvas, &box);
    draw_pieces(canvas, m.q, INK_TO_GPU, OWN_ROW, OWN_ROW);
    draw_pieces(canvas, m.k, INK_PEER, now, now);
    draw_pieces(canvas, m.v, INK_PEER, now, now);
    draw_pieces(canvas, m.out, INK_KERNEL, OWN_ROW, OWN_ROW);
    Rect s = m.scores;
    const Point edge[] = {{s.x, s.y}, {s.x + s.w, s.y}, {s.x + s.w, s.y + s.h}, {s.x, s.y + s.h}, {s.x, s.y}};
    canvas_path(canvas, edge, G_N_ELEMENTS(edge), 3, INK_MUTED, true);
    for (int before = 0; before < now; before++) {
        canvas_outline(canvas, inset(score_tile(s, OWN_ROW, before), 3, 3), 4, 2, INK_BAR);
        draw_centred_label(canvas, score_tile(s, OWN_ROW, before), INK_MUTED, "✓");
    }
    canvas_tint(canvas, score_tile(s, OWN_ROW, now), 4, INK_ACCENT, LIT);
    draw_name(canvas, row_of(s, 3, TILES, 0), INK_MUTED, "never stored");

    g_autofree char *whole =
        g_strdup_printf("%s of scores", format_bytes(all_score_bytes(length_shown(scene))).text);
    box = centred(box, box.w, fmin(box.h, 9 * CAUSE_LINE_HEIGHT));
    draw_fact(canvas, row_of(box, 0, 3, 0), INK_MUTED, whole, "are never in memory");
    draw_fact(canvas, row_of(box, 1, 3, 0), INK_ACCENT, "One tile", "is in the block's registers");
    draw_fact(canvas, row_of(box, 2, 3, 0), INK_KERNEL, "The sums", "stay there too, until the end");
}

Steps never_stored_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){TILES, 3};
}
