// The roofline: the GPU's measured limits, and each rung that multiplies on it in one piece.
#include "app/lessons/matmul/matmul.h"
#include "app/screen/tiles.h"

enum { MEMORY_ROOF, L1_ROOF, CORES_ROOF, TENSOR_ROOF, HALF_ROOF, ROOFS };
enum { NAME_HEIGHT = 27, NAME_WIDTH = 150 };

static const double least_intensity = 0.1, most_intensity = 1000;

// Operations for each byte that the code asks global memory for. A library's code is not known, so its loads
// are counted. NaN where they were not. TMA makes no loads, so there it is the bytes that L2 has served.
static double intensity_of(const Scene *scene, int mode) {
    const Record *record = scene_peer(scene, mode);
    double rows = record_figure(record, figure_tile_rows),
           columns = record_figure(record, figure_tile_columns);
    if (mode_has(&scene->lesson->modes[mode], "reuse", "none"))
        return 2.0 / (2 * sizeof(float));
    bool halves = takes_halves(&scene->lesson->modes[mode]);
    bool b_in_two_parts = !halves && g_str_equal(record_text(record, figure_tensor_instruction), "wgmma");
    if (!isnan(rows))
        return 2 * rows * columns / ((halves ? 2 : 4) * (rows + (b_in_two_parts ? 2 : 1) * columns));
    double bytes =
        halves ? record_figure(record, figure_l2_bytes) -
                     sizeof(float) * pow(record_figure(record, figure_n_used), 2)
               : record_figure(record, figure_global_loads) * record_figure(record, figure_bytes_per_load);
    return 2 * pow(record_figure(record, figure_n_used), 3) / bytes;
}

static bool is_on_the_chart(const Scene *scene, int mode) {
    return record_figure(scene_peer(scene, mode), figure_on_gpu) == 1 &&
           !runs_on_a_ring(&scene->lesson->modes[mode]) && intensity_of(scene, mode) > 0;
}

static const Record *limits_of(const Scene *scene) {
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        if (!isnan(record_figure(scene_peer(scene, mode), figure_fp32_gflop_per_s)))
            return scene_peer(scene, mode);
    return NULL;
}

static Curve roof(const char *label, Ink ink, bool dashed, Point from, Point to) {
    Curve curve = {label, ink, .bold = true, .dashed = dashed};
    curve_add(&curve, from.x, from.y);
    curve_add(&curve, to.x, to.y);
    return curve;
}

static void add_roofs(Curve curves[ROOFS], const Record *limits) {
    double memory = record_figure(limits, figure_copy_gb_per_s),
           l1 = record_figure(limits, figure_l1_gb_per_s);
    double cores = matmul_roof(limits, PRECISION_FP32), tensor = matmul_roof(limits, PRECISION_SPLIT_TF32),
           halves = matmul_roof(limits, PRECISION_FP16);
    double top = fmax(cores, fmax(tensor, halves));
    curves[MEMORY_ROOF] = roof(NULL, INK_TO_GPU, false, (Point){least_intensity, least_intensity * memory},
                               (Point){top / memory, top});
    curves[L1_ROOF] =
        roof(NULL, INK_TO_GPU, true, (Point){least_intensity, least_intensity * l1}, (Point){top / l1, top});
    curves[CORES_ROOF] =
        roof("ordinary cores", INK_KERNEL, false, (Point){cores / l1, cores}, (Point){most_intensity, cores});
    curves[TENSOR_ROOF] = roof("tensor cores, 3 passes", INK_KERNEL, true, (Point){tensor / l1, tensor},
                               (Point){most_intensity, tensor});
    curves[HALF_ROOF] = roof("tensor cores, FP16", INK_KERNEL, true, (Point){halves / l1, halves},
                             (Point){most_intensity, halves});
}

// The faster memory's name goes over its slope, and the slower one's under.
static void draw_slope_names(Canvas *canvas, const Plot *plot, const Record *limits) {
    enum { WIDTH = 340 };
    double memory = record_figure(limits, figure_copy_gb_per_s),
           l1 = record_figure(limits, figure_l1_gb_per_s);
    Point under = plot_place(plot, 1.2, 1.2 * memory), over = plot_place(plot, 3, 3 * l1);
    TextStyle style = {.size = TEXT_BODY, .ink = INK_TO_GPU};
    if (rect_holds(plot->area, under))
        canvas_text(canvas, (Rect){under.x, under.y + 8, WIDTH, NAME_HEIGHT}, style, "GPU memory: %s GB/s",
                    format_number(memory).text);
    style.align = ALIGN_RIGHT;
    if (rect_holds(plot->area, over))
        canvas_text(canvas,
                    (Rect){plot->area.x, over.y - NAME_HEIGHT - 4, over.x - plot->area.x, NAME_HEIGHT}, style,
                    "L1 cache: %s GB/s", format_number(l1).text);
}

static int fastest_first(const void *one, const void *other) {
    double a = ((const Curve *)one)->points[0].y, b = ((const Curve *)other)->points[0].y;
    return (a < b) - (a > b);
}

static Point place_of(const Plot *plot, const Curve *dot) {
    return plot_place(plot, dot->points[0].x, dot->points[0].y);
}

// From the top down, each name goes to the right of the dots beside it, and under the names before it.
static void draw_dot_names(Canvas *canvas, const Plot *plot, const Curve *dots, int count) {
    g_autofree Rect *names = g_new(Rect, count);
    for (int i = 0; i < count; i++) {
        Point at = place_of(plot, &dots[i]);
        Rect name = {at.x + 20, at.y - NAME_HEIGHT / 2.0, NAME_WIDTH, NAME_HEIGHT};
        for (int other = 0; other < count; other++) {
            Point beside = place_of(plot, &dots[other]);
            if (rect_holds(inset(name, -20, -NAME_HEIGHT / 3.0), beside))
                name.x = fmax(name.x, beside.x + 20);
        }
        for (int other = 0; other < i; other++)
            if (rects_overlap(name, names[other]))
                name.y = names[other].y + NAME_HEIGHT + 1;
        names[i] = name;
        canvas_line(canvas, at, (Point){name.x - 4, centre_of(name).y}, 1.5, dots[i].ink);
        TextStyle style = {.size = TEXT_BODY, .ink = dots[i].ink, .bold = dots[i].bold, .may_elide = true};
        Rect behind = {name.x, name.y, fmin(name.w, canvas_text_width(canvas, style, dots[i].label)), name.h};
        canvas_fill(canvas, inset(behind, -4, 2), 0, INK_PANEL); // or a roof could strike the name through
        canvas_text(canvas, name, style, "%s", dots[i].label);
    }
}

void matmul_draw_roofline(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect inside = draw_panel(canvas, area, NULL);
    const Record *limits = limits_of(scene);
    if (!limits) {
        draw_notice(canvas, inside, INK_MUTED, "The roofs are a GPU's, and come with the CUDA rungs", NAN);
        return;
    }
    g_autofree Curve *curves = g_new(Curve, ROOFS + scene->lesson->mode_count);
    int count = ROOFS;
    add_roofs(curves, limits);
    for (int mode = 0; mode < scene->lesson->mode_count; mode++) {
        if (!is_on_the_chart(scene, mode))
            continue;
        bool chosen = mode == scene->mode;
        curves[count] = (Curve){scene->lesson->modes[mode].label, chosen ? INK_ACCENT : INK_TEXT,
                                .bold = chosen, .only_dots = true};
        curve_add(&curves[count], intensity_of(scene, mode),
                  record_figure(scene->rungs[mode], figure_gflop_per_s));
        count += curves[count].count;
    }
    qsort(curves + ROOFS, count - ROOFS, sizeof *curves, fastest_first);
    Axis x = {SCALE_DECADES, format_round,
              .title = "reuse: operations for each byte loaded from global memory (FLOP/byte)"};
    Axis y = {SCALE_DECADES, format_round, .title = "speed (GFLOP/s)"};
    Plot plot = draw_plot(canvas, inside, x, y, curves, count);
    if (plot.area.w == 0)
        return;
    draw_slope_names(canvas, &plot, limits);
    draw_dot_names(canvas, &plot, curves + ROOFS, count - ROOFS);
}

void matmul_roofline_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    double share = record_figure(scene->record, figure_limit_share);
    if (isnan(share) || !is_on_the_chart(scene, scene->mode))
        g_strlcpy(title, "The more a kernel reuses what it loads, the faster it can go", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "The %s kernel reaches %s of the %s cores' roof", mode->label,
                   format_percent(share).text, rung_needs(mode, "tensor-cores") ? "tensor" : "ordinary");
}

void matmul_roofline_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              "Arithmetic sets the flat roofs and memory the slopes. Only the cache can lift a kernel over "
              "the lower slope.",
              SENTENCE_SIZE);
}
