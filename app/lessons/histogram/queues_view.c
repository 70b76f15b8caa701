// Threads that queue at their bins. It is schematic, with 3 blocks of 16 threads and 8 bins. But the bytes
// are taken from the real input, so the knob changes the queues.
#include "app/lessons/histogram/view.h"

enum { BLOCKS = 3, THREADS = 16, BINS = 8, ALL_BLOCKS = -1, GLOBAL_STEPS = 6 };

// What a block is doing. In the picture each is one stage behind the one before, so a still shows them all.
enum { QUEUEING, HALF_COUNTED, MERGING, MERGED, PRIVATE_STEPS = MERGED + BLOCKS };

typedef struct {
    int threads[BINS];
    int longest;
} Queues;

// Neighbouring bytes, from the middle rows of the flower.
static Queues queues_of(const Scene *scene, int only_block) {
    Queues queues = {0};
    for (int block = 0; block < BLOCKS; block++)
        for (int thread = 0; thread < THREADS && (only_block == ALL_BLOCKS || only_block == block);
             thread++) {
            int byte = input_byte(shown_input(scene), grey_flower(),
                                  (90 + 30 * block) * GREY_FLOWER_SIDE + 70 + thread);
            int length = ++queues.threads[byte * BINS / BIN_COUNT];
            queues.longest = MAX(queues.longest, length);
        }
    return queues;
}

// A queue stands on its bin, and folds into several files where it is too long for one. Its head is adding.
static void draw_queue(Canvas *canvas, Rect box, int waiting, int longest) {
    const double largest = 46, smallest = 30;
    int files = 1;
    while (ceil_div(longest, files) * fmin(box.w / (files + 1), smallest) > box.h && files < 4)
        files++;
    int depth = ceil_div(longest, files);
    double side = fmin(largest, fmin(box.h / depth, box.w / files));
    for (int place = 0; place < waiting; place++) {
        int file = place / depth, along = file % 2 == 0 ? place % depth : depth - 1 - place % depth;
        Rect disc = inset((Rect){centre_of(box).x + (file - ceil_div(waiting, depth) / 2.0) * side,
                                 box.y + box.h - (along + 1) * side, side, side},
                          2.5, 2.5);
        if (place == 0)
            canvas_fill(canvas, disc, disc.w / 2, INK_KERNEL);
        else
            canvas_outline(canvas, disc, disc.w / 2, 3, INK_FAULT);
    }
}

// After `turns`, that many threads of each queue have added. Returns the row of the bins.
static Rect draw_bins_with_queues(Canvas *canvas, Rect box, Queues queues, int turns, double bin_height,
                                  Ink ink) {
    Rect bins = cut_bottom(&box, bin_height);
    cut_bottom(&box, 4);
    for (int bin = 0; bin < BINS; bin++) {
        int added = MIN(turns, queues.threads[bin]);
        draw_queue(canvas, column_of(box, bin, BINS, 0), queues.threads[bin] - added, queues.longest);
        draw_number_cell(canvas, column_of(bins, bin, BINS, 0), added > 0 ? ink : INK_RAISED, added);
    }
    return bins;
}

static void draw_key(Canvas *canvas, Rect *box) {
    Rect row = cut_bottom(box, CAUSE_LINE_HEIGHT);
    draw_legend_key(canvas, &row, INK_FAULT, "waits (a ring)");
    draw_legend_key(canvas, &row, INK_KERNEL, "a thread adds");
    canvas_text(canvas, row, (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED},
                "the result's bins, in global memory");
}

Steps queues_global_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){GLOBAL_STEPS, 1};
}

void queues_draw_global(Canvas *canvas, Rect box, const Scene *scene) {
    Queues queues = queues_of(scene, ALL_BLOCKS);
    draw_cause_heading(canvas, &box, scene, "schematic, with 8 bins",
                       "Of %d threads, the longest queue began with %d", BLOCKS * THREADS, queues.longest);
    draw_key(canvas, &box);
    draw_bins_with_queues(canvas, box, queues, scene_step(scene), 76, INK_BAR);
}

Steps queues_private_steps(G_GNUC_UNUSED const Scene *scene) {
    return (Steps){PRIVATE_STEPS, MERGING};
}

static void draw_block(Canvas *canvas, Rect box, Queues queues, int stage, Rect result) {
    static const char *const doing[] = {"queues at its own bins", "counts in shared memory",
                                        "merges its copy", "has ended"};
    canvas_outline(canvas, box, RADIUS, 2, stage == MERGING ? INK_ACCENT : INK_BAR);
    box = inset(box, 8, 8);
    draw_centred_label(canvas, cut_top(&box, LINE_HEIGHT), stage == MERGING ? INK_ACCENT : INK_MUTED,
                       "a block %s", doing[stage]);
    int turns = stage == QUEUEING ? 0 : stage == HALF_COUNTED ? queues.longest / 3 + 1 : queues.longest;
    Rect bins =
        draw_bins_with_queues(canvas, box, queues, turns, 52, stage == MERGING ? INK_ACCENT : INK_BAR);
    for (int bin = 0; stage == MERGING && bin < BINS; bin++)
        if (queues.threads[bin] > 0)
            canvas_arrow(canvas, (Point){centre_of(column_of(bins, bin, BINS, 0)).x, bins.y + bins.h},
                         (Point){centre_of(column_of(result, bin, BINS, 0)).x, result.y - 2}, 3, INK_ACCENT);
}

void queues_draw_private(Canvas *canvas, Rect box, const Scene *scene) {
    int merged[BINS] = {0}, atomics = 0;
    Queues queues[BLOCKS];
    for (int block = 0; block < BLOCKS; block++) {
        queues[block] = queues_of(scene, block);
        for (int bin = 0; bin < BINS; bin++) {
            int count = queues[block].threads[bin];
            merged[bin] += scene_step(scene) - block >= MERGING ? count : 0;
            atomics += count > 0;
        }
    }
    draw_cause_heading(canvas, &box, scene, "schematic, with 8 bins",
                       "%d threads make only %d atomics on global memory", BLOCKS * THREADS, atomics);
    draw_key(canvas, &box);
    Rect result = cut_bottom(&box, 64);
    cut_bottom(&box, box.h * 0.2);
    for (int bin = 0; bin < BINS; bin++)
        draw_number_cell(canvas, column_of(result, bin, BINS, 0), merged[bin] > 0 ? INK_BAR : INK_RAISED,
                         merged[bin]);
    for (int block = 0; block < BLOCKS; block++)
        draw_block(canvas, column_of(box, block, BLOCKS, GAP), queues[block],
                   int_clamp(scene_step(scene) - block, QUEUEING, MERGED), result);
}
