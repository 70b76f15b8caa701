// The speed of a single copy against its size, each way.
#include "app/lessons/transfers/transfers.h"
#include "app/screen/scene.h"

static double fastest_rate(const Scene *scene) {
    double fastest = 0;
    for (int mode = 0; mode < scene->lesson->mode_count; mode++) {
        const Series *sweep = record_series(scene_sweep_record(scene, mode), figure_sweep);
        for (int row = 0; row < MIN(sweep->rows, MAX_CURVE_POINTS); row++)
            fastest = fmax(fastest, fmax(series_at(sweep, row, LINK_UP), series_at(sweep, row, LINK_DOWN)));
    }
    return fastest;
}

static void draw_one_way(Canvas *canvas, Rect box, const Scene *scene, int way) {
    g_autofree Curve *curves = g_new(Curve, scene->lesson->mode_count);
    g_autofree ShortText *labels = g_new(ShortText, scene->lesson->mode_count);
    int count = 0;
    for (int mode = 0; mode < scene->lesson->mode_count; mode++) {
        if (route_is_between_gpus(&scene->lesson->modes[mode]))
            continue;
        curves[count] = sweep_curve(scene, mode, way, &labels[mode]);
        curves[count++].dashed = route_is_mapped(&scene->lesson->modes[mode]) && mode != scene->mode;
    }
    draw_plot(canvas, draw_panel(canvas, box, NULL),
              (Axis){SCALE_OCTAVES, format_bytes, LINK_SMALLEST, LINK_LARGEST, "size of the transfer"},
              (Axis){SCALE_LINEAR, format_number, .high = fastest_rate(scene),
                     .title = way == LINK_UP ? "GB/s to the GPU" : "GB/s to the CPU"},
              curves, count);
}

void transfers_draw_sizes(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, fastest_rate(scene) > 0))
        return;
    for (int way = LINK_UP; way <= LINK_DOWN; way++)
        draw_one_way(canvas, column_of(area, way - LINK_UP, 2, GAP), scene, way);
}

void transfers_sizes_title(G_GNUC_UNUSED const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title, "Only large transfers reach the link's full speed", TITLE_SIZE);
}

void transfers_sizes_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(
        sentence,
        "Each call has a fixed cost, which is most of a small transfer's time. These are one way at a time.",
        SENTENCE_SIZE);
}
