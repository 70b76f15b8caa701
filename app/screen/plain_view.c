#include "app/screen/plain_view.h"

#include "app/screen/spans.h"
#include "app/screen/tiles.h"

void plain_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    double gain = scene_gain(scene, lesson_rival(scene->lesson, scene->mode));
    if (!scene->record)
        g_snprintf(title, TITLE_SIZE, "How fast is “%s”?", mode->label);
    else if (mode->change && !isnan(gain))
        title_of_change(title, mode->change, gain);
    else
        g_snprintf(title, TITLE_SIZE, "“%s” takes %s", mode->label,
                   format_ms(record_figure(scene->record, figure_median_ms)).text);
}

void draw_plain_view(Canvas *canvas, Rect area, const Scene *scene) {
    bool has_bandwidth = !isnan(record_figure(scene->record, figure_gb_per_s));
    const Tile tiles[] = {mode_counter(scene_mode(scene), 0) ? counter_tile(scene)
                          : has_bandwidth                    ? bandwidth_tile(scene)
                                                             : time_tile(scene, "one run"),
                          rival_tile(scene, lesson_rival(scene->lesson, scene->mode)), check_tile(scene, "")};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    draw_note(canvas, &area, scene->record);
    draw_run(canvas, draw_panel(canvas, area, NULL), scene);
}
