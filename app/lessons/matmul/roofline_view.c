// The roofline: the GPU's measured ceilings, and each mode that ran on it.
#include "app/lessons/matmul/matmul.h"
#include "app/screen/scene.h"

static const double least_intensity = 0.1;

// Operations for each byte that the code asks global memory for. A library's is not known, so it gets the
// most that any can have, with each matrix moved once.
static double intensity_of(const Record *record) {
    double rows = record_figure(record, figure_tile_rows),
           columns = record_figure(record, figure_tile_columns);
    if (mode_has(&record->lesson->modes[record->mode], "reuse", "none"))
        return 0.25;
    return isnan(rows) ? record_figure(record, figure_n_used) / 6 : rows * columns / (2 * (rows + columns));
}

static Curve roof(const char *label, double gb_per_s, double gflop_per_s, double most_intensity,
                  bool dashed) {
    Curve curve = {label, INK_BAR, .dashed = dashed};
    curve_add(&curve, least_intensity, least_intensity * gb_per_s);
    curve_add(&curve, gflop_per_s / gb_per_s, gflop_per_s);
    curve_add(&curve, most_intensity, gflop_per_s);
    return curve;
}

// Names go where they cover no other, the chosen mode's first. The pointer finds the rest.
static void draw_names(Canvas *canvas, const Plot *plot, const Curve *dots, int count) {
    g_autofree Rect *taken = g_new(Rect, 2 * count);
    int used = 0;
    for (; used < count; used++) {
        Point at = plot_place(plot, dots[used].points[0].x, dots[used].points[0].y);
        taken[used] = (Rect){at.x - 7, at.y - 7, 14, 14};
    }
    for (int i = 0; i < 2 * count; i++) {
        const Curve *dot = &dots[i % count];
        TextStyle style = {.ink = dot->bold ? INK_ACCENT : INK_MUTED, .bold = dot->bold};
        Point at = plot_place(plot, dot->points[0].x, dot->points[0].y);
        double width = canvas_text_width(canvas, style, dot->label);
        const Point corners[] = {{at.x + 14, at.y - 12},
                                 {at.x - 14 - width, at.y - 12},
                                 {at.x + 8, at.y + 12},
                                 {at.x - width, at.y + 12}};
        for (size_t c = 0; dot->bold == (i < count) && c < G_N_ELEMENTS(corners); c++) {
            Rect box = {corners[c].x, corners[c].y, width, 24};
            bool free = box.x > plot->area.x && box.x + width < plot->area.x + plot->area.w &&
                        box.y + box.h < plot->area.y + plot->area.h;
            for (int other = 0; other < used; other++)
                free = free && !rects_overlap(box, taken[other]);
            if (free) {
                canvas_text(canvas, taken[used++] = box, style, "%s", dot->label);
                break;
            }
        }
    }
}

void matmul_draw_roofline(Canvas *canvas, Rect box, const Scene *scene) {
    enum { ROOFS = 2 };
    g_autofree Curve *curves = g_new(Curve, ROOFS + scene->lesson->mode_count);
    const Record *limits = NULL;
    int count = ROOFS;
    double most = 256;
    for (int mode = 0; mode < scene->lesson->mode_count; mode++) {
        const Record *record = scene->rungs[mode];
        if (record_figure(record, figure_on_gpu) != 1)
            continue;
        limits = isnan(record_figure(record, figure_fp32_gflop_per_s)) ? limits : record;
        curves[count] =
            (Curve){scene->lesson->modes[mode].label, mode == scene->mode ? INK_ACCENT : INK_KERNEL,
                    .bold = mode == scene->mode, .only_dots = true};
        curve_add(&curves[count], intensity_of(record), record_figure(record, figure_gflop_per_s));
        most = fmax(most, 1.5 * intensity_of(record));
        count += curves[count].count;
    }
    g_autofree char *heading =
        limits ? g_strdup_printf("%s: GFLOP/s against FLOP a byte", device_in_brief(limits->device).text)
               : g_strdup("roofline");
    Rect inside = draw_panel(canvas, box, NULL);
    canvas_text(canvas, cut_top(&inside, LINE_HEIGHT), (TextStyle){.ink = INK_MUTED, .may_elide = true}, "%s",
                heading);
    if (!limits) {
        draw_notice(canvas, inside, INK_MUTED, "The ceilings come with the CUDA modes", NAN);
        return;
    }
    double fp32 = record_figure(limits, figure_fp32_gflop_per_s),
           tensor = record_figure(limits, figure_tf32_gflop_per_s) / 3;
    curves[0] = roof("DRAM, FP32", record_figure(limits, figure_copy_gb_per_s), fp32, most, false);
    curves[1] = roof(tensor > fp32 ? "L1, 3×TF32" : "L1, FP32", record_figure(limits, figure_l1_gb_per_s),
                     fmax(tensor, fp32), most, true);
    Plot plot = draw_plot(canvas, inside, (Axis){SCALE_DECADES, format_round},
                          (Axis){SCALE_DECADES, format_round}, curves, count);
    if (plot.area.w > 0)
        draw_names(canvas, &plot, curves + ROOFS, count - ROOFS);
}
