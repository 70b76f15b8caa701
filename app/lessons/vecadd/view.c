// Vector add's screen: the timeline, the page map and the phases.
#include "app/lessons/vecadd/vecadd.h"
#include "app/measure/ceilings.h"
#include "app/screen/spans.h"
#include "app/screen/tiles.h"

static void title_of_streams(const Scene *scene, double gain, char title[TITLE_SIZE]) {
    double streams = scene->settings.value[VECADD_KNOB_STREAMS];
    if (isnan(gain))
        g_strlcpy(title, "Chunks on several streams can overlap", TITLE_SIZE);
    else if (gain < 0.97)
        g_snprintf(title, TITLE_SIZE, "Here chunking does not pay: %s slower than one stream",
                   format_ratio(1 / gain).text);
    else if (gain < 1.05)
        g_strlcpy(title, "Here too little overlaps, and streams gain nothing", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "%g streams overlap copies and kernels: %s faster than one", streams,
                   format_ratio(gain).text);
}

static void title_of_managed(const Scene *scene, double gain, char title[TITLE_SIZE]) {
    const Record *record = scene->record;
    double whole = record_figure(record, figure_median_ms), add = record_figure(record, figure_kernel_ms);
    double faults = record_figure(record, figure_gpu_faults);
    bool prefetched = mode_has(scene_mode(scene), "pages", "prefetched");
    bool compares = !isnan(gain) && (prefetched || mode_has(scene_mode(scene), "pages", "start on the GPU"));
    if (!compares && faults > 0)
        g_snprintf(title, TITLE_SIZE, "The GPU stops for %s page faults, and the add takes %s",
                   format_count(faults).text, format_ms(add).text);
    else if (!compares)
        g_snprintf(title, TITLE_SIZE, "In managed memory the add takes %s of %s", format_ms(add).text,
                   format_ms(whole).text);
    else if (gain < 1.05)
        g_snprintf(title, TITLE_SIZE, "Here %s does not pay",
                   prefetched ? "prefetching" : "initialising on the GPU");
    else if (!prefetched)
        g_snprintf(title, TITLE_SIZE, "Pages born on the GPU need not move there: %s faster",
                   format_ratio(gain).text);
    else
        g_snprintf(title, TITLE_SIZE, "Prefetching %s: %s faster again",
                   faults == 0 ? "leaves no GPU faults" : "moves pages in bulk", format_ratio(gain).text);
}

void vecadd_title(const Scene *scene, char title[TITLE_SIZE]) {
    const Record *record = scene->record;
    const Mode *mode = scene_mode(scene);
    double gain = scene_gain(scene, lesson_rival(scene->lesson, scene->mode));
    if (!record)
        g_strlcpy(title, "Where does the time go in a vector add?", TITLE_SIZE);
    else if (mode->change && !isnan(gain))
        title_of_change(title, mode->change, gain);
    else if (vecadd_is_managed(mode))
        title_of_managed(scene, gain, title);
    else if (mode_uses_knob(mode, VECADD_KNOB_STREAMS))
        title_of_streams(scene, gain, title);
    else
        g_snprintf(
            title, TITLE_SIZE, "On one stream, adding takes %s of the time and copying the rest",
            format_percent(record_figure(record, figure_kernel_ms) / record_figure(record, figure_median_ms))
                .text);
}

// The CPU's pages lie low in their row and the GPU's high, so that colour is not the only sign.
static void draw_cell(Canvas *canvas, Rect cell, Place place) {
    static const Ink inks[PLACES] = {INK_RAISED, INK_CPU_WORK, INK_KERNEL, INK_TO_GPU, INK_TO_CPU};
    canvas_fill(canvas, cell, 3, INK_RAISED);
    bool on_gpu = place == PLACE_MADE_ON_GPU || place == PLACE_MOVED_TO_GPU;
    canvas_fill(canvas, (on_gpu ? cut_top : cut_bottom)(&cell, cell.h * 0.6), 3, inks[place]);
}

static void draw_fault_counts(Canvas *canvas, Rect row, const Scene *scene) {
    const Series *faults = record_series(scene->record, figure_faults);
    int at = (int)ceil(scene_progress(scene) * faults->rows) - 1;
    if (faults->rows > 0)
        canvas_text(canvas, row, (TextStyle){.ink = INK_BAD, .bold = true},
                    "faults so far: %s on the GPU, %s on the CPU",
                    format_count(at < 0 ? 0 : series_at(faults, at, 0)).text,
                    format_count(at < 0 ? 0 : series_at(faults, at, 1)).text);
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

static void draw_phases(Canvas *canvas, Rect box, const Scene *scene) {
    bool managed = vecadd_is_managed(scene_mode(scene));
    Ink initialising = mode_has(scene_mode(scene), "pages", "start on the CPU") ? INK_CPU_WORK : INK_KERNEL;
    const struct {
        const char *label;
        const Figure *figure;
        Ink ink;
    } phases[] = {{managed ? "initialise" : "initialise, before the clock", figure_init_ms,
                   managed ? initialising : INK_BAR},
                  {"to GPU, traced", figure_to_gpu_ms, INK_TO_GPU},
                  {"add", figure_kernel_ms, INK_KERNEL},
                  {"to CPU, traced", figure_to_cpu_ms, INK_TO_CPU},
                  {"read on the CPU", figure_read_ms, INK_CPU_WORK}};
    Bar bars[G_N_ELEMENTS(phases)];
    int count = managed ? 5 : 4;
    for (int i = 0; i < count; i++) {
        double ms = record_figure(scene->record, phases[i].figure);
        bars[i] = (Bar){.label = phases[i].label,
                        .value = format_ms(ms),
                        .amount = managed || i > 0 ? ms : NAN,
                        .ink = phases[i].ink};
    }
    draw_bars(canvas, draw_panel(canvas, box, NULL), bars, count, NULL);
}

void vecadd_draw(Canvas *canvas, Rect area, const Scene *scene) {
    const Tile tiles[] = {time_tile(scene, "end to end"),
                          rival_tile(scene, lesson_rival(scene->lesson, scene->mode)),
                          limit_tile(record_figure(scene->record, figure_limit_share),
                                     !vecadd_is_managed(scene_mode(scene)) ? "the link, both ways"
                                     : record_is_cached(scene->record)     ? "cached, not memory"
                                                                           : "add : device copy"),
                          check_tile(scene, "every element")};
    draw_tile_row(canvas, &area, scene, tiles, G_N_ELEMENTS(tiles));
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect below = cut_bottom(&area, area.h > 600 ? 244 : 210);
    cut_bottom(&area, GAP);
    draw_run(canvas, draw_panel(canvas, area, NULL), scene);
    draw_phases(canvas, cut_right(&below, 420), scene);
    cut_right(&below, GAP);
    draw_page_map(canvas, below, scene);
}
