// Vector add's main panel: which runs it compares, and the figures under their picture.
#include "app/lessons/vecadd/view.h"

#include "app/measure/ceilings.h"

static const Mode *mode_of(const Record *record) {
    return &record->lesson->modes[record->mode];
}

// A prefetch is held against the rung that fills the arrays in the same way.
int vecadd_rival(const Scene *scene) {
    const Mode *mode = scene_mode(scene);
    if (vecadd_prefetches(mode))
        return scene_mode_named(scene, vecadd_cpu_fills(mode, &scene->settings) ? "cpu-init" : "gpu-init");
    int rival = lesson_rival(scene->lesson, scene->mode);
    return rival < scene->mode ? rival : -1;
}

const Record *vecadd_compared_run(const Scene *scene) {
    const Record *run = scene->baseline ? scene->baseline : scene_peer(scene, vecadd_rival(scene));
    return run && vecadd_is_managed(mode_of(run)) == vecadd_is_managed(scene_mode(scene)) ? run : NULL;
}

double vecadd_clock_ms(const Scene *scene) {
    return fmax(record_figure(scene->record, figure_after_fill_ms),
                record_figure(vecadd_compared_run(scene), figure_after_fill_ms));
}

double vecadd_playhead_ms(const Scene *scene, double phase) {
    return fmin(1, phase / PLAYING_SHARE) * vecadd_clock_ms(scene);
}

double vecadd_step_ms(const Scene *scene, int step) {
    return vecadd_playhead_ms(scene, phase_of_step(timeline_steps(scene), step));
}

Steps vecadd_steps(const Scene *scene) {
    Steps steps = timeline_steps(scene);
    if (scene->record)
        steps.still = (vecadd_is_managed(scene_mode(scene)) ? paging_still : engines_still)(scene);
    return steps;
}

Ink place_ink(Place place) {
    static const Ink inks[PLACES] = {INK_RAISED, INK_CPU_WORK, INK_KERNEL, INK_TO_GPU, INK_TO_CPU};
    return inks[place];
}

void draw_run_name(Canvas *canvas, Rect *row, const Scene *scene, const Record *run) {
    bool chosen = run == scene->record;
    TextStyle style = {.size = HEADING_SIZE, .ink = chosen ? INK_ACCENT : INK_MUTED, .bold = true};
    cut_left(row, canvas_text(canvas, *row, style, "%s", mode_of(run)->label) + GAP);
    if (run == scene->baseline)
        cut_left(row,
                 canvas_text(canvas, *row, (TextStyle){.size = TEXT_BODY, .ink = INK_MUTED}, "baseline") +
                     GAP);
}

// "314 → 0", or only the second where there is nothing to compare.
static void print_change(Tile *tile, bool compares, ShortText before, ShortText after) {
    TILE_PRINT(tile->value, "%s%s%s", compares ? before.text : "", compares ? " → " : "", after.text);
}

static double faults_after_fill(const Record *record) {
    return paged_stage(record, STAGE_PREFETCH).faults + paged_stage(record, STAGE_ADD).faults +
           paged_stage(record, STAGE_READ).faults;
}

static double bytes_to_gpu(const Record *record) {
    return paged_stage(record, STAGE_PREFETCH).bytes + paged_stage(record, STAGE_ADD).bytes;
}

static Tile faults_tile(const Record *before, const Record *record) {
    Tile tile = {.label = "page faults after the fill", .ink = INK_ACCENT};
    print_change(&tile, before, format_count(before ? faults_after_fill(before) : NAN),
                 format_count(faults_after_fill(record)));
    if (before && faults_after_fill(before) > 0)
        TILE_PRINT(tile.note, "%s in the add, %s for c: it is prefetched too",
                   format_count(paged_stage(before, STAGE_ADD).faults).text,
                   format_count(paged_stage(before, STAGE_READ).faults).text);
    return tile;
}

static Tile moved_tile(const Record *before, const Record *record) {
    Tile tile = {.label = "of a and b cross to the GPU", .ink = INK_ACCENT};
    double bytes = bytes_to_gpu(record);
    print_change(&tile, before, format_bytes(before ? bytes_to_gpu(before) : NAN),
                 bytes == 0 ? format_count(0) : format_bytes(bytes));
    if (bytes == 0 && record_figure(record, figure_gpu_faults) > record_figure(before, figure_gpu_faults))
        TILE_PRINT(tile.note, "more faults, but they move nothing");
    return tile;
}

static Tile crossing_rate_tile(const Record *record) {
    PagedStage add = paged_stage(record, STAGE_ADD);
    Tile tile = {.label = "as a and b cross, fault by fault", .ink = INK_ACCENT};
    double bytes = 2 * sizeof(float) * record->settings.value[VECADD_KNOB_N];
    double link = record_figure(record, figure_up_gb_per_s);
    TILE_PRINT(tile.value, "%s GB/s", format_number(gb_per_s(bytes, add.ms)).text);
    if (link > 0)
        TILE_PRINT(tile.note, "the link can carry %s GB/s", format_number(link).text);
    return tile;
}

static Tile move_size_tile(const Record *record) {
    PagedStage add = paged_stage(record, STAGE_ADD);
    Tile tile = {.label = "in an average move"};
    TILE_PRINT(tile.value, "%s", format_bytes(add.bytes / add.moves).text);
    return tile;
}

static void note_the_work(Tile *tile, const Record *record) {
    double work = record->settings.value[VECADD_KNOB_WORK];
    if (work > 1)
        TILE_PRINT(tile->note, "with %s additions for each element", format_count(work).text);
}

static Tile idle_tile(const Record *record) {
    Tile tile = {.label = "of the time, the cores are idle", .ink = INK_ACCENT};
    TILE_PRINT(tile.value, "%s", format_percent(1 - engine_busy_share(record, ENGINE_CORES)).text);
    note_the_work(&tile, record);
    return tile;
}

static Tile overlap_tile(const Record *before, const Record *record) {
    Engine engine = kernels_matter(record) ? ENGINE_CORES : ENGINE_DOWN;
    Tile tile = {.label = engine == ENGINE_CORES ? "of the adding runs during a copy"
                                                 : "of the copying back is overlapped",
                 .ink = INK_ACCENT};
    print_change(&tile, before, format_percent(before ? engine_hidden_share(before, engine) : NAN),
                 format_percent(engine_hidden_share(record, engine)));
    return tile;
}

static bool has_proof(const Record *record) {
    return record && (vecadd_is_managed(mode_of(record)) ? paging_is_traced(record) : record->spans->len > 0);
}

// The figure that proves the rung's reason.
static Tile proof_tile(const Scene *scene) {
    const Mode *mode = scene_mode(scene);
    const Record *before = vecadd_compared_run(scene), *record = scene->record;
    before = has_proof(before) ? before : NULL;
    if (!vecadd_is_managed(mode))
        return mode_uses_knob(mode, VECADD_KNOB_STREAMS) ? overlap_tile(before, record) : idle_tile(record);
    if (vecadd_prefetches(mode))
        return faults_tile(before, record);
    return vecadd_cpu_fills(mode, &record->settings) ? crossing_rate_tile(record)
                                                     : moved_tile(before, record);
}

static void draw_figures(Canvas *canvas, Rect *area, const Scene *scene) {
    Tile tiles[3];
    int count = 0;
    if (has_proof(scene->record))
        tiles[count++] = proof_tile(scene);
    if (scene->baseline || vecadd_rival(scene) >= 0)
        tiles[count++] = rival_tile(scene, vecadd_rival(scene));
    else if (paged_stage(scene->record, STAGE_ADD).moves > 0)
        tiles[count++] = move_size_tile(scene->record);
    tiles[count++] = check_tile(scene, "every element");
    draw_tile_row(canvas, area, scene, tiles, count);
}

void vecadd_draw(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    draw_figures(canvas, &area, scene);
    Rect inside = draw_panel(canvas, area, NULL);
    canvas_animates(canvas, inside);
    (vecadd_is_managed(scene_mode(scene)) ? draw_paging : draw_engines)(canvas, inside, scene);
}
