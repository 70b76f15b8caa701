// When mapped memory loses: the round trip against the number of passes that the kernel makes.
#include "app/lessons/transfers/transfers.h"
#include "app/screen/tiles.h"

double trip_at_passes(const Record *record, int passes) {
    if (record && record->settings.value[TRANSFERS_PASSES] == passes)
        return record_figure(record, figure_median_ms);
    const Series *series = record_series(record, figure_trip_by_passes);
    for (int row = 0; row < MIN(series->rows, PASSES_ROWS); row++)
        if (series_at(series, row, PASSES_COUNT) == passes)
            return series_at(series, row, PASSES_MS);
    return NAN;
}

static const Record *record_of(const Scene *scene, const char *mode) {
    return scene_peer(scene, scene_mode_named(scene, mode));
}

static double gain_of_mapped(const Record *mapped, const Record *pinned, int passes) {
    return gain_beyond_noise(trip_at_passes(pinned, passes) / trip_at_passes(mapped, passes), mapped, pinned);
}

double mapped_loses_from(const Record *mapped, const Record *pinned) {
    double from = INFINITY;
    for (int passes = PASSES_MOST; passes >= 1; passes /= 2) {
        double gain = gain_of_mapped(mapped, pinned, passes);
        if (isnan(gain))
            return NAN;
        if (gain >= 1)
            break;
        from = passes;
    }
    return from;
}

static void draw_trip_bar(Canvas *canvas, Rect column, const char *name, double ms, double longest_ms,
                          Ink ink) {
    TextStyle style = {.size = TEXT_BODY, .ink = ink == INK_BAR ? INK_MUTED : ink, .align = ALIGN_CENTRE};
    canvas_text(canvas, cut_bottom(&column, LINE_HEIGHT + 4), style, "%s", name);
    Rect bar = cut_bottom(&column, (column.h - LINE_HEIGHT - 4) * ms / longest_ms);
    canvas_fill(canvas, inset(bar, 8, 0), 6, ink);
    canvas_text(canvas, cut_bottom(&column, LINE_HEIGHT + 4),
                (TextStyle){.size = 28, .align = ALIGN_CENTRE, .bold = true}, "%s", format_ms(ms).text);
}

void transfers_draw_passes(Canvas *canvas, Rect area, const Scene *scene) {
    const Record *mapped = record_of(scene, "mapped"), *pinned = record_of(scene, "pinned");
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect box = draw_panel(canvas, area, "the round trip, by how many times the kernel runs on the array");
    if (isnan(mapped_loses_from(mapped, pinned))) {
        draw_notice(canvas, box, INK_MUTED,
                    "This needs the figures of both pinned and mapped at each number of passes.", NAN);
        return;
    }
    double longest_ms = 0;
    for (int passes = 1; passes <= PASSES_MOST; passes *= 2)
        longest_ms = fmax(longest_ms, fmax(trip_at_passes(mapped, passes), trip_at_passes(pinned, passes)));
    for (int row = 0; row < PASSES_ROWS; row++) {
        int passes = 1 << row;
        double gain = gain_of_mapped(mapped, pinned, passes);
        Rect pair = column_of(box, row, PASSES_ROWS, box.w / 24);
        canvas_text(canvas, cut_bottom(&pair, LINE_HEIGHT + 6),
                    (TextStyle){.size = 28, .ink = gain < 1 ? INK_FAULT : INK_TEXT, .align = ALIGN_CENTRE},
                    "%s", format_gain(gain).text);
        canvas_text(canvas, cut_bottom(&pair, LINE_HEIGHT + 14),
                    (TextStyle){.size = 32, .align = ALIGN_CENTRE, .bold = true},
                    passes == 1 ? "%d pass" : "%d passes", passes);
        draw_trip_bar(canvas, column_of(pair, 0, 2, 0), "pinned", trip_at_passes(pinned, passes), longest_ms,
                      INK_BAR);
        draw_trip_bar(canvas, column_of(pair, 1, 2, 0), "mapped", trip_at_passes(mapped, passes), longest_ms,
                      INK_ACCENT);
    }
}

void transfers_passes_title(const Scene *scene, char title[TITLE_SIZE]) {
    double from = mapped_loses_from(record_of(scene, "mapped"), record_of(scene, "pinned"));
    if (isnan(from))
        g_strlcpy(title, "When does mapped memory lose?", TITLE_SIZE);
    else if (isinf(from))
        g_snprintf(title, TITLE_SIZE, "Here mapped memory keeps up even at %d passes", PASSES_MOST);
    else if (from == 1)
        g_strlcpy(title, "Here mapped memory loses even when the array is used once", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "Mapped memory loses once the array is used %.0f times", from);
}

void transfers_passes_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(
        sentence,
        "A copy crosses the link once, and then stays on the GPU. Mapped memory crosses it in every pass.",
        SENTENCE_SIZE);
}

Tile passes_tile(const Scene *scene) {
    const Record *pinned = record_of(scene, "pinned");
    int passes = scene->settings.value[TRANSFERS_PASSES] == 1 ? 4 : 1; // the case that the picture lacks
    double gain = gain_of_mapped(scene->record, pinned, passes);
    Tile tile = {.label = passes == 1 ? "if the array is used once" : "if the array is used 4 times"};
    TILE_PRINT(tile.value, "%s", format_gain(gain).text);
    TILE_PRINT(tile.note, "against pinned, at passes = %d", passes);
    return tile;
}
