// Our rungs and the student's tries, side by side: on the ladder by one count, and in a table by all.
#include "app/homework/view/parts.h"
#include "app/record/counter.h"
#include "app/screen/scene.h"
#include "app/screen/targets.h"

enum { LEAST_ROW_HEIGHT = 52, TABLE_ROW_HEIGHT = 46, COUNTERS_HEIGHT = TILE_HEIGHT + LINE_HEIGHT + GAP };

static const struct {
    const char *name, *better;
} ranks[RANKS] = {
    [RANK_SECTORS] = {"sectors in all", "lower"},       [RANK_WAYS] = {"bank conflict ways", "lower"},
    [RANK_LANES] = {"active lanes", "higher"},          [RANK_ATOMICS] = {"global atomics", "lower"},
    [RANK_COST] = {"sectors plus bank turns", "lower"}, [RANK_TIME] = {"time", "lower"}};

// A try with nothing left to mend is ranked as the one before it was, so that the gain shows.
Rank shown_rank(const TryView *view) {
    if (view->rank != AUTOMATIC)
        return (Rank)view->rank;
    for (int i = 0; i < (int)view->rungs->len; i++)
        if (!isnan(try_rung(view, i)->verdict->gpu.median_ms))
            return RANK_TIME;
    for (int i = (int)view->rungs->len - 1; i >= 0 && !try_rung(view, i)->is_ours; i--) {
        const TryRung *rung = try_rung(view, i);
        if (rung->checked && advice_for(rung->verdict).has_remedy)
            return advice_for(rung->verdict).rank;
    }
    const Exercise *exercise = try_rung(view, 0)->verdict->exercise;
    if (exercise && g_str_equal(exercise->name, "stencil")) // its later rungs save only in shared memory
        return RANK_COST;
    return exercise && exercise->output_starts_at_zero ? RANK_ATOMICS : RANK_SECTORS;
}

static ShortText value_of(const TryRung *rung, Rank rank) {
    const Verdict *verdict = rung->verdict;
    double amount = verdict_amount(verdict, rank);
    ShortText text = rank == RANK_TIME                         ? format_ms(amount)
                     : rank == RANK_WAYS || rank == RANK_LANES ? format_round(round(amount * 10) / 10)
                                                               : format_count(amount);
    const char *instead = !rung->checked                                   ? "…"
                          : *rung->failure.text                            ? "not checked"
                          : verdict->mistake.kind == PROBLEM_OUT_OF_BOUNDS ? "outside"
                          : verdict->mistake.kind != PROBLEM_NONE ? problem_name(verdict->mistake.kind)
                          : !isnan(amount) || rank != RANK_TIME   ? NULL
                          : rung->awaits_gpu                      ? "…"
                          : isnan(verdict->gpu.median_ms)         ? "not timed"
                                                                  : "too slow";
    if (instead)
        g_strlcpy(text.text, instead, sizeof text.text);
    return text;
}

// Where not all fit, ours stay, and the tries furthest from the chosen rung are left out.
static GArray *listed_rungs(const TryView *view, int room) {
    GArray *listed = g_array_new(false, false, sizeof(int));
    int count = (int)view->rungs->len, ours = 0;
    while (try_rung(view, ours)->is_ours)
        ours++;
    int tries = int_clamp(room - ours, 1, count - ours);
    int first = view->rung < ours ? count - tries : int_clamp(view->rung - tries / 2, ours, count - tries);
    for (int i = 0; i < count; i++)
        if (i < ours || (i >= first && i < first + tries))
            g_array_append_val(listed, i);
    return listed;
}

// The size at which the ladder's figures hold, or "".
static const char *size_of(const TryView *view, Rank rank) {
    for (int i = 0; i < (int)view->rungs->len; i++) {
        const Verdict *verdict = try_rung(view, i)->verdict;
        if (!isnan(verdict_amount(verdict, rank)))
            return rank == RANK_TIME ? verdict->gpu.size : verdict->counted_size;
    }
    return "";
}

void draw_try_ladder(Canvas *canvas, Rect box, const UserView *base) {
    const TryView *view = (const TryView *)base;
    Rank rank = shown_rank(view);
    Rect inside = draw_panel(canvas, box, ranks[rank].name);
    TextStyle note = {.ink = INK_MUTED, .may_elide = true};
    g_autoptr(GString) size = g_string_new(size_of(view, rank));
    if (canvas_text_width(canvas, note, size->str) > inside.w)
        g_string_replace(size, " = ", " ", 0);
    canvas_text(canvas, cut_bottom(&inside, LINE_HEIGHT), note, "%s", size->str);
    canvas_text(canvas, cut_bottom(&inside, LINE_HEIGHT), note, "%s is better", ranks[rank].better);
    g_autoptr(GArray) listed = listed_rungs(view, (int)(inside.h / LEAST_ROW_HEIGHT));
    g_autofree Bar *bars = g_new(Bar, listed->len);
    g_autofree Rect *rows = g_new(Rect, listed->len);
    for (unsigned i = 0; i < listed->len; i++) {
        int index = g_array_index(listed, int, i);
        const TryRung *rung = try_rung(view, index);
        bars[i] = (Bar){.label = rung->label,
                        .value = value_of(rung, rank),
                        .amount = verdict_amount(rung->verdict, rank),
                        .ink = index == view->rung ? INK_ACCENT : INK_BAR,
                        .chosen = index == view->rung,
                        .faint = true};
    }
    draw_bars(canvas, inside, bars, (int)listed->len, rows);
    for (unsigned i = 0; i < listed->len; i++)
        canvas_target(canvas, rows[i], TARGET_MODE, g_array_index(listed, int, i));
}

static void draw_gpu_counters(Canvas *canvas, Rect box, const TryRung *rung) {
    static const char *const shown[] = {"sectors_per_request", "bank_conflict_ways", "achieved_occupancy",
                                        "dram_bytes"};
    const GpuResult *gpu = &rung->verdict->gpu;
    const char *missing = record_text(gpu->counters, figure_counters_missing);
    TextStyle style = {.ink = INK_MUTED, .may_elide = true};
    cut_top(&box, GAP);
    canvas_text(canvas, inset(cut_top(&box, LINE_HEIGHT), PADDING, 0), style,
                "%s, counted by the GPU as means over all its lines, at %s", rung->label, gpu->size);
    Tile tiles[1 + G_N_ELEMENTS(shown)] = {{.label = "a launch"}};
    TILE_PRINT(tiles[0].value, "%s", format_ms(gpu->median_ms).text);
    int count = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        const Counter *counter = counter_named(shown[i]);
        double value = record_figure(gpu->counters, counter->figure);
        tiles[count] = (Tile){.label = counter->label};
        TILE_PRINT(tiles[count].value, "%s", counter->format(value).text);
        count += !isnan(value);
    }
    if (*missing)
        draw_notice(canvas, draw_panel(canvas, box, NULL), INK_WARNING, missing, NAN);
    else
        draw_tiles(canvas, box, tiles, count);
}

void draw_counts_table(Canvas *canvas, Rect area, const TryView *view) {
    if (chosen_rung(view)->verdict->gpu.counters)
        draw_gpu_counters(canvas, cut_bottom(&area, COUNTERS_HEIGHT), chosen_rung(view));
    g_autofree char *heading =
        g_strdup_printf("counted by the CPU runner at %s; the ways are the worst load's or store's",
                        size_of(view, RANK_SECTORS));
    Rect inside =
        draw_panel(canvas, area, *size_of(view, RANK_SECTORS) ? heading : "nothing has been counted yet");
    Rect names = cut_top(&inside, 2 * LINE_HEIGHT);
    for (Rank rank = 0; rank < RANK_TIME; rank++)
        canvas_paragraph(canvas, column_of(names, 1 + (int)rank, 1 + RANK_TIME, GAP),
                         (TextStyle){.ink = INK_MUTED, .align = ALIGN_RIGHT}, ranks[rank].name);
    g_autoptr(GArray) listed = listed_rungs(view, (int)(inside.h / TABLE_ROW_HEIGHT));
    for (unsigned i = 0; i < listed->len; i++) {
        int index = g_array_index(listed, int, i);
        Rect row = cut_top(&inside, TABLE_ROW_HEIGHT);
        TextStyle style = {
            .size = 28, .ink = index == view->rung ? INK_ACCENT : INK_TEXT, .bold = index == view->rung};
        canvas_line(canvas, (Point){row.x, row.y}, (Point){row.x + row.w, row.y}, 1.5, INK_GRID);
        canvas_text(canvas, column_of(row, 0, 1 + RANK_TIME, GAP), style, "%s", try_rung(view, index)->label);
        style.align = ALIGN_RIGHT;
        bool has_counts = !isnan(verdict_amount(try_rung(view, index)->verdict, RANK_SECTORS));
        for (Rank rank = 0; rank < (has_counts ? RANK_TIME : 1); rank++)
            canvas_text(canvas, column_of(row, 1 + (int)rank, 1 + RANK_TIME, GAP), style, "%s",
                        value_of(try_rung(view, index), rank).text);
    }
}
