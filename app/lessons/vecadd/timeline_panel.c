// The panel "timeline": one whole traced run on its own clock, with its page map.
#include "app/lessons/vecadd/view.h"
#include "app/screen/spans.h"

enum { PAGE_MAP_HEIGHT = 200, LEAST_TIMELINE_HEIGHT = 330 };

void timeline_panel_title(const Scene *scene, char title[TITLE_SIZE]) {
    g_strlcpy(title,
              vecadd_is_managed(scene_mode(scene)) ? "One traced run, from the fill to the result"
                                                   : "One traced run: the CPU queues the work, then waits",
              TITLE_SIZE);
}

void timeline_panel_sentence(const Scene *scene, char sentence[SENTENCE_SIZE]) {
    if (!scene->record || scene->record->spans->len == 0)
        return;
    g_snprintf(sentence, SENTENCE_SIZE,
               vecadd_is_managed(scene_mode(scene))
                   ? "This run took %s with the fill and with tracing, which slows page faults. The ladder "
                     "has neither."
                   : "This one run took %s. The ladder shows the median of many runs that were not traced.",
               format_ms(record_length_ms(scene->record)).text);
}

// An export stops in the middle of the add, where a run has only one.
Steps timeline_panel_steps(const Scene *scene) {
    Steps steps = timeline_steps(scene);
    const Series *stages = record_series(scene->record, figure_stages);
    double middle_ms =
        (series_at(stages, STAGE_ADD, STAGE_START_MS) + series_at(stages, STAGE_ADD, STAGE_END_MS)) / 2;
    double share = middle_ms / record_length_ms(scene->record);
    if (share >= 0 && share <= 1)
        steps.still = step_at_phase(steps, share * PLAYING_SHARE);
    return steps;
}

// The CPU's pages lie low in their row and the GPU's high, so that colour is not the only sign.
static void draw_cell(Canvas *canvas, Rect cell, Place place) {
    canvas_fill(canvas, cell, 3, INK_RAISED);
    canvas_fill(canvas, (place_is_on_gpu(place) ? cut_top : cut_bottom)(&cell, cell.h * 0.6), 3,
                place_ink(place));
}

static void draw_fault_counts(Canvas *canvas, Rect row, const Scene *scene) {
    const Series *faults = record_series(scene->record, figure_faults);
    int at = (int)ceil(scene_progress(scene) * faults->rows) - 1;
    if (faults->rows > 0)
        canvas_text(canvas, row, (TextStyle){.ink = INK_BAD, .bold = true},
                    "faults so far: %s of %s on the GPU, %s of %s on the CPU",
                    format_count(at < 0 ? 0 : series_at(faults, at, 0)).text,
                    format_count(series_at(faults, faults->rows - 1, 0)).text,
                    format_count(at < 0 ? 0 : series_at(faults, at, 1)).text,
                    format_count(series_at(faults, faults->rows - 1, 1)).text);
    else
        canvas_text(canvas, row, (TextStyle){.ink = INK_MUTED}, "explicit copies: no page faults");
}

static void draw_page_map(Canvas *canvas, Rect box, const Scene *scene) {
    Rect inside = draw_panel(canvas, box, "pages at the playhead: high on the GPU, low on the CPU");
    if (record_series(scene->record, figure_pages)->rows == 0) {
        draw_notice(canvas, inside, INK_MUTED, "Only CUPTI can see where managed pages go", NAN);
        return;
    }
    canvas_animates(canvas, box);
    draw_fault_counts(canvas, cut_bottom(&inside, LINE_HEIGHT), scene);
    Place places[ALL_PAGE_CELLS];
    page_map_at(scene->record, scene_playhead_ms(scene), places);
    double height = inside.h / VECADD_ARRAYS;
    for (int array = 0; array < VECADD_ARRAYS; array++) {
        Rect row = inset(cut_top(&inside, height), 0, 4);
        canvas_text(canvas, cut_left(&row, 32), (TextStyle){.size = TEXT_BODY}, "%c", 'a' + array);
        for (int cell = 0; cell < PAGE_CELLS; cell++)
            draw_cell(canvas, column_of(row, cell, PAGE_CELLS, 2.5), places[array * PAGE_CELLS + cell]);
    }
}

static Tile limit_of(const Scene *scene) {
    return limit_tile(record_figure(scene->record, figure_limit_share),
                      !vecadd_is_managed(scene_mode(scene)) ? "the same copies, both ways at once"
                      : record_is_cached(scene->record)     ? "cached, not memory"
                                                            : "the add, against a copy in the GPU");
}

void draw_timeline_panel(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    bool managed = vecadd_is_managed(scene_mode(scene));
    const Tile tiles[] = {time_tile(scene, managed ? "a run with the fill, not traced" : "a run, not traced"),
                          limit_of(scene), check_tile(scene, "every element")};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (area.h >= LEAST_TIMELINE_HEIGHT + GAP + PAGE_MAP_HEIGHT) {
        draw_page_map(canvas, cut_bottom(&area, PAGE_MAP_HEIGHT), scene);
        cut_bottom(&area, GAP);
    }
    draw_run(canvas, draw_panel(canvas, area, NULL), scene);
}
