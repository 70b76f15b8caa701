// The whole run, from A and B in the host's memory to C there.
#include "app/lessons/matmul/matmul.h"
#include "app/screen/spans.h"
#include "app/screen/tiles.h"

static bool only_multiplies(const Scene *scene) {
    return record_figure(scene->record, figure_on_gpu) == 0 && !runs_on_a_ring(scene_mode(scene));
}

static double multiplying_share(const Record *record) {
    return fmin(record_figure(record, figure_kernel_ms) / record_figure(record, figure_median_ms), 1);
}

void matmul_timeline_title(const Scene *scene, char title[TITLE_SIZE]) {
    if (!scene->record)
        g_strlcpy(title, "How much of the whole run is multiplying?", TITLE_SIZE);
    else if (only_multiplies(scene))
        g_strlcpy(title, "On the CPU, the whole run is multiplying", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "Multiplying takes %s of the whole run",
                   format_percent(multiplying_share(scene->record)).text);
}

static const char *the_rest(const Scene *scene) {
    if (only_multiplies(scene))
        return "The matrices are already in the CPU's memory, so nothing has to be copied.";
    if (!runs_on_a_ring(scene_mode(scene)))
        return "The ladder leaves out the copies: A and B go to the GPU, and C comes back.";
    if (scene_mode(scene)->gpus == 0)
        return "The rest goes on passing B along, and on waiting for the other ranks.";
    return "The rest goes on moving data and waiting. Ranks that share a GPU take turns on it.";
}

void matmul_timeline_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    double traced_ms = record_length_ms(scene->record);
    // One run can be far from the median. Only a ring picks a run that is near it.
    if (traced_ms > 0 && !only_multiplies(scene) && !runs_on_a_ring(scene_mode(scene)))
        g_snprintf(sentence, SENTENCE_SIZE,
                   "The ladder leaves out the copies. This one traced run took %s, and the "
                   "figures are medians.",
                   format_ms(traced_ms).text);
    else
        g_strlcpy(sentence, the_rest(scene), SENTENCE_SIZE);
}

// Some rungs have no timeline, but the share of their multiplying is known.
static void draw_shares(Canvas *canvas, Rect box, const Record *record) {
    enum { BAR_HEIGHT = 130, NAME_HEIGHT = 50 };
    Rect bar = centred(box, 0.9 * box.w, BAR_HEIGHT + NAME_HEIGHT), names = cut_top(&bar, NAME_HEIGHT);
    bool on_gpu = record_figure(record, figure_on_gpu) == 1;
    canvas_fill(canvas, cut_left(&bar, bar.w * multiplying_share(record)), 6,
                on_gpu ? INK_KERNEL : INK_CPU_WORK);
    canvas_fill(canvas, bar, 6, INK_BAR);
    canvas_text(canvas, names, (TextStyle){.size = 30}, "multiplying");
    if (on_gpu)
        canvas_text(canvas, names, (TextStyle){.size = 30, .align = ALIGN_RIGHT}, "allocating and copying");
}

void matmul_draw_timeline(Canvas *canvas, Rect area, const Scene *scene) {
    const Record *record = scene->record;
    if (draw_why_empty(canvas, area, scene, record))
        return;
    Tile tiles[] = {time_tile(scene, "the whole run"),
                    {.label = "multiplying"},
                    {.label = "GFLOP/s, over the whole run"}};
    TILE_PRINT(tiles[1].value, "%s", format_ms(record_figure(record, figure_kernel_ms)).text);
    if (scene_mode(scene)->gpus > 0 && !runs_on_a_ring(scene_mode(scene)))
        TILE_PRINT(tiles[1].note, "timed apart, from a cold cache");
    else
        tile_note_device(&tiles[1], record_text(record, figure_ran_on));
    TILE_PRINT(tiles[2].value, "%s",
               format_precise(record_figure(record, figure_end_to_end_gflop_per_s)).text);
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    draw_note(canvas, &area, record);
    if (record->spans->len > 0)
        draw_run(canvas, draw_panel(canvas, area, NULL), scene);
    else
        draw_shares(canvas, draw_panel(canvas, area, NULL), record);
}
