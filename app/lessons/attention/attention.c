// Attention's row of the lesson table, and its main panel.
#include "app/lessons/attention/view.h"

static const Knob knobs[ATTENTION_KNOBS] = {
    [ATTENTION_N] = {"n", "tokens in a sequence", .initial = 4096, .min = 1, .max = LONGEST_SEQUENCE,
                     KNOB_STEPS(256, 1024, 2048, 4096, 8192, 16384)},
};

static const Figure *const figures[] = {figure_tflop_per_s,
                                        figure_n_used,
                                        figure_relative_error,
                                        figure_error_bound,
                                        figure_largest_score,
                                        figure_memory_bytes,
                                        figure_heads_at_once,
                                        figure_tensor_instruction,
                                        NULL};

static const char *why_unavailable(const Mode *mode, const Machine *machine) {
    return mode_has(mode, "needs", "tensor-cores") ? why_no_tensor_cores(machine) : NULL;
}

static const Cause causes[] = {{"passes", passes_draw, passes_steps},
                               {"running maximum", maximum_draw, maximum_steps},
                               {"never stored", never_stored_draw, never_stored_steps},
                               {"turns", turns_draw, turns_steps},
                               {0}};

// Traffic grows with the length, so a rival that has shrunk its own is not set beside it.
static Tile proof_tile(const Scene *scene) {
    const Counter *counter = mode_counter(scene_mode(scene), 0);
    int rival = lesson_rival(scene->lesson, scene->mode);
    if (!counter ||
        scene_counter(scene, rival, figure_n_used) == scene_counter(scene, scene->mode, figure_n_used))
        return counter_tile(scene);
    return counted_tile(scene, counter->label, counter->format, NAN,
                        scene_counter(scene, scene->mode, counter->figure));
}

// Nearly all the traffic can go and leave most of the time, which would surprise without a word.
static Tile speed_tile(const Scene *scene) {
    const double small_gain = 1.5;
    int rival = lesson_rival(scene->lesson, scene->mode);
    if (rival < 0 && !scene->baseline)
        return time_tile(scene, "for all the heads");
    Tile tile = rival_tile(scene, rival);
    if (!*tile.note && mode_has(scene_mode(scene), "picture", "never stored") &&
        scene_gain(scene, rival) < small_gain)
        TILE_PRINT(tile.note, "memory was not the limit");
    return tile;
}

static void draw_main(Canvas *canvas, Rect area, const Scene *scene) {
    g_autofree char *checked =
        g_strdup_printf("error %s, scores up to %s",
                        format_scientific(record_figure(scene->record, figure_relative_error)).text,
                        format_count(record_figure(scene->record, figure_largest_score)).text);
    const Tile tiles[] = {proof_tile(scene), speed_tile(scene), check_tile(scene, checked)};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (open_measured_panel(canvas, &area, scene))
        draw_cause(canvas, area, scene, causes);
}

static Steps main_steps(const Scene *scene) {
    return cause_steps(causes, scene);
}

static const Panel panels[] = {
    {"cause", draw_main, main_steps},
    {"traffic", attention_draw_traffic, .title = attention_traffic_title,
     .sentence = attention_traffic_sentence},
    {"memory", attention_draw_memory, .title = attention_memory_title, .sentence = attention_memory_sentence},
    {0},
};

Lesson attention_lesson = {
    .name = "attention",
    .label = "Attention",
    .place = 13,
    .knobs = knobs,
    .knob_count = ATTENTION_KNOBS,
    .ladder_heading = "TFLOP/s: 10¹² operations/s",
    .ladder_rate = figure_tflop_per_s,
    .bench_figures = figures,
    .variations = (const char *const[]){"n=256", "n=1024", "n=8192", NULL},
    .test_knobs = (const char *const[]){"n=1", "n=37", "n=131", NULL},
    .rung_keys =
        (const char *const[]){"picture: passes|running maximum|never stored|turns", "scores: stored", NULL},
    .experiment = &attention_experiment,
    .panels = panels,
    .title = attention_title,
    .sentence = attention_sentence,
    .words = attention_words,
    .why_unavailable = why_unavailable,
};
REGISTER_LESSON(attention_lesson)
