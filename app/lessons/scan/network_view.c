// A scan of 16 numbers as a network: a wire for each place, and a slanted line for each addition.
#include "app/lessons/scan/view.h"

enum { MOST_ADDITIONS = NETWORK_WIDTH * NETWORK_WIDTH, NAME_WIDTH = 90, CELL_HEIGHT = 56 };

typedef struct {
    int step, from, to;
} Addition;

// Its work is its additions, and its depth its steps.
typedef struct {
    int work, depth;
    Addition additions[MOST_ADDITIONS];
} Network;

static Network chain_network(void) {
    Network chain = {NETWORK_WIDTH - 1, NETWORK_WIDTH - 1};
    for (int i = 0; i < chain.work; i++)
        chain.additions[i] = (Addition){i, i, i + 1};
    return chain;
}

// It has no work where the record has no network.
static Network network_of(const Mode *mode, const Record *record) {
    if (mode_has(mode, "picture", "chain"))
        return chain_network();
    const Series *rows = record_series(record, figure_network);
    Network network = {MIN(rows->rows, MOST_ADDITIONS)};
    for (int i = 0; i < network.work; i++) {
        network.additions[i] = (Addition){series_index(rows, i, ADDITION_STEP, NETWORK_WIDTH),
                                          series_index(rows, i, ADDITION_FROM, NETWORK_WIDTH),
                                          series_index(rows, i, ADDITION_TO, NETWORK_WIDTH)};
        network.depth = MAX(network.depth, network.additions[i].step + 1);
    }
    return network;
}

// All the additions of a step read the values from before it.
static void values_after(const Network *network, int steps, double values[NETWORK_WIDTH]) {
    for (int place = 0; place < NETWORK_WIDTH; place++)
        values[place] = small_input(place);
    for (int step = 0; step < steps; step++) {
        double added[NETWORK_WIDTH] = {0};
        for (const Addition *addition = network->additions; addition < network->additions + network->work;
             addition++)
            added[addition->to] += addition->step == step ? values[addition->from] : 0;
        for (int place = 0; place < NETWORK_WIDTH; place++)
            values[place] = fmin(values[place] + added[place], 99);
    }
}

static double wire_x(Rect box, int place) {
    return centre_of(column_of(box, place, NETWORK_WIDTH, 0)).x;
}

// The box has room for `rows` steps. Those after `steps_done` are faint.
static void draw_wires(Canvas *canvas, Rect box, const Network *network, int rows, int steps_done, Ink ink) {
    double radius = fmin(10, fmin(box.h / rows / 3, box.w / NETWORK_WIDTH / 4));
    box.h -= radius + 4;
    for (int place = 0; place < NETWORK_WIDTH; place++)
        canvas_line(canvas, (Point){wire_x(box, place), box.y},
                    (Point){wire_x(box, place), box.y + box.h * network->depth / rows + radius + 4}, 2,
                    INK_GRID);
    for (const Addition *addition = network->additions; addition < network->additions + network->work;
         addition++) {
        Rect row = row_of(box, addition->step, rows, 0);
        Point end = {wire_x(box, addition->to), row.y + row.h};
        Ink own = addition->step < steps_done ? ink : INK_GRID;
        canvas_line(canvas, (Point){wire_x(box, addition->from), row.y}, end, 3, own);
        canvas_dot(canvas, end, radius, own);
    }
}

static Ink ink_of(const Mode *mode) {
    return mode->gpus > 0 ? INK_KERNEL : INK_CPU_WORK;
}

Steps network_steps(const Scene *scene) {
    int depth = network_of(scene_mode(scene), scene->record).depth;
    return (Steps){depth, MAX(0, depth - 1)};
}

void network_draw(Canvas *canvas, Rect box, const Scene *scene) {
    const Mode *mode = scene_mode(scene);
    Network network = network_of(mode, scene->record);
    if (network.work == 0) {
        draw_rates_beside_copy(canvas, box, scene);
        return;
    }
    draw_cause_heading(canvas, &box, scene, mode->gpus > 0 ? "simulated" : "schematic",
                       "For %d numbers, the work is %d additions and the depth %d steps", NETWORK_WIDTH,
                       network.work, network.depth);
    Rect names = cut_left(&box, NAME_WIDTH), inputs = cut_top(&box, CELL_HEIGHT),
         outputs = cut_bottom(&box, CELL_HEIGHT);
    TextStyle style = {.size = TEXT_BODY, .ink = INK_MUTED};
    canvas_text(canvas, cut_top(&names, CELL_HEIGHT), style, "in");
    canvas_text(canvas, cut_bottom(&names, CELL_HEIGHT), style,
                scene_step(scene) + 1 < network.depth ? "so far" : "out");
    canvas_text(canvas, names, style, "steps ↓");
    draw_wires(canvas, box, &network, network.depth, scene_step(scene) + 1, ink_of(mode));
    double values[NETWORK_WIDTH];
    values_after(&network, scene_step(scene) + 1, values);
    for (int place = 0; place < NETWORK_WIDTH; place++) {
        bool is_final = values[place] == sum_of_small_inputs(0, place + 1);
        draw_number_cell(canvas, column_of(inputs, place, NETWORK_WIDTH, 0), INK_RAISED, small_input(place));
        draw_number_cell(canvas, column_of(outputs, place, NETWORK_WIDTH, 0),
                         is_final ? ink_of(mode) : INK_RAISED, values[place]);
    }
}

// A network is the same on every machine and at every n, so any record of the rung will do.
static Network network_of_mode(const Scene *scene, int mode) {
    const Record *record = scene->rungs[mode] ? scene->rungs[mode] : scene_sweep_record(scene, mode);
    return mode < scene->first_hidden ? network_of(&scene->lesson->modes[mode], record) : (Network){0};
}

void networks_draw_panel(Canvas *canvas, Rect area, const Scene *scene) {
    enum { MOST_NETWORKS = 3 };
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect box = draw_panel(canvas, area, NULL);
    draw_cause_heading(canvas, &box, scene, "each dot is an addition",
                       "The same %d numbers, with time running down", NETWORK_WIDTH);
    for (int mode = 0, drawn = 0; mode < scene->lesson->mode_count && drawn < MOST_NETWORKS; mode++) {
        Network network = network_of_mode(scene, mode);
        if (network.work == 0)
            continue;
        Rect column = column_of(box, drawn++, MOST_NETWORKS, 2 * GAP);
        draw_rung_caption(canvas, &column, scene, mode, "%s", "");
        canvas_text(canvas, cut_top(&column, CAUSE_LINE_HEIGHT), (TextStyle){.size = 32, .bold = true},
                    "work %d, depth %d", network.work, network.depth);
        draw_wires(canvas, inset(column, 0, 8), &network, NETWORK_WIDTH - 1, network.depth,
                   ink_of(&scene->lesson->modes[mode]));
    }
}

void networks_title(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "Fewer steps cost more additions", TITLE_SIZE);
}

void networks_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              "For n numbers, Kogge-Stone does about n log₂ n additions in log₂ n steps. Brent-Kung does "
              "under 2n, in twice the steps.",
              SENTENCE_SIZE);
}
