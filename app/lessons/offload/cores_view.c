// A schematic of the CPU's rungs: one core walks the whole array, or each core walks a part of its own.
#include "app/lessons/offload/offload.h"

enum { ROWS = 8, COLUMNS = 16, VECTOR = 4, VECTORS_IN_A_ROW = COLUMNS / VECTOR };

// As many as share the rows evenly. Beside plain C, they are those that the threads would use.
static int cores_drawn(const Scene *scene) {
    const Record *threaded =
        rung_has_threads(scene_mode(scene)) ? scene->record : peer_named(scene, "cpu-threads");
    int cores = ROWS;
    while (cores > 1 && cores > record_figure(threaded, figure_threads))
        cores /= 2;
    return cores;
}

// Threads begin with a step in which they wake.
Steps cores_steps(const Scene *scene) {
    if (!rung_has_threads(scene_mode(scene)))
        return (Steps){ROWS * VECTORS_IN_A_ROW, .still = VECTORS_IN_A_ROW + 2};
    return (Steps){1 + ROWS / cores_drawn(scene) * VECTORS_IN_A_ROW, .still = 3};
}

// `at` is the vector that the core has reached, counted from this row's first. It may lie outside the row.
static void draw_row(Canvas *canvas, Rect row, int at) {
    for (int vector = 0; vector < VECTORS_IN_A_ROW; vector++) {
        Rect group = column_of(row, vector, VECTORS_IN_A_ROW, 4);
        for (int i = 0; i < VECTOR; i++)
            canvas_tint(canvas, column_of(group, i, VECTOR, 4), 4, vector == at ? INK_ACCENT : INK_CPU_WORK,
                        vector <= at ? 1 : 0.18);
        if (vector == at)
            canvas_outline(canvas, inset(group, -3, -3), 6, 2.5, INK_TEXT);
    }
}

static void draw_core(Canvas *canvas, Rect box, int core, const char *unless_busy) {
    canvas_fill(canvas, box, 8, unless_busy ? INK_RAISED : INK_CPU_WORK);
    TextStyle style = {.size = TEXT_BODY,
                       .ink = unless_busy ? INK_MUTED : INK_ON_CHART,
                       .align = ALIGN_CENTRE,
                       .bold = !unless_busy};
    if (unless_busy)
        canvas_text(canvas, box, style, "%s", unless_busy);
    else
        canvas_text(canvas, box, style, "core %d", core + 1);
}

static void draw_footer(Canvas *canvas, Rect row, const Scene *scene, int cores) {
    draw_legend_key(canvas, &row, INK_CPU_WORK, "done");
    draw_legend_key(canvas, &row, INK_ACCENT, "one vector");
    double threads = record_figure(scene->record, figure_threads);
    if (threads > cores)
        canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED}, "%d of %s are drawn", cores,
                    format_count(threads).text);
}

void draw_cores(Canvas *canvas, Rect box, const Scene *scene) {
    enum { CORE_WIDTH = 104, ARROW_WIDTH = 44, APART = 8 };
    bool threaded = rung_has_threads(scene_mode(scene));
    int cores = cores_drawn(scene), at = scene_step(scene) - threaded;
    canvas_text(canvas, cut_top(&box, LINE_HEIGHT + 2), (TextStyle){.size = 26}, "%s",
                !threaded ? "One core walks the whole array."
                : at < 0  ? "First the threads must wake up."
                          : "Each core walks its own part of the array.");
    Rect heading = cut_top(&box, LINE_HEIGHT);
    draw_step_label(canvas, &heading, scene, "schematic");
    draw_footer(canvas, cut_bottom(&box, LINE_HEIGHT), scene, cores);
    box = inset(box, 0, 8);

    Rect core_column = cut_left(&box, CORE_WIDTH), arrows = inset(cut_left(&box, ARROW_WIDTH), 8, 0);
    int rows_each = threaded ? ROWS / cores : ROWS;
    for (int row = 0; row < ROWS; row++) {
        Rect cells = row_of(box, row, ROWS, APART);
        int at_in_row = at - row % rows_each * VECTORS_IN_A_ROW;
        draw_row(canvas, inset(cells, 0, cells.h / 10), at_in_row);
        if (at_in_row < 0 || at_in_row >= VECTORS_IN_A_ROW)
            continue;
        double from_y = centre_of(row_of(core_column, row / rows_each, cores, APART)).y;
        canvas_arrow(canvas, (Point){arrows.x, from_y}, (Point){arrows.x + arrows.w, centre_of(cells).y}, 3,
                     INK_CPU_WORK);
    }
    for (int core = 0; core < cores; core++)
        draw_core(canvas, row_of(core_column, core, cores, APART), core,
                  core > 0 && !threaded ? "idle"
                  : core > 0 && at < 0  ? "waking"
                                        : NULL);
}
