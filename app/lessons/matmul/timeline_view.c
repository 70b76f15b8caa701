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

void matmul_timeline_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(sentence,
              only_multiplies(scene)
                  ? "The matrices are already in the CPU's memory, so nothing has to be copied."
              : runs_on_a_ring(scene_mode(scene))
                  ? "The rest goes on moving data and waiting. Ranks that share a GPU take turns on it."
                  : "The ladder leaves out the copies: A and B go to the GPU, and C comes back. Tracing "
                    "slows the run that is drawn.",
              SENTENCE_SIZE);
}

// Some rungs have no timeline, but both of their times are known.
static void draw_two_times(Canvas *canvas, Rect box, const Record *record) {
    double whole = record_figure(record, figure_median_ms),
           multiplying = record_figure(record, figure_kernel_ms);
    Ink ink = record_figure(record, figure_on_gpu) == 1 ? INK_KERNEL : INK_CPU_WORK;
    const Bar bars[] = {{"the whole run", .amount = whole, .ink = INK_BAR},
                        {"multiplying", .amount = multiplying, .ink = ink}};
    draw_bars(canvas, centred(box, 0.8 * box.w, 152), bars, G_N_ELEMENTS(bars), NULL);
}

void matmul_draw_timeline(Canvas *canvas, Rect area, const Scene *scene) {
    const Record *record = scene->record;
    if (draw_why_empty(canvas, area, scene, record))
        return;
    Tile tiles[] = {time_tile(scene, "the whole run"),
                    {.label = "multiplying"},
                    {.label = "GFLOP/s, over the whole run"}};
    TILE_PRINT(tiles[1].value, "%s", format_ms(record_figure(record, figure_kernel_ms)).text);
    TILE_PRINT(tiles[1].note, "on %s", record_text(record, figure_ran_on));
    TILE_PRINT(tiles[2].value, "%s",
               format_precise(record_figure(record, figure_end_to_end_gflop_per_s)).text);
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    draw_note(canvas, &area, record);
    if (record->spans->len > 0)
        draw_run(canvas, draw_panel(canvas, area, NULL), scene);
    else
        draw_two_times(canvas, draw_panel(canvas, area, NULL), record);
}
