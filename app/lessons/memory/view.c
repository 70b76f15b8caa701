// The memory lesson's screen: a warp's addresses beside the measured bandwidth.
#include "app/lessons/memory/memory.h"
#include "app/screen/tiles.h"

static bool is_plain_copy(const Mode *mode) {
    return memory_swept_knob(mode) == MEMORY_N && !mode_has(mode, "moves", "a matrix");
}

void memory_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    Move move = move_of(mode, &scene->settings);
    WarpAccess read = warp_touch(scene->record, TOUCH_READ);
    double gain = scene_gain(scene, lesson_rival(scene->lesson, scene->mode)),
           share = record_figure(scene->record, figure_limit_share);
    if (is_plain_copy(mode) && !mode->change && !isnan(share))
        g_snprintf(title, TITLE_SIZE, "A coalesced copy reaches %s of this GPU's copy rate",
                   format_percent(share).text);
    else if (isnan(gain))
        g_strlcpy(title, "Which addresses does a warp touch?", TITLE_SIZE);
    else if (mode->change)
        title_of_change(title, mode->change, gain);
    else if (move.transposes)
        g_snprintf(title, TITLE_SIZE, "Writing down columns leaves %s of the coalesced bandwidth",
                   format_percent(gain).text);
    else if (mode_uses_knob(mode, MEMORY_STRIDE))
        g_snprintf(title, TITLE_SIZE, "A stride of %d leaves %s of the coalesced bandwidth", move.stride,
                   format_percent(gain).text);
    else if (warp_active_lanes(&read) > 0)
        g_snprintf(title, TITLE_SIZE, "An offset of %d takes %d sectors, and leaves %s of the bandwidth",
                   move.offset, warp_sectors(&read, NULL), format_percent(gain).text);
    else
        g_snprintf(title, TITLE_SIZE, "An offset of %d leaves %s of the bandwidth", move.offset,
                   format_percent(gain).text);
}

static void draw_sweep(Canvas *canvas, Rect box, const Scene *scene) {
    const Lesson *lesson = scene->lesson;
    int knob = memory_swept_knob(scene_mode(scene)), count = 0;
    g_autofree Curve *curves = g_new(Curve, lesson->mode_count + 1);
    g_autofree ShortText *labels = g_new(ShortText, lesson->mode_count);
    for (int mode = 0; mode < lesson->mode_count; mode++)
        if (memory_swept_knob(&lesson->modes[mode]) == knob &&
            (!is_plain_copy(scene_mode(scene)) || is_plain_copy(&lesson->modes[mode]))) {
            curves[count] = sweep_curve(scene, mode, 1, &labels[count]);
            count++;
        }
    if (count == 1)
        curves[0].label = NULL;
    curves[count] = (Curve){.ink = INK_ACCENT, .bold = true, .only_dots = true};
    curve_add(&curves[count++], scene->settings.value[knob], record_figure(scene->record, figure_gb_per_s));
    g_autofree char *heading = g_strdup_printf("useful GB/s against %s", scene->lesson->knobs[knob].name);
    draw_plot(canvas, draw_panel(canvas, box, heading),
              (Axis){knob == MEMORY_OFFSET ? SCALE_LINEAR : SCALE_OCTAVES, format_binary},
              (Axis){SCALE_LINEAR, format_number, 0, record_figure(scene->record, figure_copy_gb_per_s)},
              curves, count);
}

void memory_draw(Canvas *canvas, Rect area, const Scene *scene) {
    const Tile tiles[] = {time_tile(scene, "kernel, cold L2"), bandwidth_tile(scene),
                          rival_tile(scene, lesson_rival(scene->lesson, scene->mode)),
                          check_tile(scene, "every element")};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    draw_sweep(canvas, cut_right(&area, area.w * 0.38), scene);
    cut_right(&area, GAP);
    if (record_series(scene->record, figure_warp)->rows == 0) {
        draw_notice(canvas, draw_panel(canvas, area, NULL), INK_MUTED,
                    "The CPU runner has not drawn this rung's warp", NAN);
        return;
    }
    bool tiled = warp_touch(scene->record, TOUCH_TILE_READ).address[0] >= 0;
    double height = tiled ? (area.h - 2 * GAP) / 3 : (area.h - GAP) / 2;
    for (Touch touch = TOUCH_READ; touch <= TOUCH_WRITE; touch++)
        if (tiled || touch != TOUCH_TILE_READ) {
            memory_draw_touch(canvas, cut_top(&area, height), warp_touch(scene->record, touch), touch);
            cut_top(&area, GAP);
        }
}
