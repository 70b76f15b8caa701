// Matrix multiply's main panel: the rung's own picture, under its title and over its three figures.
#include "app/lessons/matmul/pictures.h"
#include "app/screen/plain_view.h"

// Three such matrices take 768 KiB, which the cache of any recent CPU holds.
enum { LARGEST_CACHED_SIDE = 256 };

static const RungPicture *const pictures[] = {
    &rows_picture,        &bands_picture,        &cache_picture,          &directives_picture,
    &warp_picture,        &shared_tiles_picture, &column_of_sums_picture, &square_of_sums_picture,
    &two_buffers_picture, &tensor_picture,       &stages_picture,         &library_picture,
    &ring_picture};

// NULL for a rung that names none.
static const RungPicture *picture_of(const Scene *scene) {
    const Mode *mode = scene_mode(scene);
    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++)
        if (mode_has(mode, "picture", pictures[i]->name))
            return pictures[i] == &ring_picture && mode->gpus > 0 ? &gpu_ring_picture : pictures[i];
    return NULL;
}

static double gain_over_rival(const Scene *scene) {
    return scene_gain(scene, lesson_rival(scene->lesson, scene->mode));
}

static bool change_does_not_pay(const Scene *scene) {
    return scene_mode(scene)->change && gain_over_rival(scene) <= 1;
}

// A rival that is not the rung before is named.
static void title_against_rival(const Scene *scene, char title[TITLE_SIZE]) {
    int rival = lesson_rival(scene->lesson, scene->mode);
    title_of_change(title, scene_mode(scene)->change, gain_over_rival(scene));
    if (rival != scene->mode - 1 && gain_over_rival(scene) != 1) {
        g_strlcat(title, " than ", TITLE_SIZE);
        g_strlcat(title, scene->lesson->modes[rival].label, TITLE_SIZE);
    }
}

void matmul_title(const Scene *scene, char title[TITLE_SIZE]) {
    const RungPicture *picture = picture_of(scene);
    const Mode *mode = scene_mode(scene);
    if (scene->hidden)
        g_strlcpy(title, "How fast can two matrices be multiplied?", TITLE_SIZE);
    else if (picture && picture->finding && !change_does_not_pay(scene))
        picture->finding(scene, title);
    else if (mode->change && !isnan(gain_over_rival(scene)))
        title_against_rival(scene, title);
    else
        g_strlcpy(title, mode->change ? mode->change : mode->label, TITLE_SIZE);
}

// The blocks that its kernel launched, or NaN.
static double blocks_of(const Record *record) {
    double n = record_figure(record, figure_n_used);
    return ceil(n / record_figure(record, figure_tile_rows)) *
           ceil(n / record_figure(record, figure_tile_columns));
}

void matmul_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    const Mode *mode = scene_mode(scene);
    const Record *rival = scene_rival_record(scene);
    double tile = scene->settings.value[MATMUL_TILE];
    if (precision_of(mode) == PRECISION_SPLIT_TF32 &&
        record_figure(scene->record, figure_n_used) <= LARGEST_SIDE_IN_DOUBLES) {
        g_strlcpy(sentence,
                  "A matrix this small goes through the tensor cores as doubles instead, in one pass. Try a "
                  "larger n.",
                  SENTENCE_SIZE);
        return;
    }
    if (!change_does_not_pay(scene))
        return;
    if (mode_uses_knob(mode, MATMUL_TILE) && tile < matmul_knobs[MATMUL_TILE].max)
        g_snprintf(sentence, SENTENCE_SIZE,
                   "With tiles of only %g × %g, the blocks are tiny, and do little work between one load and "
                   "the next.",
                   tile, tile);
    else if (blocks_of(scene->record) < blocks_of(rival))
        g_snprintf(sentence, SENTENCE_SIZE,
                   "Its larger tiles cut this matrix into only %s blocks, so less of the GPU has work to do.",
                   format_count(blocks_of(scene->record)).text);
    else if (rung_needs(mode, "tensor-cores"))
        g_strlcpy(sentence,
                  "At this size, starting the kernels and filling their pipelines cost more than the tensor "
                  "cores save.",
                  SENTENCE_SIZE);
    else if (mode_has(mode, "threads", "OpenMP"))
        g_strlcpy(
            sentence,
            "Sharing the rows needs cores to spare, and enough work to outweigh starting their threads.",
            SENTENCE_SIZE);
    else if (mode_has(mode, "picture", "cache") &&
             record_figure(scene->record, figure_n_used) <= LARGEST_CACHED_SIDE)
        g_strlcpy(sentence,
                  "Matrices this small fit the cache whole, so cutting them into pieces saves nothing.",
                  SENTENCE_SIZE);
    else if (runs_on_a_ring(mode) && !mode_has(mode, "memory", "mapped"))
        g_strlcpy(sentence,
                  "At this size, the copies and the waiting cost as much time as the change saves, or more.",
                  SENTENCE_SIZE);
}

Steps matmul_steps(const Scene *scene) {
    return picture_of(scene) ? picture_of(scene)->steps(scene) : timeline_steps(scene);
}

Tile whole_run_tile(const Scene *scene) {
    Tile tile = time_tile(scene, "the whole run");
    tile.ink = INK_ACCENT;
    return tile;
}

// The first rung has only its time.
static Tile speed_tile(const Scene *scene, const RungPicture *picture) {
    int rival = lesson_rival(scene->lesson, scene->mode);
    if (rival < 0 && !scene->baseline)
        return time_tile(scene, "the whole run");
    Tile tile = rival_tile(scene, rival);
    const char *remark = picture->remark ? picture->remark(scene, gain_over_rival(scene)) : NULL;
    if (remark && !*tile.note)
        TILE_PRINT(tile.note, "%s", remark);
    return tile;
}

// Where the rung cannot run, the reason takes their place.
static void draw_figures(Canvas *canvas, Rect *area, const Scene *scene) {
    const RungPicture *picture = picture_of(scene);
    if (scene_why_unavailable(scene)) {
        draw_why_empty(canvas, cut_bottom(area, 1.5 * TILE_HEIGHT), scene, false);
        cut_bottom(area, GAP);
        return;
    }
    g_autofree char *error = g_strdup_printf(
        "relative error %s", format_scientific(record_figure(scene->record, figure_relative_error)).text);
    const Tile tiles[] = {picture->proof ? picture->proof(scene) : counter_tile(scene),
                          speed_tile(scene, picture), check_tile(scene, error)};
    draw_tile_row(canvas, area, scene, tiles, G_N_ELEMENTS(tiles));
    draw_note(canvas, area, scene->record);
}

void matmul_draw(Canvas *canvas, Rect area, const Scene *scene) {
    if (!picture_of(scene)) {
        draw_plain_view(canvas, area, scene);
        return;
    }
    draw_figures(canvas, &area, scene);
    picture_of(scene)->draw(canvas, draw_panel(canvas, area, NULL), scene);
}
