// A library cannot be watched from inside. This shows what was measured of it: its kernels on the GPU's
// clock beside those of the rung before, and its speed against that rung's on large arrays.
#include "app/lessons/reduction/view.h"

enum { MOST_KERNELS = 4, NAME_WIDTH = 110 };

typedef struct {
    int count;
    double start_ms[MOST_KERNELS], end_ms[MOST_KERNELS], length_ms; // from the start of the first
} Kernels;

static Kernels kernels_of(const Record *record) {
    Kernels kernels = {0};
    double origin = NAN;
    for (unsigned i = 0; record && i < record->spans->len && kernels.count < MOST_KERNELS; i++) {
        const Span *span = &g_array_index(record->spans, Span, i);
        if (span->kind != SPAN_KERNEL)
            continue;
        origin = kernels.count == 0 ? span->start_ms : origin;
        kernels.start_ms[kernels.count] = fmax(0, span->start_ms - origin);
        kernels.end_ms[kernels.count++] = span->end_ms - origin;
        kernels.length_ms = fmax(kernels.length_ms, span->end_ms - origin);
    }
    return kernels;
}

Steps sum_launches_steps(const Scene *scene) {
    int count = kernels_of(scene->record).count;
    return (Steps){count, MAX(0, count - 1)};
}

// Only CUPTI sees the launches inside a library.
static bool shows_each_launch(const Record *record) {
    return g_str_equal(record_text(record, figure_traced_by), "CUPTI") && kernels_of(record).count > 0;
}

bool sum_launches_were_seen(const Scene *scene) {
    return shows_each_launch(scene->record) && shows_each_launch(scene_rival_record(scene));
}

Tile sum_launches_tile(const Scene *scene) {
    Tile tile = {.label = "launches for one sum", .note = "in the traced run", .ink = INK_ACCENT};
    TILE_PRINT(tile.value, "%d → %d", kernels_of(scene_rival_record(scene)).count,
               kernels_of(scene->record).count);
    return tile;
}

static const char *name_of_first_bar(const Record *record, int kernels) {
    if (kernels > 1)
        return "launch 1: a sum for each block";
    return shows_each_launch(record) ? "one launch does it all" : "the whole sum";
}

// The bars of the first `shown` kernels.
static void draw_kernels(Canvas *canvas, Rect row, Side side, double longest_ms, int shown) {
    Kernels kernels = kernels_of(side.record);
    TextStyle name = {.size = CAPTION_SIZE,
                      .ink = side.as == SHOWN_BEFORE ? INK_MUTED : INK_ACCENT,
                      .bold = true,
                      .may_elide = true};
    canvas_text(canvas, cut_left(&row, NAME_WIDTH), name, "%s", side_mode(side)->label);
    for (int i = 0; i < MIN(kernels.count, shown); i++) {
        double scale = row.w / longest_ms;
        Rect bar = {row.x + kernels.start_ms[i] * scale, row.y,
                    fmax(3, (kernels.end_ms[i] - kernels.start_ms[i]) * scale), row.h};
        canvas_fill(canvas, bar, 6, INK_KERNEL);
        TextStyle style = {.size = TEXT_BODY, .ink = INK_ON_CHART, .align = ALIGN_CENTRE, .bold = true};
        if (i == 0 && bar.w > 380)
            canvas_text(canvas, bar, style, "%s", name_of_first_bar(side.record, kernels.count));
        if (i == 1) {
            canvas_outline(canvas, inset(bar, -4, -4), 8, 3, INK_ACCENT);
            canvas_text(canvas,
                        (Rect){row.x, row.y + row.h + 8, fmax(bar.x + bar.w - row.x, row.w / 2), LINE_HEIGHT},
                        (TextStyle){.size = TEXT_BODY, .align = ALIGN_RIGHT, .bold = true},
                        "a gap, then launch 2 adds those sums: %s more",
                        format_ms(kernels.end_ms[1] - kernels.end_ms[0]).text);
        }
    }
}

static void draw_share_of_rival(Canvas *canvas, Rect box, const Scene *scene, const Record *rival) {
    const Series *own = record_series(scene->record, figure_sweep),
                 *other = record_series(rival, figure_sweep);
    Curve curves[] = {{rival->lesson->modes[rival->mode].label, INK_BAR, .dashed = true},
                      {scene_mode(scene)->label, INK_ACCENT, .bold = true}};
    for (int row = 0; row < MIN(own->rows, other->rows); row++) {
        curve_add(&curves[0], series_at(own, row, SUM_SIZE), 1);
        curve_add(&curves[1], series_at(own, row, SUM_SIZE),
                  series_at(own, row, SUM_RATE) / series_at(other, row, SUM_RATE));
    }
    g_autofree char *title = g_strdup_printf("speed, as a share of %s's", curves[0].label);
    draw_plot(canvas, box,
              (Axis){SCALE_OCTAVES, format_binary, SUM_SMALLEST, SUM_LARGEST,
                     "numbers in the array; for the smallest, CUB too needs only one launch"},
              (Axis){SCALE_LINEAR, format_percent, .title = title}, curves, G_N_ELEMENTS(curves));
}

void sum_draw_launches(Canvas *canvas, Rect box, const Scene *scene) {
    const Record *rival = scene_rival_record(scene);
    double longest_ms = fmax(kernels_of(scene->record).length_ms, kernels_of(rival).length_ms);
    if (!scene->record || !rival || !(longest_ms > 0)) {
        sum_draw_rates(canvas, box, scene);
        return;
    }
    double bar_height = box.h / 9;
    sum_draw_heading(canvas, &box, scene, "the kernels on the GPU, to scale in time", "one traced run");
    draw_kernels(canvas, cut_top(&box, bar_height), (Side){rival, SHOWN_BEFORE}, longest_ms, MOST_KERNELS);
    cut_top(&box, GAP);
    draw_kernels(canvas, cut_top(&box, bar_height), (Side){scene->record, SHOWN_AFTER}, longest_ms,
                 scene_step(scene) + 1);
    cut_top(&box, HEADING_HEIGHT);
    draw_share_of_rival(canvas, box, scene, rival);
}
