// The counters pane: the counters that prove the rung's reason, drawn large beside its rival's.
#include "app/screen/counters.h"

enum { MOST_PROOFS = 3, OTHERS_HEIGHT = 190, PROOF_HEIGHT = 330 };

// What a profiler shows first for any kernel.
static const char *const usual_counters[] = {"sectors_per_request", "bank_conflict_ways", "active_lanes",
                                             "achieved_occupancy",  "dram_bytes",         "l2_hit_rate"};

static double rival_value(const Scene *scene, const Counter *counter) {
    return scene_counter(scene, lesson_rival(scene->lesson, scene->mode), counter->figure);
}

static void draw_value_bar(Canvas *canvas, Rect row, const Scene *scene, int mode, const Counter *counter,
                           double full) {
    double value = scene_counter(scene, mode, counter->figure);
    draw_wide_bar(canvas, row, scene->lesson->modes[mode].label, value / full, counter->format(value),
                  mode == scene->mode);
}

static void draw_proof(Canvas *canvas, Rect box, const Scene *scene, const Counter *counter) {
    double before = rival_value(scene, counter), now = scene_counter(scene, scene->mode, counter->figure);
    double full = counter->format == format_percent ? fmax(1, fmax(before, now)) : fmax(before, now);
    g_autofree char *meaning = g_strdup(counter->figure->meaning);
    meaning[0] = g_ascii_toupper(meaning[0]);
    canvas_text(canvas, cut_top(&box, fmin(64, box.h / 3)), (TextStyle){.size = 30}, "%s", meaning);
    double height = fmin(WIDE_BAR_HEIGHT, box.h / 2);
    if (!isnan(before))
        draw_value_bar(canvas, cut_top(&box, height), scene, lesson_rival(scene->lesson, scene->mode),
                       counter, full);
    draw_value_bar(canvas, cut_top(&box, height), scene, scene->mode, counter, full);
}

static void draw_others(Canvas *canvas, Rect box, const Scene *scene, GPtrArray *others) {
    enum { COLUMNS = 3, ROWS = 2 };
    Rect inside = inset(draw_panel(canvas, box, NULL), 6, 0);
    canvas_text(canvas, cut_left(&inside, WIDE_BAR_NAME_WIDTH), (TextStyle){.size = 28, .ink = INK_MUTED},
                "also counted");
    cut_left(&inside, GAP);
    for (int i = 0; i < (int)others->len; i++) {
        const Counter *counter = others->pdata[i];
        Rect cell = column_of(row_of(inside, i / COLUMNS, ROWS, 8), i % COLUMNS, COLUMNS, GAP);
        ShortText value = counter->format(scene_counter(scene, scene->mode, counter->figure));
        canvas_text(canvas, cut_top(&cell, 42), (TextStyle){.size = 30, .bold = true}, "%s", value.text);
        canvas_text(canvas, cut_top(&cell, 30), (TextStyle){.ink = INK_MUTED}, "%s", counter->label);
    }
}

static void add_if_counted(GPtrArray *list, const Scene *scene, const Counter *counter) {
    if (!isnan(scene_counter(scene, scene->mode, counter->figure)))
        g_ptr_array_add(list, (void *)counter);
}

static const char *why_no_counters(const Scene *scene) {
    if (scene_mode(scene)->gpus == 0)
        return "The GPU's counters describe CUDA kernels, and this rung has none.";
    if (!mode_counter(scene_mode(scene), 0))
        return "The counters describe what happens inside a kernel, and that is not what this rung changes. "
               "Its "
               "picture and its timeline are the proof.";
    if (*record_text(scene->record, figure_counted_by))
        return "This rung's own counter was not read.";
    if (*record_text(scene->record, figure_counters_missing))
        return "Neither the recording nor the CPU runner has counts for these knobs.";
    return scene->record->recorded ? "This recording holds no counters." : "Counting…";
}

// A slow rung may have run at a smaller size, which makes its totals smaller too.
static void draw_sizes(Canvas *canvas, Rect *area, const Scene *scene) {
    int rival = lesson_rival(scene->lesson, scene->mode);
    double before = scene_counter(scene, rival, figure_n_used),
           now = scene_counter(scene, scene->mode, figure_n_used);
    if (before < now || before > now)
        canvas_text(canvas, cut_bottom(area, LINE_HEIGHT), (TextStyle){.ink = INK_WARNING},
                    "The sizes differ: %s ran at n = %s, and %s at %s.", scene->lesson->modes[rival].label,
                    format_count(before).text, scene_mode(scene)->label, format_count(now).text);
}

static bool all_are_unchanged(const Scene *scene, const GPtrArray *proofs) {
    const double least_change = 0.02;
    for (unsigned i = 0; i < proofs->len; i++) {
        const Counter *counter = proofs->pdata[i];
        double before = rival_value(scene, counter), now = scene_counter(scene, scene->mode, counter->figure);
        if (!(fabs(now - before) <= least_change * before))
            return false;
    }
    return true;
}

static void draw_caveat(Canvas *canvas, Rect *area, const Scene *scene, const GPtrArray *proofs) {
    const char *caveat = all_are_unchanged(scene, proofs)
                             ? "These counts are the same, so any change in speed comes from elsewhere."
                             : NULL;
    for (unsigned i = 0; !caveat && i < proofs->len; i++)
        caveat = ((const Counter *)proofs->pdata[i])->caveat;
    if (caveat && record_counted_by_gpu(scene_counted_record(scene, scene->mode)))
        canvas_text(canvas, cut_bottom(area, LINE_HEIGHT), (TextStyle){.ink = INK_MUTED}, "%s", caveat);
}

void draw_counters_pane(Canvas *canvas, Rect area, const Scene *scene) {
    if (draw_why_empty(canvas, area, scene, scene->record))
        return;
    g_autoptr(GPtrArray) proofs = g_ptr_array_new(), others = g_ptr_array_new();
    for (int i = 0; i < MOST_PROOFS && mode_counter(scene_mode(scene), i); i++)
        add_if_counted(proofs, scene, mode_counter(scene_mode(scene), i));
    for (size_t i = 0; i < G_N_ELEMENTS(usual_counters); i++)
        if (!g_ptr_array_find(proofs, counter_named(usual_counters[i]), NULL))
            add_if_counted(others, scene, counter_named(usual_counters[i]));
    if (others->len > 0) {
        draw_others(canvas, cut_bottom(&area, OTHERS_HEIGHT), scene, others);
        cut_bottom(&area, GAP);
    }
    Rect inside = inset(draw_panel(canvas, area, NULL), 6, 4);
    const char *missing = record_text(scene->record, figure_counters_missing);
    if (*missing)
        canvas_text(canvas, cut_bottom(&inside, LINE_HEIGHT),
                    (TextStyle){.ink = INK_WARNING, .may_elide = true},
                    "The GPU's counters were not read: %s. See `petalscope doctor`.", missing);
    if (proofs->len == 0) {
        draw_notice(canvas, inside, INK_MUTED, why_no_counters(scene), NAN);
        return;
    }
    draw_sizes(canvas, &inside, scene);
    draw_caveat(canvas, &inside, scene, proofs);
    int count = (int)proofs->len;
    inside = centred(inside, inside.w, fmin(inside.h, count * PROOF_HEIGHT));
    for (int i = 0; i < count; i++)
        draw_proof(canvas, row_of(inside, i, count, GAP), scene, proofs->pdata[i]);
}
