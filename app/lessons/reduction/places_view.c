// Where a block keeps its numbers during one step: in global memory, in the banks of shared memory, or in
// registers.
#include "app/lessons/reduction/view.h"

enum { BOX_HEIGHT = 52, SHUFFLES_IN_A_WARP = 5 };

// A line for each load or store, behind their count.
static void draw_bundle(Canvas *canvas, Rect box, int count, bool upwards, Ink ink, const char *name) {
    enum { MOST_LINES = 64 };
    Rect label = centred(box, box.w, LINE_HEIGHT);
    double pitch = fmin(box.w * 0.92 / MAX(1, MIN(count, MOST_LINES)), 14);
    for (int i = 0; i < MIN(count, MOST_LINES); i++) {
        double x = centre_of(box).x + (i - (MIN(count, MOST_LINES) - 1) / 2.0) * pitch;
        Point top = {x, box.y + 5}, bottom = {x, box.y + box.h - 5};
        canvas_line(canvas, top, bottom, fmin(3, pitch * 0.4), ink);
    }
    bool wide = box.w > 200;
    g_autofree char *text = g_strdup_printf("%s%d %s%s",
                                            !wide     ? ""
                                            : upwards ? "↑ "
                                                      : "↓ ",
                                            count, name, plural(count));
    TextStyle style = {.size = wide ? CAPTION_SIZE : TEXT_SMALL, .align = ALIGN_CENTRE, .bold = true};
    canvas_fill(canvas,
                centred(label, fmin(box.w, canvas_text_width(canvas, style, text) + GAP), label.h + 4), 6,
                INK_PANEL);
    canvas_text(canvas, label, style, "%s", text);
}

static void draw_traffic(Canvas *canvas, Rect between, const BlockStep *step, Ink ink) {
    draw_bundle(canvas, column_of(between, 0, 2, 0), step->loads, true, ink, "load");
    draw_bundle(canvas, column_of(between, 1, 2, 0), step->stores, false, ink, "store");
}

void sum_draw_trips(Canvas *canvas, Rect box, Side side, int step) {
    BlockStep block = block_step(side.record, step);
    bool is_global = mode_has(side_mode(side), "tree", "in global memory");
    sum_draw_caption(canvas, &box, side, is_global ? INK_BAD : INK_GOOD,
                     side.as == SHOWN_ALONE && is_global ? "but every step uses far-off memory"
                     : is_global                         ? "far away"
                                                         : "close by");
    Rect global = cut_bottom(&box, BOX_HEIGHT), chip = box;
    chip.h = is_global ? LINE_HEIGHT + BOX_HEIGHT + 18 : fmin(box.h - 8, fmax(box.h * 0.62, 216));
    canvas_outline(canvas, chip, RADIUS, 2, INK_MUTED);
    Rect inside = inset(chip, 6, 6);
    canvas_text(canvas, cut_top(&inside, LINE_HEIGHT), (TextStyle){.ink = INK_MUTED, .align = ALIGN_CENTRE},
                "multiprocessor");
    Rect warps = cut_top(&inside, BOX_HEIGHT);
    sum_draw_named_box(canvas, inset(warps, 6, 0), "the block's warps");
    if (is_global)
        inside.h = global.y - inside.y;
    else
        sum_draw_named_box(canvas, inset(cut_bottom(&inside, BOX_HEIGHT + 6), 6, 3), "shared memory");
    draw_traffic(canvas, inside, &block, is_global ? INK_FAULT : INK_KERNEL);
    canvas_set_opacity(canvas, is_global ? 1 : 0.5);
    sum_draw_named_box(canvas, global, "global memory");
    canvas_set_opacity(canvas, 1);
}

void sum_draw_banks(Canvas *canvas, Rect box, Side side, int step) {
    BlockStep block = block_step(side.record, step);
    // The sums of ints have 64 bits.
    WarpAccess access = {.width = type_of(side.record) == NUMBER_FLOAT ? 4 : 8,
                         .bank_conflict_ways = block.conflict_ways};
    for (int lane = 0; lane < WARP_LANES; lane++)
        access.address[lane] = block.sources[lane] < 0 ? IDLE_LANE : block.sources[lane] * access.width;
    if (block.conflict_ways > 1)
        sum_draw_caption(canvas, &box, side, INK_BAD, "%sbank conflict: %d threads take turns",
                         side.as == SHOWN_ALONE ? "but a " : "", block.conflict_ways);
    else
        sum_draw_caption(canvas, &box, side, INK_GOOD, "no thread waits for a bank");
    draw_warp_banks(canvas, box, &access);
}

// In the second round of shuffles, lane k holds the sum of warp k.
static int source_lane(int cell) {
    return cell < WARP_LANES ? cell : cell / WARP_LANES;
}

static Rect register_box(Rect box, int rows, int row, int lane) {
    double height = fmin(30, box.h / rows * 0.5), pitch = (box.h - height) / MAX(1, rows - 1);
    return column_of((Rect){box.x, box.y + row * pitch, box.w, height}, lane, WARP_LANES, 3);
}

// From the registers in that row to those in the next. Those that no longer count are left out.
static void draw_shuffle(Canvas *canvas, Rect box, int rows, int row, const BlockStep *step, Ink ink) {
    for (int lane = 0; lane < WARP_LANES; lane++) {
        Rect sum = register_box(box, rows, row + 1, lane);
        if (step->sources[lane] < 0)
            continue;
        canvas_fill(canvas, sum, 3, ink);
        draw_warp_link(canvas, sum, register_box(box, rows, row, lane), INK_BAR);
        draw_warp_link(canvas, sum, register_box(box, rows, row, source_lane(step->sources[lane])), ink);
    }
}

static void draw_barriers(Canvas *canvas, Rect box, const Record *record, const Record *rival) {
    double barriers = record_figure(record, figure_barriers);
    TextStyle style = {.size = TEXT_BODY, .ink = INK_MUTED, .align = ALIGN_RIGHT, .may_elide = true};
    if (rival)
        canvas_text(canvas, cut_bottom(&box, LINE_HEIGHT), style, "where %s has %s",
                    rival->lesson->modes[rival->mode].label,
                    format_count(record_figure(rival, figure_barriers)).text);
    style = (TextStyle){.size = CAPTION_SIZE, .align = ALIGN_RIGHT, .bold = true};
    canvas_text(canvas, cut_bottom(&box, LINE_HEIGHT), style, "%s barrier%s in all, to join the warps",
                format_count(barriers).text, plural(barriers));
}

void sum_draw_registers(Canvas *canvas, Rect box, Side side, const Record *rival, int step) {
    int first = step < SHUFFLES_IN_A_WARP ? 0 : SHUFFLES_IN_A_WARP;
    int shuffles = MIN(block_step_count(side.record) - first, SHUFFLES_IN_A_WARP);

    sum_draw_caption(canvas, &box, side, INK_GOOD, "register to register, with no memory");
    box = inset(box, 0, 4);
    draw_barriers(canvas, box, side.record, rival);
    int inputs = 2 * __builtin_popcount(block_step(side.record, first).adders[0]);
    for (int lane = 0; lane < MIN(inputs, WARP_LANES); lane++)
        canvas_fill(canvas, register_box(box, shuffles + 1, 0, lane), 3, INK_KERNEL);
    for (int row = 0; row < shuffles; row++) {
        BlockStep block = block_step(side.record, first + row);
        canvas_set_opacity(canvas, first + row > step ? 0.5 : 1);
        draw_shuffle(canvas, box, shuffles + 1, row, &block, first + row == step ? INK_ACCENT : INK_KERNEL);
    }
    canvas_set_opacity(canvas, 1);
}
