// Error against speed, for every kernel on one GPU.
#include "app/lessons/matmul/pictures.h"

enum { NAME_WIDTH = 340, DOT_ROOM = 24 };

static const char *const precision_names[PRECISIONS] = {"FP32", "TF32, in three passes",
                                                        "FP16, with float sums"};

// Errors grow with n, so a rung that has shrunk its size is left out.
static bool is_on_the_chart(const Scene *scene, int mode) {
    const Mode *rung = &scene->lesson->modes[mode];
    const Record *record = scene_peer(scene, mode);
    return rung->gpus > 0 && !runs_on_a_ring(rung) && record_figure(record, figure_relative_error) > 0 &&
           record_figure(record, figure_n_used) == scene->settings.value[MATMUL_N];
}

static Point figures_of(const Scene *scene, int mode) {
    const Record *record = scene_peer(scene, mode);
    return (Point){record_figure(record, figure_gflop_per_s), record_figure(record, figure_relative_error)};
}

// The rung that speaks for a precision: the chosen one, or else the fastest. -1 for none.
static int speaker_of(const Scene *scene, Precision precision) {
    int best = -1;
    for (int mode = 0; mode < scene->lesson->mode_count; mode++) {
        if (!is_on_the_chart(scene, mode) || precision_of(&scene->lesson->modes[mode]) != precision)
            continue;
        if (mode == scene->mode)
            return mode;
        if (best < 0 || figures_of(scene, mode).x > figures_of(scene, best).x)
            best = mode;
    }
    return best;
}

typedef struct {
    const char *precision, *kernel;
    Point figures;
    bool chosen, under; // names go over and under their dots in turn, so that neighbours do not meet
} DotName;

static void draw_name(Canvas *canvas, const Plot *plot, DotName name) {
    Point dot = plot_place(plot, name.figures.x, name.figures.y);
    Rect box = {dot.x - NAME_WIDTH / 2.0, name.under ? dot.y + DOT_ROOM : dot.y - DOT_ROOM - 2 * LINE_HEIGHT,
                NAME_WIDTH, 2 * LINE_HEIGHT};
    box.x = fmax(plot->area.x + GAP, fmin(box.x, plot->area.x + plot->area.w - NAME_WIDTH));
    Ink ink = name.chosen ? INK_ACCENT : INK_TEXT;
    canvas_fill(canvas, box, 0, INK_PANEL); // or a line of the grid could strike it through
    canvas_line(canvas, dot, (Point){dot.x, name.under ? box.y : box.y + box.h}, 2, ink);
    TextStyle style = {.size = 28, .ink = ink, .align = ALIGN_CENTRE, .bold = true};
    canvas_text(canvas, cut_top(&box, LINE_HEIGHT), style, "%s", name.precision);
    double exponent = floor(log10(name.figures.y));
    style = (TextStyle){.size = TEXT_BODY, .ink = ink, .align = ALIGN_CENTRE, .may_elide = true};
    canvas_text(canvas, box, style, "%s: error %.1fe%.0f", name.kernel, name.figures.y / pow(10, exponent),
                exponent);
}

// cuBLAS's record has it. It is NaN at sizes so small that cuBLAS keeps to floats.
static Point one_tf32_pass_of(const Scene *scene) {
    const double least_error = 1e-5;
    int mode = scene_mode_named(scene, "cublas");
    const Record *record = is_on_the_chart(scene, mode) ? scene_peer(scene, mode) : NULL;
    double error = record_figure(record, figure_one_pass_error);
    return (Point){record_figure(record, figure_one_pass_gflop_per_s), error > least_error ? error : NAN};
}

void matmul_draw_precision(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect box = draw_panel(canvas, area, NULL);
    Curve dots[2] = {{NULL, INK_TEXT, .only_dots = true},
                     {NULL, INK_ACCENT, .bold = true, .only_dots = true}};
    Axis x = {SCALE_DECADES, format_round, .title = "speed (GFLOP/s): each dot is a kernel"};
    Axis y = {SCALE_DECADES, format_scientific, 1e-8, 1e-2, "relative error: lower is better"};
    for (int mode = 0; mode < scene->lesson->mode_count; mode++)
        if (is_on_the_chart(scene, mode)) {
            Point figures = figures_of(scene, mode);
            curve_add(&dots[mode == scene->mode], figures.x, figures.y);
            // Room for the names.
            x.low = x.low > 0 ? fmin(x.low, figures.x / 2) : figures.x / 2;
            x.high = fmax(x.high, 3 * figures.x);
            y.low = fmin(y.low, figures.y / 10);
        }
    if (dots[0].count + dots[1].count == 0) {
        draw_notice(canvas, box, INK_MUTED, "This chart comes with the CUDA rungs", NAN);
        return;
    }
    Point one_pass = one_tf32_pass_of(scene);
    curve_add(&dots[0], one_pass.x, one_pass.y);
    Plot plot = draw_plot(canvas, box, x, y, dots, G_N_ELEMENTS(dots));
    if (plot.area.w == 0)
        return;
    if (!isnan(one_pass.y))
        draw_name(canvas, &plot, (DotName){"TF32, in one pass", "cuBLAS", one_pass, .under = true});
    for (Precision precision = 0; precision < PRECISIONS; precision++) {
        int mode = speaker_of(scene, precision);
        if (mode >= 0)
            draw_name(canvas, &plot,
                      (DotName){precision_names[precision], scene->lesson->modes[mode].label,
                                figures_of(scene, mode), mode == scene->mode,
                                precision == PRECISION_SPLIT_TF32});
    }
}

void matmul_precision_title(const Scene *scene, char title[TITLE_SIZE]) {
    Precision precision =
        precision_of(scene_mode(scene)) == PRECISION_SPLIT_TF32 ? PRECISION_SPLIT_TF32 : PRECISION_FP16;
    int floats = speaker_of(scene, PRECISION_FP32), other = speaker_of(scene, precision);
    if (floats < 0 || other < 0) {
        g_strlcpy(title, "What does speed cost in accuracy?", TITLE_SIZE);
        return;
    }
    Point before = figures_of(scene, floats), after = figures_of(scene, other);
    double gain = gain_beyond_noise(after.x / before.x, scene_peer(scene, other), scene_peer(scene, floats));
    double growth = after.y / before.y;
    g_snprintf(title, TITLE_SIZE, "“%s” is %s %s “%s”, with %s %s error", scene->lesson->modes[other].label,
               gain == 1 ? "as fast" : format_gain(gain).text, gain == 1 ? "as" : "than",
               scene->lesson->modes[floats].label, format_ratio(fmax(growth, 1 / growth)).text,
               growth > 1 ? "more" : "less");
}

void matmul_precision_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              precision_of(scene_mode(scene)) == PRECISION_SPLIT_TF32
                  ? "Three passes win back the lost bits. It also adds products up in groups, so its running "
                    "sum is rounded less often."
                  : "FP16 and TF32 both round the inputs to 11 bits, so they lose as much. Three passes of "
                    "TF32 win those bits back.",
              SENTENCE_SIZE);
}
