// The memory lesson's screen: a warp's addresses beside the measured bandwidth.
#include "app/lessons/memory/memory.h"
#include "app/screen/tiles.h"

static int rival_of(int mode) {
    return mode == ACCESS_COPY                                           ? ACCESS_STRIDED
           : mode == ACCESS_MISALIGNED || mode == ACCESS_TRANSPOSE_NAIVE ? ACCESS_COPY
                                                                         : mode - 1;
}

void memory_title(const Scene *scene, char title[TITLE_SIZE]) {
    static const char *const changes[ACCESS_MODES] = {
        [ACCESS_TEXTURE] = "Reading through a texture",
        [ACCESS_TRANSPOSE_SHARED] = "Turning a tile in shared memory",
        [ACCESS_TRANSPOSE_PADDED] = "One word of padding a row"};
    Access access = memory_access(scene->mode, &scene->settings);
    double gain = scene_gain(scene, rival_of(scene->mode)),
           share = record_figure(scene->record, figure_limit_share);
    if (scene->mode == ACCESS_COPY && !isnan(share))
        g_snprintf(title, TITLE_SIZE, "A coalesced copy reaches %s of this GPU's copy rate",
                   format_percent(share).text);
    else if (isnan(gain))
        g_strlcpy(title, "Which addresses does a warp touch?", TITLE_SIZE);
    else if (scene->mode == ACCESS_STRIDED)
        g_snprintf(title, TITLE_SIZE, "A stride of %d leaves %s of the coalesced bandwidth", access.stride,
                   format_percent(gain).text);
    else if (scene->mode == ACCESS_MISALIGNED)
        g_snprintf(title, TITLE_SIZE, "An offset of %d takes %d sectors, and leaves %s of the bandwidth",
                   access.offset, warp_touch(access, TOUCH_READ).sectors, format_percent(gain).text);
    else if (scene->mode == ACCESS_TRANSPOSE_NAIVE)
        g_snprintf(title, TITLE_SIZE, "Writing down columns leaves %s of the coalesced bandwidth",
                   format_percent(gain).text);
    else
        title_of_change(title, changes[scene->mode], gain);
}

static void draw_sweep(Canvas *canvas, Rect box, const Scene *scene) {
    int knob = memory_swept_knob(scene->mode), count = 0;
    Curve curves[ACCESS_MODES + 1];
    ShortText labels[ACCESS_MODES];
    for (int mode = 0; mode < ACCESS_MODES; mode++)
        if (memory_swept_knob(mode) == knob && (scene->mode != ACCESS_COPY || mode == ACCESS_COPY)) {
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
                          rival_tile(scene, rival_of(scene->mode)), check_tile(scene, "every element")};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    draw_sweep(canvas, cut_right(&area, area.w * 0.38), scene);
    cut_right(&area, GAP);
    Access access = memory_access(scene->mode, &scene->settings);
    bool tiled = scene->mode >= ACCESS_TRANSPOSE_SHARED;
    double height = tiled ? (area.h - 2 * GAP) / 3 : (area.h - GAP) / 2;
    for (Touch touch = TOUCH_READ; touch <= TOUCH_WRITE; touch++)
        if (tiled || touch != TOUCH_SHARED) {
            memory_draw_touch(canvas, cut_top(&area, height), access, touch);
            cut_top(&area, GAP);
        }
}
