// When mapped memory loses: the round trip against the number of passes that the kernel makes.
#include "app/lessons/transfers/transfers.h"
#include "app/record/recording.h"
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

// The recording may hold that number of passes as a case of its own. Its screen and this must then agree.
static const Record *record_for(const Scene *scene, const char *name, int passes) {
    int mode = scene_mode_named(scene, name);
    const Record *peer = scene_peer(scene, mode);
    if (!peer || !peer->recorded)
        return peer;
    Settings settings = peer->settings;
    settings.value[TRANSFERS_PASSES] = passes;
    const Record *own =
        recording_nearest_beside(scene->setup->recording, scene->lesson, mode, &settings, scene->recorded_on);
    return own && record_is_at(own, &settings) ? own : peer;
}

typedef struct {
    double pinned_ms, mapped_ms, gain; // the gain is that of mapped memory
} Contest;

static Contest contest_at(const Scene *scene, int passes) {
    const Record *pinned = record_for(scene, "pinned", passes), *mapped = record_for(scene, "mapped", passes);
    Contest contest = {trip_at_passes(pinned, passes), trip_at_passes(mapped, passes)};
    contest.gain = gain_beyond_noise(contest.pinned_ms / contest.mapped_ms, mapped, pinned);
    return contest;
}

// The fewest passes from which mapped memory stays slower. Infinite if it never is, and NaN without figures.
static double mapped_loses_from(const Scene *scene) {
    double from = INFINITY;
    for (int passes = PASSES_MOST; passes >= 1; passes /= 2) {
        double gain = contest_at(scene, passes).gain;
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
    if (!(ms > 0))
        return;
    Rect bar = cut_bottom(&column, (column.h - LINE_HEIGHT - 4) * ms / longest_ms);
    canvas_fill(canvas, inset(bar, 8, 0), 6, ink);
    canvas_text(canvas, cut_bottom(&column, LINE_HEIGHT + 4),
                (TextStyle){.size = 28, .align = ALIGN_CENTRE, .bold = true}, "%s", format_ms(ms).text);
}

void transfers_draw_passes(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    Rect box = draw_panel(canvas, area, "the round trip, by how many times the kernel runs on the array");
    if (isnan(mapped_loses_from(scene))) {
        draw_notice(canvas, box, INK_MUTED,
                    "This needs the figures of both pinned and mapped at each number of passes.", NAN);
        return;
    }
    double longest_ms = 0;
    for (int passes = 1; passes <= PASSES_MOST; passes *= 2)
        longest_ms =
            fmax(longest_ms, fmax(contest_at(scene, passes).pinned_ms, contest_at(scene, passes).mapped_ms));
    for (int row = 0; row < PASSES_ROWS; row++) {
        int passes = 1 << row;
        Contest contest = contest_at(scene, passes);
        Rect pair = column_of(box, row, PASSES_ROWS, box.w / 24);
        canvas_text(
            canvas, cut_bottom(&pair, LINE_HEIGHT + 6),
            (TextStyle){.size = 28, .ink = contest.gain < 1 ? INK_FAULT : INK_TEXT, .align = ALIGN_CENTRE},
            "%s", format_gain(contest.gain).text);
        canvas_text(canvas, cut_bottom(&pair, LINE_HEIGHT + 14),
                    (TextStyle){.size = 32, .align = ALIGN_CENTRE, .bold = true},
                    passes == 1 ? "%d pass" : "%d passes", passes);
        draw_trip_bar(canvas, column_of(pair, 0, 2, 0), "pinned", contest.pinned_ms, longest_ms, INK_BAR);
        draw_trip_bar(canvas, column_of(pair, 1, 2, 0), "mapped", contest.mapped_ms, longest_ms, INK_ACCENT);
    }
}

void transfers_passes_title(const Scene *scene, char title[TITLE_SIZE]) {
    double from = mapped_loses_from(scene);
    if (isnan(from))
        g_strlcpy(title, "When does mapped memory lose?", TITLE_SIZE);
    else if (isinf(from))
        g_snprintf(title, TITLE_SIZE, "Here mapped memory keeps up even at %d passes", PASSES_MOST);
    else if (from == 1)
        g_strlcpy(title, "Here mapped memory loses even when the array is used once", TITLE_SIZE);
    else
        g_snprintf(title, TITLE_SIZE, "With %.0f or more passes over the array, mapped memory loses", from);
}

void transfers_passes_sentence(G_GNUC_UNUSED const Scene *scene, char sentence[SENTENCE_SIZE]) {
    g_strlcpy(
        sentence,
        "A copy crosses the link once, and then stays on the GPU. Mapped memory crosses it in every pass.",
        SENTENCE_SIZE);
}

Tile passes_tile(const Scene *scene) {
    int passes = scene->settings.value[TRANSFERS_PASSES] == 1 ? 4 : 1; // the case that the picture lacks
    double gain = contest_at(scene, passes).gain;
    Tile tile = {.label = passes == 1 ? "if the array is used once" : "if the array is used 4 times"};
    TILE_PRINT(tile.value, "%s", format_gain(gain).text);
    TILE_PRINT(tile.note, "against pinned, at passes = %d", passes);
    return tile;
}
