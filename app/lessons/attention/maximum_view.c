// The online softmax of one query: the scores come one by one, and a new largest corrects what came before.
#include "app/lessons/attention/view.h"

enum { NAME_WIDTH = 190, TOTAL_WIDTH = 270, HIGHEST_SCORE = 7 };

const double example_scores[EXAMPLE_KEYS] = {2, 4, 3, 3.5, 6, 5, 7, 4};

RunningTotal running_total_after(int keys) {
    RunningTotal running = {-INFINITY, 0, 1};
    for (int key = 0; key < keys; key++) {
        double largest = fmax(running.largest, example_scores[key]);
        running.correction = key == 0 ? 1 : exp(running.largest - largest);
        running.total = running.total * running.correction + exp(example_scores[key] - largest);
        running.largest = largest;
    }
    return running;
}

static Rect bar_in(Rect row, int key, double share) {
    Rect column = inset(column_of(row, key, EXAMPLE_KEYS, 0), row.w / EXAMPLE_KEYS / 7, 0);
    return cut_bottom(&column, fmax(3, share * column.h));
}

static void draw_row_name(Canvas *canvas, Rect *row, const char *name, const char *formula) {
    Rect box = centred(cut_left(row, NAME_WIDTH), NAME_WIDTH, 2 * LINE_HEIGHT);
    canvas_text(canvas, cut_top(&box, LINE_HEIGHT), (TextStyle){.size = CAUSE_TEXT_SIZE, .bold = true}, "%s",
                name);
    canvas_text(canvas, box, (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED}, "%s", formula);
}

static void draw_scores(Canvas *canvas, Rect row, int now) {
    Rect figure = cut_right(&row, TOTAL_WIDTH);
    draw_row_name(canvas, &row, "scores", "s");
    Rect numbers = cut_bottom(&row, LINE_HEIGHT);
    Point stairs[2 * EXAMPLE_KEYS];
    for (int key = 0; key < EXAMPLE_KEYS; key++) {
        Rect column = column_of(row, key, EXAMPLE_KEYS, 0);
        canvas_tint(canvas, bar_in(row, key, example_scores[key] / HIGHEST_SCORE), 5, INK_TO_GPU,
                    key == now  ? LIT
                    : key < now ? HELD
                                : FAINT / 2);
        draw_centred_label(canvas, column_of(numbers, key, EXAMPLE_KEYS, 0),
                           key == now ? INK_TEXT : INK_MUTED, "%g", example_scores[key]);
        double height = bar_in(row, key, running_total_after(key + 1).largest / HIGHEST_SCORE).y;
        stairs[2 * key] = (Point){column.x, height};
        stairs[2 * key + 1] = (Point){column.x + column.w, height};
    }
    canvas_path(canvas, stairs, 2 * (now + 1), 5, INK_ACCENT, false);
    figure = centred(inset(figure, GAP, 0), figure.w - 2 * GAP, 2 * CAUSE_LINE_HEIGHT);
    TextStyle style = {.size = CAUSE_TEXT_SIZE, .ink = INK_ACCENT};
    canvas_text(canvas, cut_top(&figure, CAUSE_LINE_HEIGHT), style, "largest so far");
    style.size = 36;
    style.bold = true;
    canvas_text(canvas, figure, style, "m = %g", running_total_after(now + 1).largest);
}

// The outlines are the weights as they stood before this key's correction.
static void draw_weights(Canvas *canvas, Rect row, int now) {
    RunningTotal before = running_total_after(now), after = running_total_after(now + 1);
    Rect sum = cut_right(&row, TOTAL_WIDTH);
    draw_row_name(canvas, &row, "weights", "exp(s − m)");
    Rect numbers = cut_bottom(&row, LINE_HEIGHT);
    for (int key = 0; key <= now; key++) {
        double weight = exp(example_scores[key] - after.largest);
        if (key < now && after.correction < 1)
            canvas_outline(canvas, bar_in(row, key, weight / after.correction), 5, 2, INK_MUTED);
        canvas_tint(canvas, bar_in(row, key, weight), 5, INK_KERNEL, LIT);
        draw_centred_label(canvas, column_of(numbers, key, EXAMPLE_KEYS, 0),
                           key == now ? INK_TEXT : INK_MUTED, "%.2f", weight);
    }
    sum = centred(inset(sum, GAP, 0), sum.w - 2 * GAP, fmin(sum.h, 4 * CAUSE_LINE_HEIGHT));
    TextStyle style = {.size = CAUSE_TEXT_SIZE};
    canvas_text(canvas, row_of(sum, 0, 4, 0), style, "total: %.2f", before.total);
    bool corrects = after.correction < 1;
    canvas_text(
        canvas, row_of(sum, 1, 4, 0),
        (TextStyle){.size = CAUSE_TEXT_SIZE, .ink = corrects ? INK_ACCENT : INK_MUTED, .bold = corrects},
        corrects ? "× %.3f to correct" : "× %.0f", after.correction);
    canvas_text(canvas, row_of(sum, 2, 4, 0), style, "+ %.2f", exp(example_scores[now] - after.largest));
    style.bold = true;
    canvas_text(canvas, row_of(sum, 3, 4, 0), style, "= %.2f", after.total);
}

void maximum_draw(Canvas *canvas, Rect box, const Scene *scene) {
    int now = scene_step(scene);
    RunningTotal before = running_total_after(now), after = running_total_after(now + 1);
    if (after.correction < 1)
        draw_cause_heading(canvas, &box, scene, "an example",
                           "A new largest score: all that came before shrinks by exp(%g − %g)",
                           before.largest, after.largest);
    else
        draw_cause_heading(canvas, &box, scene, "an example",
                           now == 0 ? "One query's first score is its largest so far"
                                    : "No new largest score, so its weight is simply added");
    box = inset(box, 0, 6);
    draw_scores(canvas, row_of(box, 0, 2, GAP), now);
    draw_weights(canvas, row_of(box, 1, 2, GAP), now);
}

Steps maximum_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){EXAMPLE_KEYS, 4};
}
