// Matrix multiply's screen: its title and figures, and where its three pictures go.
#include "app/lessons/matmul/matmul.h"
#include "app/screen/spans.h"
#include "app/screen/tiles.h"

static double end_to_end_gain(const Scene *scene, int mode) {
    return record_figure(scene->record, figure_end_to_end_gflop_per_s) /
           record_figure(scene_peer(scene, mode), figure_end_to_end_gflop_per_s);
}

// A ring's rungs differ in their copies and messages, so they are compared end to end.
static double gain_of_change(const Scene *scene) {
    int rival = lesson_rival(scene->lesson, scene->mode);
    return runs_on_a_ring(scene_mode(scene)) ? end_to_end_gain(scene, rival) : scene_gain(scene, rival);
}

void matmul_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    double gain = mode->change ? gain_of_change(scene) : scene_gain(scene, scene_mode_named(scene, "cublas"));
    ShortText rate = format_number(record_figure(scene->record, figure_gflop_per_s));
    if (!scene->record)
        g_strlcpy(title, "How fast can two matrices be multiplied?", TITLE_SIZE);
    else if (mode->change && !isnan(gain))
        title_of_change(title, mode->change, gain);
    else if (rung_needs(mode, "tensor-cores") && gain >= 1.03)
        g_snprintf(title, TITLE_SIZE, "Tensor cores run %s faster than cuBLAS in FP32, with an error of %s",
                   format_ratio(gain).text,
                   format_scientific(record_figure(scene->record, figure_relative_error)).text);
    else if (has_own_kernel(mode) && !isnan(gain))
        g_snprintf(title, TITLE_SIZE, "The %s kernel reaches %s of cuBLAS", mode->name,
                   format_percent(gain).text);
    else
        g_snprintf(title, TITLE_SIZE, "%s reaches %s GFLOP/s on %s",
                   *mode_says(mode, "subject") ? mode_says(mode, "subject") : mode->label, rate.text,
                   record_text(scene->record, figure_ran_on));
}

static Tile rate_tile(const Scene *scene, const char *label, const Figure *rate, const char *note) {
    Tile tile = {.label = label};
    TILE_PRINT(tile.value, "%s", format_number(record_figure(scene->record, rate)).text);
    TILE_PRINT(tile.note, "%s", scene->record ? note : "");
    return tile;
}

void matmul_draw(Canvas *canvas, Rect area, const Scene *scene) {
    const Record *record = scene->record;
    g_autofree char *error = g_strdup_printf(
        "relative error %s", format_scientific(record_figure(record, figure_relative_error)).text);
    g_autofree char *where = g_strdup_printf("on %s", record_text(record, figure_ran_on));
    int peer = scene_mode_named(scene, "cublas");
    const Tile tiles[] = {rate_tile(scene, "GFLOP/s, multiplying", figure_gflop_per_s, where),
                          rate_tile(scene, "GFLOP/s, end to end", figure_end_to_end_gflop_per_s,
                                    format_ms(record_figure(record, figure_median_ms)).text),
                          rival_tile(scene, scene->mode == peer ? lesson_rival(scene->lesson, peer) : peer),
                          check_tile(scene, error)};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (draw_why_empty(canvas, area, scene, record))
        return;
    draw_note(canvas, &area, record);
    matmul_draw_chart(canvas, cut_left(&area, fmax(500, area.w * 0.42)), scene);
    cut_left(&area, GAP);
    if (runs_on_a_ring(scene_mode(scene))) {
        draw_run(canvas, draw_panel(canvas, cut_top(&area, area.h * 0.48), NULL), scene);
        cut_top(&area, GAP);
    } else if (record_series(record, figure_order)->rows > 0) {
        matmul_draw_tiles(canvas, cut_top(&area, area.h * 0.48), scene);
        cut_top(&area, GAP);
    }
    matmul_draw_roofline(canvas, area, scene);
}
