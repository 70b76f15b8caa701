// The species lesson's row of the lesson table, and its main panel.
#include "app/lessons/species/view.h"
#include "kernels/network/model.h"

static const Knob knobs[SPECIES_KNOBS] = {
    [SPECIES_BATCH] = {"batch", "pictures that go through the network together", .initial = 1, .min = 1,
                       .max = MOST_PICTURES_AT_ONCE, KNOB_STEPS(1, 2, 4, 8, 16, 32, 64, 128)},
};

static const Figure *const figures[] = {figure_pictures_per_s, figure_n_used, figure_cosine, figure_launches,
                                        NULL};

static const char *why_unavailable(const Mode *mode, const Machine *machine) {
    if (model_why_absent())
        return model_why_absent();
    if (mode_has(mode, "needs", "tensor-cores"))
        return why_no_tensor_cores(machine);
    return mode_has(mode, "needs", "blas") ? blas_why_unavailable() : NULL;
}

static const char *without_model(G_GNUC_UNUSED const Machine *machine) {
    return model_why_absent();
}

static const Requirement requirements[] = {
    {"species model", "naming species, and the live species lesson; the recording stands in",
     "run petalscope-model, or in a checkout make model", .why_unmet = without_model},
    {0}};

static const Cause causes[] = {
    {"network", transformer_draw, transformer_steps}, {"launches", layer_draw}, {0}};

static Tile launches_tile(const Scene *scene) {
    double own = record_figure(scene->record, figure_launches),
           before = record_figure(scene_rival_record(scene), figure_launches);
    double pictures = record_figure(scene->record, figure_n_used);
    g_autofree char *label = g_strdup_printf("for %.0f pictures", pictures);
    Tile tile = time_tile(scene, pictures > 1 ? interned(label) : "for one picture");
    tile.ink = INK_ACCENT;
    if (before > own)
        TILE_PRINT(tile.note, "%.0f → %.0f launches", before, own);
    else if (own > 0)
        TILE_PRINT(tile.note, "%.0f launches", own);
    return tile;
}

static void draw_main(Canvas *canvas, Rect area, const Scene *scene) {
    int rival = lesson_rival(scene->lesson, scene->mode);
    g_autofree char *checked =
        g_strdup_printf("cosine %.5f", floor(1e5 * record_figure(scene->record, figure_cosine)) / 1e5);
    Tile tiles[] = {launches_tile(scene), rival_tile(scene, rival), check_tile(scene, checked)};
    tiles[1].absent = rival < 0 && !scene->baseline;
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (model_why_absent() && !scene->as_slide && !scene->setup->replaying)
        canvas_text(canvas, cut_bottom(&area, LINE_HEIGHT), (TextStyle){.ink = INK_WARNING},
                    "Recorded, since %s", model_why_absent());
    if (open_measured_panel(canvas, &area, scene))
        draw_cause(canvas, area, scene, causes);
}

static Steps main_steps(const Scene *scene) {
    return cause_steps(causes, scene);
}

static const Panel panels[] = {
    {"cause", draw_main, main_steps},
    {"time", species_draw_time, .title = species_time_title, .sentence = species_time_sentence},
    {"batches", species_draw_batches, .title = species_batches_title, .sentence = species_batches_sentence},
    {0},
};

Lesson species_lesson = {
    .name = "species",
    .label = "Species",
    .place = 14,
    .first_mode = "float",
    .first_mode_no_gpu = "cpu",
    .knobs = knobs,
    .knob_count = SPECIES_KNOBS,
    .size_knob = "batch",
    .ladder_heading = "pictures a second",
    .ladder_rate = figure_pictures_per_s,
    .bench_figures = figures,
    .variations = (const char *const[]){"batch=8", "batch=64", NULL},
    .test_knobs = (const char *const[]){NULL}, // build.mk says why
    .rung_keys = (const char *const[]){"picture: network|launches", NULL},
    .experiment = &species_experiment,
    .panels = panels,
    .title = species_title,
    .sentence = species_sentence,
    .words = species_words,
    .why_unavailable = why_unavailable,
    .requirements = requirements,
};
REGISTER_LESSON(species_lesson)
