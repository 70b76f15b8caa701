// The scan's row of the lesson table, and its main panel.
#include "app/lessons/scan/view.h"

static const Knob knobs[SCAN_KNOBS] = {
    [SCAN_N] = {"n", "numbers in the array", .initial = 0x1p26, .min = 1, .max = 0x1p30,
                KNOB_STEPS(0x1p10, 0x1p16, 0x1p20, 0x1p22, 0x1p24, 0x1p26, 0x1p28)},
};

static const Figure *const figures[] = {figure_n_used, figure_copy_gb_per_s, NULL};

static void draw_library(Canvas *canvas, Rect box, const Scene *scene) {
    draw_cause_heading(canvas, &box, scene, "measured",
                       "GB/s: like a copy, each reads a number once and writes it once");
    draw_rates_beside_copy(canvas, box, scene);
}

static const Cause causes[] = {{"network", network_draw, network_steps},
                               {"chain", network_draw, network_steps},
                               {"passes", three_pass_draw, three_pass_steps},
                               {"look-back", look_back_draw, look_back_steps},
                               {"warp looks back", warp_look_back_draw, warp_look_back_steps},
                               {"library", draw_library},
                               {0}};

// Reading and writing a number is 8 bytes, but what stays in the L2 cache is not counted.
static const char *traffic_label(const Scene *scene) {
    return scan_bytes_a_number(scene, scene->mode) < 8 ? "bytes for each number, past the L2 cache"
                                                       : "bytes moved for each number";
}

static void draw_main(Canvas *canvas, Rect area, const Scene *scene) {
    const Counter *counter = mode_counter(scene_mode(scene), 0);
    Tile proof = counter && counter->figure == figure_dram_bytes
                     ? counter_per_element_tile(scene, 1, 1, traffic_label(scene))
                     : counter_tile(scene);
    if (open_cause_panel(canvas, &area, scene, proof, "every sum, exactly"))
        draw_cause(canvas, area, scene, causes);
}

static Steps main_steps(const Scene *scene) {
    return cause_steps(causes, scene);
}

static const Panel panels[] = {
    {"cause", draw_main, main_steps},
    {"networks", networks_draw_panel, .title = networks_title, .sentence = networks_sentence},
    {"traffic", scan_traffic_draw, .title = scan_traffic_title, .sentence = scan_traffic_sentence},
    SIZES_PANEL,
    {0},
};

Lesson scan_lesson = {
    .name = "scan",
    .label = "Scan",
    .place = 12,
    .first_mode = "kogge-stone",
    .knobs = knobs,
    .knob_count = SCAN_KNOBS,
    .ladder_heading = "useful GB/s",
    .ladder_rate = figure_gb_per_s,
    .bench_figures = figures,
    .variations = (const char *const[]){"n=2^16", "n=2^22", "n=2^28", NULL},
    .runner_knobs = "n=24576",
    .test_knobs = (const char *const[]){"n=1", "n=3", "n=1009", "n=12289", NULL},
    .rung_keys = (const char *const[]){"picture: network|chain|passes|look-back|warp looks back|library",
                                       "spare: yes", NULL},
    .experiment = &scan_experiment,
    .panels = panels,
    .title = scan_title,
    .sentence = rate_sentence,
    .words = scan_words,
};
REGISTER_LESSON(scan_lesson)
